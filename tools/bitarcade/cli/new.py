"""`bitarcade new`"""

import os
import re
import shlex
from pathlib import Path

import click

from bitarcade import disk
from bitarcade.bundling import catalog
from bitarcade.bundling.gather import our_files
from bitarcade.bundling.loading.menu import module_for
from bitarcade.cli.editor_files import editor_files
from bitarcade.errors import BitarcadeError
from bitarcade.paths import GAMES

_STARTER = GAMES / "starter"
_NAME = re.compile(r"\w[\w \-']{0,59}")


@click.command("new")
@click.argument("folder", type=click.Path(path_type=Path), metavar="NAME")
@click.option(
    "--from",
    "original",
    type=click.Choice([name for names in catalog.bundles().values() for name in names]),
    metavar="GAME",
    help="Start from a copy of a shipped game or lesson.",
)
def command(folder: Path, original: str | None) -> None:
    """Make a folder with a small game and its tests, for you to change."""
    if os.path.lexists(folder):
        raise BitarcadeError(
            "this already exists, so nothing was written.", "Choose another name.", file=str(folder)
        )
    if not _NAME.fullmatch(folder.name):
        raise BitarcadeError(
            f"{folder.name[:70]!r} will not do as the name of a game's folder.",
            "Use up to 60 letters, digits, spaces, _ and -, as in: bitarcade new my_game",
        )
    name = module_for(folder.name, taken=our_files())
    if original:
        game = (GAMES / f"{original}.py").read_bytes()
    else:
        game = (_STARTER / "main.py").read_bytes().replace(b'"starter"', f'"{name}"'.encode())
    tests = (_STARTER / ("test_copy.py" if original else "test_starter.py")).read_bytes()
    files = {Path("main.py"): game, Path(f"test_{name}.py"): tests, **editor_files()}
    disk.write_new({folder / path: content for path, content in files.items()}, "")
    target = shlex.quote(str(folder)) if os.name != "nt" else f'"{folder}"'
    click.echo(
        f"Made {folder / 'main.py'} and its tests. Try these:\n"
        f"  bitarcade play {target}\n"
        f"  bitarcade check {target}\n"
        f"  python -m pytest {target}"
    )
