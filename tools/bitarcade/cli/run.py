"""`bitarcade run`"""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from bitarcade import disk, limits
from bitarcade.board import Board, ProgramError, power_on, sensors
from bitarcade.board.echo import Echo
from bitarcade.board.inputs import KINDS, RESET, SET, Input, Kind
from bitarcade.board.play import Budget, play
from bitarcade.cli import options, path_option
from bitarcade.errors import BitarcadeError, printable
from bitarcade.frontends import outputs
from bitarcade.source.parsing import SourceError


def _parse_inputs(kind: Kind, ctx: object, param: object, texts: tuple[str, ...]) -> list[Input]:
    try:
        return [Input.parse(kind, text) for text in texts]
    except BitarcadeError as error:
        raise click.BadParameter(str(error)) from None


def _input_options(command: Callable[..., None]) -> Callable[..., None]:
    for kind in reversed((*KINDS, SET, RESET)):
        name, metavar = f"--{kind.name}", f"{kind.placeholder}@MS".lstrip("@") + "[+MS]" * kind.held
        choices = sensors.NAMES if kind is SET else ", ".join(kind.words)
        does, parse = f"{kind.does}: {choices}".rstrip(": ") + ".", partial(_parse_inputs, kind)
        option = click.option(name, multiple=True, metavar=metavar, callback=parse, help=does)
        command = option(command)
    return command


@click.command("run")
@options.targets
@options.on
@click.option(
    "--for",
    "for_ms",
    type=click.IntRange(0, limits.RUN_MS),
    required=True,
    metavar="MS",
    help="Virtual milliseconds to run for.",
)
@_input_options
@click.option("--echo", is_flag=True, help="Send the radio messages that it sends back to it.")
@click.option("--seed", type=int, default=0, show_default=True, help="Fixes the random numbers.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, for scripts.")
@path_option("--gif", metavar="FILE", callback=options.ending_in(".gif"), help="Save an animation.")
def command(
    targets: tuple[str, ...],
    on: str | None,
    for_ms: int,
    echo: bool,
    seed: int,
    as_json: bool,
    gif: Path | None,
    **inputs: list[Input],
) -> None:
    """Run a program in virtual time, with scripted input and no window."""
    if gif and for_ms > limits.GIF_MS:
        raise click.BadParameter(f"a GIF is at most {limits.GIF_MS} ms long.", param_hint="--for")
    try:
        program = options.program(targets)
    except SourceError as error:
        if as_json:
            message = error.message or error.what
            _print_json(None, ProgramError("SyntaxError", message, error.file, error.line))
        raise
    with power_on(program, on, seed=seed) as board:
        if echo:
            Echo(board)
        given = [one for kind in inputs.values() for one in kind]
        if late := [one for one in given if one.at_ms > for_ms]:
            words = " ".join(word for one in late for word in one.as_arguments())
            options.warn(f"the run ends at {for_ms} ms, before {words}. Make --for longer.")
        if play(board, given, Budget(for_ms, past_finish=True)).error:
            # The board goes on to scroll the error, and that belongs in the output.
            board.run(min(limits.AFTER_CRASH_MS, for_ms - board.now_ms))
        if gif:
            from bitarcade.frontends.gif import animate

            disk.write_bytes(gif, animate(board.frames, int(board.now_ms)))
        if as_json:
            _print_json(board, board.error)
        else:
            _print_summary(board)
        options.report_outcome(board)


def _print_json(board: Board | None, error: ProgramError | None) -> None:
    run = {
        "frames": [frame._asdict() for frame in board.frames] if board else [],
        "serial": board.printed if board else "",
        "notes": [note._asdict() for note in board.notes] if board else [],
        **outputs.as_json(board),
        "error": error.as_json() if error else None,
    }
    click.echo(json.dumps(run))


def _print_summary(board: Board) -> None:
    if board.printed:
        click.echo(printable(board.printed.removesuffix("\n")))
    click.echo(f"The screen at {board.now_ms:.0f} ms (frame {len(board.frames)}):")
    for y in range(5):
        click.echo("  " + " ".join(board.screen.row(y).replace("0", ".")))
    for line in outputs.in_words(board):
        click.echo(printable(line))
