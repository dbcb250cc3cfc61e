"""`bitarcade check`"""

import json
import os
import sys
from dataclasses import asdict
from functools import partial
from pathlib import Path

import click

from bitarcade import limits
from bitarcade.bundling import catalog
from bitarcade.bundling.targets import main_file, resolve, shipped
from bitarcade.checking import many, report
from bitarcade.checking.judge import check
from bitarcade.checking.playing import PLAY_MS
from bitarcade.cli import options
from bitarcade.models import MODELS, Model


@click.command("check")
@click.argument("target", default=catalog.DEFAULT_BUNDLE)
@click.option(
    "--board", type=click.Choice(MODELS, case_sensitive=False), help="Check only this one."
)
@click.option("--seed", type=int, default=0, show_default=True, help="Picks the presses and tilts.")
@click.option(
    "--for",
    "play_ms",
    type=click.IntRange(1, limits.CHECK_MS),
    default=PLAY_MS,
    show_default=True,
    metavar="MS",
    help="Virtual milliseconds to play for.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list, for scripts.")
def command(target: str, board: Model | None, seed: int, play_ms: int, as_json: bool) -> None:
    """Find out whether a program works on a V1 and a V2.

    Given a folder with no main.py, check every program in it. Programs run only inside the
    emulator. Exits 1 if any board fails.
    """
    is_dir = os.path.isdir(target)
    one_program = is_dir and main_file(Path(target)) is not None
    whole_class = is_dir and not one_program and target not in shipped()
    if not whole_class:
        resolve([target])  # A wrong name is one error, not a verdict for each board.
    targets = many.programs_in(Path(target)) if whole_class else [target]
    models = [board] if board else MODELS
    checks = many.check_all(targets, models, partial(check, seed=seed, play_ms=play_ms))
    with click.progressbar(
        checks,
        len(targets) * len(models),
        label="Checking",
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
    ) as progress:
        verdicts = list(progress)
    verdicts = many.without_helpers(verdicts) or verdicts
    if as_json:
        click.echo(json.dumps([{"passed": v.passed, **asdict(v)} for v in verdicts]))
    else:
        lines = report.table(verdicts, target) if whole_class else report.in_full(verdicts)
        click.echo("\n".join(lines))
    if (one_program or whole_class) and (skipped := many.passed_over(Path(target), verdicts)):
        why = (
            "They hold no .py program; `bitarcade extract` takes one out of a hex."
            if whole_class
            else "With a main.py in it, the folder is one program. To check each, rename main.py."
        )
        options.warn(f"not checked: {', '.join(skipped)}\n{why}")
    sys.exit(not all(verdict.passed for verdict in verdicts))
