"""`bitarcade play`"""

import random
import sys
from collections.abc import Callable
from pathlib import Path

import click

from bitarcade.board import Board, Screen, default_back_end, power_on
from bitarcade.bundling import Bundle
from bitarcade.cli import options
from bitarcade.errors import printable
from bitarcade.frontends.outputs import in_words
from bitarcade.program import catalog

_IN_THE_MENU = "{}: {}\nIn the menu, A shows the next game and B starts it."
_SHOW_GAME, _SHOW_MS, _SHOW_FRAMES = "apple_ai", 5000, 12


@click.command("play")
@options.targets
@options.on
@click.option("--seed", type=int, help="Fixes the random numbers.  [default: a new one each time]")
def command(targets: tuple[str, ...], on: str | None, seed: int | None) -> None:
    """Play in the terminal.

    With no terminal attached, show a few seconds of the target, or of apple_ai, and stop.
    """
    interactive = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    program = options.program(targets or (() if interactive else (_SHOW_GAME,)))
    seed = random.randrange(10_000) if seed is None else seed
    on = on or default_back_end(program)
    with power_on(program, on, seed=seed) as board:
        title = f"{program.name} on {on}, seed {seed}"
        if interactive:
            from bitarcade.frontends.terminal import play

            sys.breakpointhook = lambda *_, **__: None  # The game has the keyboard.
            play(board, title, _controls(program))
        else:
            _show(board, title)
        options.report_outcome(board)


def _controls(program: Bundle | Path) -> Callable[[Screen], str]:
    """What to say under the board: a game's goal and controls, found by its icon in a menu."""
    if isinstance(program, Path):
        return lambda screen: ""
    games = (file for file in program.program.code if not file.is_library)
    about = {file.name: " ".join(catalog.describe(file.tree)).strip() for file in games}
    menu = program.program.menu
    texts = {one.icon: _IN_THE_MENU.format(one.name, about[f"{one.name}.py"]) for one in menu}
    return lambda screen: texts.get(screen, "") if menu else next(iter(about.values()))


def _show(board: Board, title: str) -> None:
    board.run(_SHOW_MS)
    click.echo(printable(f"No terminal is attached, so here are {_SHOW_MS // 1000} s of {title}:"))
    frames = board.frames[:: max(1, -(-len(board.frames) // _SHOW_FRAMES))]
    click.echo(" ".join(f"{frame.ms / 1000:<4.1f}s" for frame in frames))
    for y in range(5):
        click.echo(" ".join(frame.pixels.row(y).replace("0", ".") for frame in frames))
    for line in in_words(board):
        click.echo(printable(line))
    click.echo(printable(board.printed), nl=False)
