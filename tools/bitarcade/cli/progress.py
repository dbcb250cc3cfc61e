"""What the commands for physical boards share: choosing a board, and showing progress."""

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import click

from bitarcade.cli import path_option
from bitarcade.errors import BitarcadeError
from bitarcade.flashing.backup import BACKUPS
from bitarcade.flashing.discovery import (
    NO_BOARD_ADVICE,
    Attached,
    board_on,
    find_boards,
    serial_boards,
)
from bitarcade.flashing.failures import no_port
from bitarcade.flashing.job import Progress, Result
from bitarcade.models import Model

_COLOURS = {"flashed": "green", "failed": "red", "unconfirmed": "yellow"}
backups_option = partial(path_option, default=BACKUPS, show_default=True, metavar="DIR")


def choose(boards: Sequence[Attached], advice: str, *, offer_all: bool = False) -> list[Attached]:
    """The only board; or of several, what the user picks. With nobody to ask, it refuses."""
    if len(boards) == 1:
        return list(boards)
    listing = "\n".join(f"  {number}. {board}" for number, board in enumerate(boards, 1))
    if not _can_ask():
        raise BitarcadeError(f"{len(boards)} micro:bits are plugged in:\n{listing}", advice)
    click.echo(f"{len(boards)} micro:bits are plugged in:\n{listing}")
    options = [str(number + 1) for number in range(len(boards))] + ["all"] * offer_all
    question = f"Which one? (1 to {len(boards)}{', or all' * offer_all})"
    picked = click.prompt(question, type=click.Choice(options), show_choices=False)
    return list(boards) if picked == "all" else [boards[int(picked) - 1]]


def choose_on_serial(
    port: str | None, *, every: bool = False, offer_all: bool = False
) -> list[Attached]:
    if port is not None:
        return [board_on(port)]
    boards = serial_boards()
    portless = [board for board in find_boards() if not (board.port or board.possible_ports)]
    if every and boards:
        return boards + portless  # Each of these is then reported, and not passed over.
    if not boards and portless and (drive := portless[0].drive):
        problem = no_port(drive)
        raise BitarcadeError(f"a micro:bit is at {drive.path}, but {problem.what}", problem.advice)
    if not boards:
        raise BitarcadeError("no micro:bit was found on a serial port.", NO_BOARD_ADVICE)
    advice = f"Choose one with --port PORT{', or use --all' * offer_all}."
    # Name each by its port, which is what --port takes.
    by_port = {Attached(None, board.port): board for board in boards}
    return [by_port[board] for board in choose(list(by_port), advice, offer_all=offer_all)]


def ask(question: str) -> bool:
    """Whether the user says yes. Enter is a no, and so is having nobody to ask."""
    return _can_ask() and click.confirm(question, default=False)


def _can_ask() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def show_progress(step: Progress) -> None:
    click.secho(f"{label(step.board)}: {step.message}", fg=_COLOURS.get(step.stage))


def label(board: Attached) -> str:
    return f"{_name(board)} ({board.version})"


def _name(board: Attached) -> str:
    if board.unique_id:
        return board.id
    return f"{board.id} at {(board.drive and board.drive.path.name) or board.where}"


def show_results(results: Sequence[Result], caution: Callable[[Model | None], str]) -> None:
    """A line for each board, never wrapped, and then each piece of advice once."""
    names = [_name(result.board) for result in results]
    if len(set(names)) < len(names):
        names = [result.board.unique_id or _name(result.board) for result in results]
    width = max(map(len, ["Board", *names]))
    click.echo(f"\n{'Board':{width}}  Version  Result")
    for name, result in zip(names, results, strict=True):
        summary = click.style(result.summary, fg=_COLOURS[result.outcome])
        if result.outcome != "failed" and (words := caution(result.board.model)):
            summary += click.style(f", but {words}", fg="yellow")
        click.echo(f"{name:{width}}  {result.board.version:7}  {summary}")
    counts = Counter(result.outcome for result in results)
    click.echo("\n" + ", ".join(f"{count} {outcome}" for outcome, count in sorted(counts.items())))
    for advice in dict.fromkeys(result.advice for result in results if result.advice):
        whom = [name for name, r in zip(names, results, strict=True) if r.advice == advice]
        click.echo(f"{', '.join(whom)}: {advice}")
