"""`bitarcade build`"""

from pathlib import Path

import click

from bitarcade import disk
from bitarcade.cli import options, path_option
from bitarcade.hexes import storage
from bitarcade.hexes.hexwriter import universal_hex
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
@click.option("--no-shrink", is_flag=True, help="Store the code as written, comments and all.")
@click.option("--files", "list_files", is_flag=True, help="List the size of each file too.")
def command(
    targets: tuple[str, ...], output: Path | None, no_shrink: bool, list_files: bool
) -> None:
    """Write one hex that runs on a micro:bit V1 and V2.

    One program boots straight into that program; several boot into a menu.
    """
    bundle = options.build_for_boards(targets, shrink=not no_shrink)
    output = output or Path("build", f"{bundle.name}.hex")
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
