"""What several commands share: options, and turning TARGETs into something to run."""

from collections.abc import Sequence
from pathlib import Path

import click

from bitarcade.board.start import BACK_ENDS
from bitarcade.bundling import Bundle, bundle_targets
from bitarcade.bundling.targets import is_hex

targets = click.argument("targets", nargs=-1, metavar="[TARGET]...")
on = click.option(
    "--on",
    type=click.Choice(list(BACK_ENDS), case_sensitive=False),
    default="stubs",
    show_default=True,
    help="The stubs (acting as a V2), the stubs as a V1, or the real V1 or V2 firmware.",
)


def build(targets: Sequence[str], *, shrink: bool = True) -> Bundle:
    """Bundle the targets, and tell the user of any warnings."""
    bundle = bundle_targets(targets, shrink=shrink)
    for warning in bundle.warnings:
        warn(warning)
    return bundle


def program(targets: Sequence[str]) -> Bundle | Path:
    """What `power_on` takes: a lone .hex as it is, or else a bundle."""
    return Path(targets[0]) if len(targets) == 1 and is_hex(targets[0]) else build(targets)


def warn(text: str) -> None:
    click.echo(f"warning: {text}", err=True)
