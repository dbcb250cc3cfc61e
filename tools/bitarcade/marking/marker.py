"""Gets the tests and each hand-in ready, and marks the hand-ins side by side."""

import contextlib
import os
import tempfile
from collections.abc import Generator, Sequence
from functools import partial
from pathlib import Path

from bitarcade import disk, limits, workers
from bitarcade.errors import BitarcadeError
from bitarcade.faults import Fault, fault_from, os_error_behind
from bitarcade.handins.pupils import HandIn
from bitarcade.hexes.extract import extract
from bitarcade.hexes.hexfile import is_makecode_hex, load_image
from bitarcade.hexes.storage import MAIN
from bitarcade.marking.results import Marked
from bitarcade.marking.session import Task, run_tests
from bitarcade.models import Model
from bitarcade.program.targets import Target, is_hex, targets_in
from bitarcade.source.decoding import decode_as_python
from bitarcade.testing.program import read_program


def set_task(tests: Path, hand_ins: Path, on: Model | None, scratch: Path) -> Task:
    """Tests that lie among the hand-ins are copied away, as pytest imports what is beside them."""
    text = disk.read_bytes(tests, limits.SOURCE_BYTES)
    file, top, scratch = tests.resolve(), hand_ins.resolve(), scratch.resolve()
    if top in file.parent.parents:
        raise BitarcadeError(
            "this is in a folder among the hand-ins, so a pupil may have written it.",
            "Tests run on your laptop. Keep your own copy outside the hand-ins, and name that.",
            file=str(tests),
        )
    if file.suffix != ".py":
        advice = "pytest needs its name to end in .py, in small letters."
        raise BitarcadeError("this cannot be run as tests.", advice, file=str(tests))
    decode_as_python(text, str(tests))
    if file.parent == top:
        file = scratch / "tests" / file.name
        disk.write_bytes(file, text)
    disk.write_bytes(scratch / "pytest.ini", b"[pytest]\n")
    return Task(file, on, scratch)


def mark_each(task: Task, hand_ins: Sequence[HandIn]) -> Generator[Marked, None, None]:
    jobs = [(one,) for one in hand_ins]
    results = workers.each(partial(mark, task), jobs, isolate=len(jobs) > 1)
    with contextlib.closing(results):
        for hand_in, marked in zip(hand_ins, results, strict=True):
            if isinstance(marked, Fault):
                yield Marked(hand_in, fault=marked.what)
            elif hand_in.incomplete and not _passes_all(marked):
                yield Marked(hand_in, fault=hand_in.incomplete)
            else:
                yield marked


def _passes_all(marked: Marked) -> bool:
    return bool(marked.results) and all(r.passed is not False for r in marked.results.values())


def mark(task: Task, hand_in: HandIn) -> Marked | Fault:
    if not hand_in.program:
        return Marked(hand_in)
    with tempfile.TemporaryDirectory(dir=task.scratch, ignore_cleanup_errors=True) as name:
        program, spare = Path(os.path.abspath(hand_in.program)), Path(name, "work")
        folders = (spare, program if os.path.isdir(program) else program.parent)

        def told(text: str) -> str:
            """Files go by the pupil's own names for them."""
            for folder in folders:
                text = text.replace(f"{folder}{os.sep}", "").replace(f"{folder}: ", "")
            return text

        try:
            if not (is_hex(program) and is_makecode_hex(program)):
                program = _source(program, spare)
                read_program(program, may_be_empty=False)
            elif task.on:
                load_image(program, task.on)  # Raises if it has nothing for that board.
        except BitarcadeError as error:
            if os_error_behind(error):
                return fault_from(error)
            return Marked(hand_in, problem=told(str(error)))
        results = run_tests(task, program)
    for result in results.values():
        result.why, result.crash = told(result.why), told(result.crash)
    return Marked(hand_in, results)


def _source(program: Path, spare: Path) -> Path:
    """A MicroPython hex gives up its files."""
    if is_hex(program):
        found = extract(program)
        disk.write_new({spare / path: data for path, data in found.files.items()}, "")
        own = [one for one in targets_in(found, spare) if isinstance(one, Target)]
        if len(own) != 1:
            what = "a menu of several programs" if own else f"no {MAIN}"
            advice = "Hand in the one program that is to be marked."
            raise BitarcadeError(f"this hex holds {what}.", advice, file=str(program))
        return Path(str(own[0]))
    return program
