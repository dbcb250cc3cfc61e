"""`bitarcade extract`"""

import re
from pathlib import Path

import click

from bitarcade import disk
from bitarcade.cli import path_option
from bitarcade.errors import printable
from bitarcade.hexes.extract import extract
from bitarcade.hexes.manifest import EXTRACTED
from bitarcade.program.gather import takes_all
from bitarcade.program.targets import split_ending


@click.command("extract")
@click.argument("file", type=click.Path(path_type=Path), metavar="FILE.hex")
@path_option(
    "-o",
    "--output",
    metavar="DIR",
    help="Where to put the files.  [default: a folder named after the hex]",
)
@click.option("--stored", is_flag=True, help="Give what the board gets: packed code, and lib/.")
def command(file: Path, output: Path | None, stored: bool) -> None:
    """Take your files out of a MicroPython or MakeCode hex. Never overwrites anything."""
    found, folder = extract(file, stored=stored), output or Path(split_ending(file.name)[0])
    files = {folder / path: data for path, data in found.files.items()}
    for listing in [path for path in files if path.name == EXTRACTED]:
        beside = {p: files[p] for p in files if p.parent == listing.parent and p != listing}
        if stored or takes_all(listing.parent, beside):
            del files[listing]
    disk.write_new(files, "Choose another folder with -o.")
    for path in files:
        click.echo(printable(f"Wrote {path}"))
    if found.warning:
        click.echo(printable(f"warning: {file}: {found.warning}"), err=True)
    if found.menu:
        targets = (str(folder / one if isinstance(one, Path) else one) for one in found.menu)
        words = " ".join(
            one if re.fullmatch(r"[\w./\\:-]+", one) else f'"{one}"' for one in targets
        )
        click.echo(printable(f"To make the same menu: bitarcade build {words}"))
