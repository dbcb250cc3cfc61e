"""`bitarcade new`"""

import os
import re
import shlex
import zlib
from pathlib import Path

import click

from bitarcade import disk
from bitarcade.bundling.loading.menu import module_for
from bitarcade.cli.editor_files import editor_files
from bitarcade.errors import BitarcadeError
from bitarcade.hexes.storage import MAIN
from bitarcade.paths import GAMES
from bitarcade.program.gather import our_files

_STARTER = GAMES / "starter"
_TASKS = {task.name: task for task in sorted((GAMES / "tasks").glob("*_task"))}
_NAME = re.compile(r"\w[\w \-']{0,59}")


@click.command("new")
@click.argument("folder", type=click.Path(path_type=Path), metavar="NAME")
@click.option(
    "--from",
    "original",
    type=click.Choice([*sorted(game.stem for game in GAMES.glob("*.py")), *_TASKS]),
    metavar="GAME",
    help=f"Start from a copy of a shipped game or lesson, or an assignment: {', '.join(_TASKS)}.",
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
    files = _game_and_tests(folder.name, original) | editor_files()
    disk.write_new({folder / path: content for path, content in files.items()}, "")
    target = shlex.quote(str(folder)) if os.name != "nt" else f'"{folder}"'
    click.echo(
        f"Made {folder / 'main.py'} and its tests. Try these:\n"
        f"  bitarcade play {target}\n"
        f"  bitarcade check {target}\n"
        f"  python -m pytest {target}"
    )


def _game_and_tests(title: str, original: str | None) -> dict[Path, bytes]:
    name = module_for(title, taken=our_files())
    if original in _TASKS:
        files = {Path(file.name): file.read_bytes() for file in _TASKS[original].glob("*.py")}
    else:
        game = GAMES / f"{original}.py" if original else _STARTER / MAIN
        tests = _STARTER / ("test_copy.py" if original else "test_starter.py")
        files = {Path(MAIN): game.read_bytes(), Path(f"test_{name}.py"): tests.read_bytes()}
    if not title.isascii():  # Letters were dropped from `name`, so it may be another game's too.
        name += f"_{zlib.crc32(title.encode()) % 10_000}"
    score_name = (
        rf'((?:game_over|game_won|best_score)\("){original}' if original else '(NAME = ")starter'
    )
    code = re.sub(score_name, rf"\g<1>{name}", files[Path(MAIN)].decode())
    return files | {Path(MAIN): code.encode()}
