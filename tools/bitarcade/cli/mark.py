"""`bitarcade mark`"""

import contextlib
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from bitarcade import workers
from bitarcade.cli import options
from bitarcade.errors import BitarcadeError, printable
from bitarcade.handins import pupils
from bitarcade.handins.class_list import read_class_list
from bitarcade.handins.listing import by_reason, is_zip
from bitarcade.handins.unpacking import unpacking
from bitarcade.marking import sheet
from bitarcade.marking.marker import mark_each, set_task
from bitarcade.marking.results import Marked
from bitarcade.marking.session import test_names
from bitarcade.models import MODELS, Model


@click.command("mark")
@click.argument("top", type=click.Path(exists=True, path_type=Path), metavar="HANDINS")
@click.option(
    "--tests",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    required=True,
    help="Your pytest file. In it, board.start() and board.load() mean the hand-in.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default="marks.csv",
    show_default=True,
    callback=options.ending_in(".csv"),
    help="The mark sheet. Each pupil's feedback goes in a folder beside it.",
)
@options.class_list
@click.option(
    "--on",
    type=click.Choice(MODELS, case_sensitive=False),
    help="The real V1 or V2 firmware.  [default: v2, or v1 for a MakeCode hex with only that]",
)
@click.option("--assignment", metavar="TITLE", help="Which one, if Teams gave you several.")
@click.option("--overwrite", is_flag=True, help="Replace an earlier sheet and its feedback.")
@workers.interrupt_on_terminate()
def command(
    top: Path,
    tests: Path,
    output: Path,
    class_file: Path | None,
    on: Model | None,
    assignment: str | None,
    overwrite: bool,
) -> None:
    """Run your tests on every pupil's hand-in, and write a mark sheet.

    HANDINS is a folder or a zip, as Teams, Moodle, Canvas or Google Classroom gives it.
    Pupils' code runs only inside the emulator.
    """
    if not (os.path.isdir(top) or is_zip(top)):
        advice = "Put the hand-ins in a folder, and name that."
        raise BitarcadeError("this is not a folder or a zip.", advice, file=str(top))
    sheet.check_writable(output, overwrite=overwrite)
    class_list = read_class_list(class_file) if class_file else None
    with unpacking(top) as unpacker:
        task = set_task(tests, top, on, unpacker.scratch)
        names = test_names(task)
        sheets = [output, *top.glob("*.csv")]
        ours = [tests, output, class_file or tests, *map(sheet.feedback_folder, sheets)]
        hand_ins, skipped = pupils.find(unpacker, class_list, assignment, leave_out=ours)
        for line in by_reason(skipped):
            click.echo(printable(f"Not marked: {line}"), err=True)
        if not hand_ins:
            advice = "A hand-in is a .py file, a folder, a hex or a zip."
            raise BitarcadeError("there are no hand-ins here.", advice, file=str(top))
        label = f"Marking {len(hand_ins)} on a {(on or 'v2').upper()}"
        with (
            contextlib.closing(mark_each(task, hand_ins)) as results,
            click.progressbar(results, len(hand_ins), label, file=sys.stderr) as progress,
        ):
            marks = list(progress)
    click.echo("\n".join(sheet.table(names, marks)))
    _warn_of_free_marks(names, marks)
    if advice := pupils.unowned_summary(hand_ins, listed=bool(class_list)):
        click.echo(f"\n{advice}")
    sheet.check_writable(output, overwrite=overwrite)  # Marking takes minutes.
    sheet.write(output, names, marks)
    click.echo(printable(f"\nWrote {output}, and feedback in {sheet.feedback_folder(output)}"))
    if faults := sum(bool(one.fault) for one in marks):
        raise BitarcadeError(
            f"{faults} of {len(marks)} rows could not be marked.",
            "Their marks are left empty, and each one's Note says why.",
        )


def _warn_of_free_marks(names: Sequence[str], marks: Sequence[Marked]) -> None:
    for name in names:
        results = [one.results[name] for one in marks if name in one.results]
        if any(r.passed is not None for r in results) and not any(r.used_hand_in for r in results):
            options.warn(
                f"{name} never reached a hand-in, so it gives everybody the same mark.\n"
                "Write board.start() or board.load(), with no target."
            )
