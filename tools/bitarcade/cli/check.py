"""`bitarcade check`"""

import contextlib
import json
import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import click

from bitarcade import limits, workers
from bitarcade.checking import compiled, folders, report
from bitarcade.checking.findings import Verdict
from bitarcade.checking.judge import check
from bitarcade.checking.playing.player import PLAY_MS
from bitarcade.cli import options
from bitarcade.errors import BitarcadeError
from bitarcade.faults import Fault
from bitarcade.handins import pupils
from bitarcade.handins.class_list import ClassList, read_class_list
from bitarcade.handins.listing import is_zip
from bitarcade.handins.unpacking import unpacking
from bitarcade.hexes.hexfile import read_hex
from bitarcade.models import MODELS, Model
from bitarcade.program import catalog
from bitarcade.program.targets import is_hex, main_file, resolve


@click.command("check")
@options.targets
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
@options.class_list
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list, for scripts.")
@workers.interrupt_on_terminate()
def command(
    targets: tuple[str, ...],
    board: Model | None,
    seed: int,
    play_ms: int,
    class_file: Path | None,
    as_json: bool,
) -> None:
    """Find out whether a program or a .hex works on a V1 and a V2.

    Several TARGETs are checked as the menu that they make. Given a zip, or a folder with no
    main.py, check every program in it. Programs run only inside the emulator. Exits 1 if any
    board fails, or could not be checked.
    """
    targets = targets or (catalog.DEFAULT_BUNDLE,)
    models = [board] if board else MODELS
    judge = partial(_check_each, partial(check, seed=seed, play_ms=play_ms), models)
    folder = Path(targets[0]) if len(targets) == 1 and os.path.isdir(targets[0]) else None
    has_main = folder and not class_file and main_file(folder)
    is_class = folder and not has_main and targets[0] not in catalog.bundles()
    unread = False
    if is_class or (len(targets) == 1 and is_zip(Path(targets[0]))):
        class_list = read_class_list(class_file) if class_file else None
        result = _check_class(Path(targets[0]), class_list, judge)
        verdicts, unread = result.verdicts, any(file.unread for file in result.skipped)
        lines = report.table(result, targets[0], by_pupil=bool(class_list))
        if as_json and result.skipped:
            options.warn(report.not_checked(result.skipped, targets[0]))
    elif class_file:
        raise click.UsageError("--class goes with one folder or zip of hand-ins.")
    else:
        # A wrong name is one error, not a verdict for each board.
        if len(targets) == 1 and is_hex(targets[0]):
            read_hex(Path(targets[0]))
        else:
            resolve(targets)
        verdicts = judge([targets])
        lines = report.in_full(verdicts)
    if as_json:
        click.echo(json.dumps([verdict.as_json() for verdict in verdicts]))
    else:
        click.echo("\n".join(lines))
    if folder and has_main:
        _name_the_rest(folder, verdicts)
    sys.exit(unread or not all(verdict.passed for verdict in verdicts))


def _check_each(
    one: Callable[..., Verdict], models: Sequence[Model], programs: Sequence[Sequence[str]]
) -> list[Verdict]:
    jobs = [(program, model) for program in programs for model in models]
    results = workers.each(one, jobs, isolate=len(programs) > 1)
    bar = click.progressbar(
        results, len(jobs), label="Checking", file=sys.stderr, hidden=not sys.stderr.isatty()
    )
    with contextlib.closing(results), bar as progress:
        verdicts = [
            Verdict(" ".join(program), model, targets=list(program), fault=result.what)
            if isinstance(result, Fault)
            else result
            for (program, model), result in zip(jobs, progress, strict=True)
        ]
    return compiled.without_boards_left_out(verdicts) if len(models) > 1 else verdicts


def _check_class(
    top: Path, class_list: ClassList | None, judge: Callable[..., list[Verdict]]
) -> folders.FolderResult:
    with unpacking(top) as unpacker:
        hand_ins, skipped = pupils.find(unpacker, class_list, everything=True)
        programs = [[str(one.program)] for one in hand_ins if one.program]
        if not programs:
            raise BitarcadeError(
                "there are no Python programs in this folder.",
                "A program is a .py file, a folder with a main.py, or a hex.\n"
                + report.not_checked(skipped, top),
                file=str(top),
            )
        return folders.folder_result(hand_ins, skipped, judge(programs), unpacker.shown)


def _name_the_rest(folder: Path, verdicts: Sequence[Verdict]) -> None:
    try:
        if skipped := folders.unchecked_siblings(folder, verdicts):
            options.warn(report.not_checked(skipped, folder))
    except BitarcadeError as error:
        options.warn(f"only main.py and what it uses were checked: {error.what}")
