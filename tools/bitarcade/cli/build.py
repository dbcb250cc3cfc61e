"""`bitarcade build`"""

from pathlib import Path

import click

from bitarcade import disk
from bitarcade.bundling import bundle_targets
from bitarcade.bundling.editor import bundle_for_editor
from bitarcade.cli import options, path_option
from bitarcade.hexes import storage
from bitarcade.hexes.hexwriter import universal_hex
from bitarcade.hexes.runtimes import runtime_version
from bitarcade.models import FACTS, MODELS


@click.command("build")
@options.targets
@path_option(
    "-o",
    "--output",
    metavar="FILE",
    callback=options.ending_in(".hex"),
    help="Where to write the hex.  [default: build/NAME.hex]",
)
@click.option(
    "--no-shrink", is_flag=True, help="Store all code as written, even if a V1 needs less."
)
@click.option("--files", "list_files", is_flag=True, help="List the size of each file too.")
@click.option(
    "--editor",
    is_flag=True,
    help="Make a hex to hand out for the micro:bit Python Editor.  [default TARGET: the starter]",
)
def command(
    targets: tuple[str, ...], output: Path | None, no_shrink: bool, list_files: bool, editor: bool
) -> None:
    """Write one hex for a micro:bit V1 and V2, and try starting it on both.

    One program boots straight into that program; several boot into a menu.
    """
    if editor and no_shrink:
        raise click.UsageError("the library only fits shrunk, so --editor cannot take --no-shrink.")
    bundle = bundle_for_editor(targets) if editor else bundle_targets(targets, shrink=not no_shrink)
    output = output or Path("build", f"{bundle.name}.hex")
    if any(output.resolve() == Path(target).resolve() for target in targets):
        raise click.UsageError(f"that would overwrite {output}. Choose another name with -o.")
    files = bundle.stored()
    disk.write_bytes(output, universal_hex(files, bundle.originals))
    click.echo(f"Wrote {output}")
    if list_files:
        for name, data in files.items():
            click.echo(f"  {len(data):6,} bytes {storage.chunks(name, len(data)):3} chunks  {name}")
    used = storage.chunks_used(files)
    for model in MODELS:
        total = FACTS[model].storage_chunks
        click.echo(f"{model.upper()} storage: {used} of {total} chunks ({used / total:.0%} full)")
    versions = (f"{runtime_version(model)} for {model.upper()}" for model in MODELS)
    click.echo(f"MicroPython: {', '.join(versions)}")
    options.judge(bundle)
