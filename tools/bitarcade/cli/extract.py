"""`bitarcade extract`"""

from pathlib import Path

import click

from bitarcade.cli import path_option
from bitarcade.errors import printable
from bitarcade.hexes.extract import files_in_hex, save_files


@click.command("extract")
@click.argument("file", type=click.Path(path_type=Path), metavar="FILE.hex")
@path_option(
    "-o",
    "--output",
    metavar="DIR",
    help="Where to put the files.  [default: a folder named after the hex]",
)
def command(file: Path, output: Path | None) -> None:
    """Take the files out of a MicroPython hex. Never overwrites anything."""
    for path in save_files(files_in_hex(file), output or Path(file.stem)):
        click.echo(printable(f"Wrote {path}"))
