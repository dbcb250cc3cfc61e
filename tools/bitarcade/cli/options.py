"""What several commands share: options, and turning TARGETs into something to run."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bitarcade.board import BACK_ENDS, Board
from bitarcade.bundling import Bundle, bundle_targets
from bitarcade.errors import Problem, printable
from bitarcade.models import MODELS
from bitarcade.program.targets import is_hex

if TYPE_CHECKING:
    from bitarcade.checking.findings import Verdict

ON_HELP = (
    "The stubs run a program as ordinary Python, with your rights.  "
    "[default: v2 for a file or folder, stubs for our games]"
)

targets = click.argument("targets", nargs=-1, metavar="[TARGET]...")
on = click.option(
    "--on",
    type=click.Choice(list(BACK_ENDS), case_sensitive=False),
    help=f"The stubs (acting as a V2), the stubs as a V1, or the real V1 or V2 firmware. {ON_HELP}",
)
on_firmware = click.option(
    "--on",
    type=click.Choice(MODELS, case_sensitive=False),
    default="v2",
    show_default=True,
    help="The real V1 or V2 firmware.",
)
class_list = click.option(
    "--class",
    "class_file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Your class list, as a CSV file or a name on each line. Files are matched to it.",
)


def ending_in(suffix: str) -> Callable[[click.Context, click.Parameter, Path | None], Path | None]:
    """For an output option, so that a slip of the keys cannot overwrite some other kind of file."""

    def check(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
        if path and path.suffix.lower() != suffix and os.path.isfile(path) and path.stat().st_size:
            raise click.BadParameter(
                f"that would overwrite {path}. Give a name ending in {suffix}."
            )
        return path

    return check


def build(targets: Sequence[str]) -> Bundle:
    """Bundle the targets, and tell the user of any warnings."""
    bundle = bundle_targets(targets)
    for warning in bundle.warnings:
        warn(warning)
    return bundle


def judge(program: Bundle | Path) -> "list[Verdict]":
    """Give the verdict on a hex that is about to leave. It includes a bundle's own warnings."""
    from bitarcade.checking import starting  # Slow to load, and `run` has no use for it.

    verdicts = starting.judge_hex(program)
    for note in starting.hex_notes(program, verdicts):
        click.echo(printable(note))
    for warning in starting.hex_warnings(verdicts):
        warn(warning)
    return verdicts


def program(
    targets: Sequence[str], build: Callable[[Sequence[str]], Bundle] = build
) -> Bundle | Path:
    """What `power_on` takes: a lone .hex as it is, or else a bundle."""
    return Path(targets[0]) if len(targets) == 1 and is_hex(targets[0]) else build(targets)


def report_outcome(board: Board) -> None:
    """Pass on the board's notices, and fail with advice if its program crashed."""
    for notice in board.notices:
        warn(notice)
    for warning in board.warnings:
        warn(warning)
    if board.error:
        from bitarcade.checking.advice import explain

        raise explain(board.error, board)


def warn(text: str | Problem) -> None:
    click.echo(printable(f"warning: {text}"), err=True)
