"""What several commands share: options, and turning TARGETs into something to run."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from bitarcade.board import BACK_ENDS, Board
from bitarcade.bundling import Bundle, bundle_targets
from bitarcade.bundling.targets import is_hex
from bitarcade.errors import printable

targets = click.argument("targets", nargs=-1, metavar="[TARGET]...")
on = click.option(
    "--on",
    type=click.Choice(list(BACK_ENDS), case_sensitive=False),
    default="stubs",
    show_default=True,
    help="The stubs (acting as a V2), the stubs as a V1, or the real V1 or V2 firmware.",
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


def build(targets: Sequence[str], *, shrink: bool = True) -> Bundle:
    """Bundle the targets, and tell the user of any warnings."""
    bundle = bundle_targets(targets, shrink=shrink)
    for warning in bundle.warnings:
        warn(warning)
    return bundle


def build_for_boards(targets: Sequence[str], *, shrink: bool = True) -> Bundle:
    """`build`, and a trial on the V1 firmware for MakeCode programs, which often outgrow it."""
    bundle = build(targets, shrink=shrink)
    if any(file.makecode for file in bundle.files):
        from bitarcade.checking.judge import v1_warning

        if warning := v1_warning(bundle):
            warn(warning)
    return bundle


def program(
    targets: Sequence[str], build: Callable[[Sequence[str]], Bundle] = build
) -> Bundle | Path:
    """What `power_on` takes: a lone .hex as it is, or else a bundle."""
    return Path(targets[0]) if len(targets) == 1 and is_hex(targets[0]) else build(targets)


def report_outcome(board: Board) -> None:
    """Pass on the board's notices, and fail with advice if its program crashed."""
    for notice in board.notices:
        warn(notice)
    if board.error:
        from bitarcade.checking.advice import explain

        raise explain(board.error, board)


def warn(text: str) -> None:
    click.echo(printable(f"warning: {text}"), err=True)
