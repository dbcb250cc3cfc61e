"""The verdict on a hex that is about to leave: do the user's programs start on each board?"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from bitarcade.board.play import Trace
from bitarcade.board.trial import try_bundle, try_hex
from bitarcade.bundling import Bundle
from bitarcade.checking import compiled, hardware, missing
from bitarcade.checking.advice import diagnose
from bitarcade.checking.findings import Verdict
from bitarcade.checking.reading.guards import Guards
from bitarcade.errors import BitarcadeError, Problem, merge_boards
from bitarcade.hexes import hexfile, storage
from bitarcade.hexes.extract import old_script
from bitarcade.hexes.storage import MAIN
from bitarcade.models import FACTS, MODELS, Model, board_names
from bitarcade.program.from_hex import stored_program, users_modules
from bitarcade.program.record import MENU, Program
from bitarcade.source.names import imported_modules, imports_in, names_in

_FITS_NO_HEX = Problem(
    "these files were not tried on an emulated board, since no hex can hold them.",
    severity="warning",
)
_NO_MAIN = Problem(
    f"this has no {MAIN}, so a board would run nothing.", severity="warning", code="no-main"
)


def judge_hex(program: Bundle | Path, models: Sequence[Model] = MODELS) -> list[Verdict]:
    """Start each of the user's programs on each firmware, from the menu if there is one."""
    verdicts = [Verdict(program.name, model) for model in models]
    if isinstance(program, Path):
        _judge_file(program, verdicts)
        return verdicts
    for verdict in verdicts:
        verdict.add(*program.warnings)
        if MAIN in program.stored():
            _start(program, verdict, partial(try_bundle, program))
        else:
            verdict.add(_NO_MAIN)
    return verdicts


def with_verdict(bundle: Bundle) -> Bundle:
    """The same bundle, with the verdict's warnings among its own."""
    if MAIN not in bundle.stored():  # These files will join a program that is on a board.
        return bundle
    try:
        storage.storage_image(bundle.stored(), "v2")
    except BitarcadeError:  # A backup may hold what no hex can, and `sync` must still put it back.
        return replace(bundle, warnings=(*bundle.warnings, _FITS_NO_HEX))
    return replace(bundle, warnings=tuple(hex_warnings(judge_hex(bundle))))


def hex_warnings(verdicts: Sequence[Verdict]) -> list[Problem]:
    """A hex leaves even if it fails on a board, so its errors become warnings."""
    warnings = merge_boards(one for verdict in verdicts for one in verdict.warnings)
    for error in merge_boards(one for verdict in verdicts for one in verdict.problems):
        if error.code != "no-image":  # A hex may be meant for one board. That gets a note.
            first = Problem(error.what, file=error.file, line=error.line)
            what = f"this fails on a micro:bit {board_names(error.boards)}: {first}"
            warnings.append(replace(error.at(None, None), what=what, severity="warning"))
    return warnings


def hex_notes(program: Bundle | Path, verdicts: Sequence[Verdict]) -> list[str]:
    """What the hex holds, and where it started. An untried board goes unmentioned."""
    notes = program.notes if isinstance(program, Bundle) else []
    if started := [verdict.board for verdict in verdicts if verdict.started]:
        notes.append(f"It started on an emulated {board_names(started)}.")
    for one in merge_boards(one for v in verdicts if v.passed for one in v.not_judged):
        notes.append(f"It could not be tried on a {board_names(one.boards)}: {one.what}")
    return notes + [one.what for v in verdicts for one in v.problems if one.code == "no-image"]


def caution(verdicts: Sequence[Verdict], model: Model | None) -> str:
    """A few words to show beside a board of this model, or of an unknown one. Often empty."""
    verdicts = [verdict for verdict in verdicts if model in (verdict.board, None)]
    if any(one.code == "no-main" for verdict in verdicts for one in verdict.warnings):
        return "it has no program to run"
    failed = [verdict.board for verdict in verdicts if not verdict.passed]
    return f"the program fails on a {board_names(failed)}" if failed else ""


def _judge_file(path: Path, verdicts: Sequence[Verdict]) -> None:
    images = hexfile.load_images(path)
    for verdict in verdicts:
        image = images.get(verdict.board) or next(iter(images.values()))
        try:
            # First, since the board that any other kind of hex is for may be unknown.
            if not (is_makecode := hexfile.is_makecode(image)):
                hexfile.require_micropython(image, str(path))
                files = storage.read_files(image)
            if verdict.board not in images:
                what = f"This hex has nothing for a {verdict.board.upper()}."
                verdict.add(Problem(what, code="no-image"))
            elif is_makecode:
                _start_compiled(path, verdict)
            elif MAIN in (old_script(image) or files):
                inside = Bundle(path.stem, stored_program(files, theirs=users_modules(path)).files)
                _start(inside, verdict, partial(try_hex, path, inside))
            else:
                verdict.add(_NO_MAIN)
        except BitarcadeError as error:
            verdict.add(Problem(error.what, severity="not_judged", code="unreadable"))


def _start_compiled(path: Path, verdict: Verdict) -> None:
    trial = try_hex(path, Bundle(path.stem, (), compiled=True), verdict.board, None)
    assert trial
    if need := compiled.needs_to_start(trial):
        verdict.add(Problem(f"it needs {need}.", severity="not_judged", code="needs-hardware"))
    elif trial.error:
        verdict.add(compiled.diagnose(trial.error))
    else:
        verdict.started = True


def _start(
    bundle: Bundle, verdict: Verdict, start: Callable[[Model, int | None], Trace | None]
) -> None:
    """Our own games are not started, since the tests play them."""
    program, model = bundle.program, verdict.board
    if not any(file.own and file.name != MENU for file in bundle.files):
        return
    menu = {one.place: one.name for one in program.menu if one.own}
    for place in menu if program.menu else [None]:
        if not (trial := start(model, place)):
            verdict.add(Problem("its MicroPython showed nothing.", severity="not_judged"))
        elif device := trial.error and hardware.needed(trial.error, bundle, trial.missing_devices):
            what = f"it needs {device}."
            verdict.add(Problem(what, severity="not_judged", code="needs-hardware"))
        elif trial.error:
            problem = diagnose(trial.error, model, bundle)
            if place is not None:
                advice = f"That was in {menu[place]}, started from the menu. {problem.advice}"
                problem = replace(problem, advice=advice)
            verdict.problems.append(problem)  # Not `add`: two programs may crash on one line.
    verdict.add(*_missing_imports(program, model))
    verdict.started = verdict.passed and not verdict.not_judged and bool(menu or not program.menu)


def _missing_imports(program: Program, model: Model) -> Iterator[Problem]:
    """Imports that will fail whenever they are reached, which may be long after the start."""
    trees = {file.path: file.tree for file in program.own_code if not file.makecode}
    saved_by_it = names_in(trees.values()).strings
    guards = Guards(trees.values(), set(), set())
    for path, tree in trees.items():
        for statement in imports_in([tree]):
            for name in imported_modules(statement):
                file = f"{name}.py"
                found = name in FACTS[model].modules or program.get(file) or file in saved_by_it
                if not found and guards.exposure(statement, "ImportError") != "guarded":
                    yield missing.module(name, model, path).at(path, statement.lineno)
