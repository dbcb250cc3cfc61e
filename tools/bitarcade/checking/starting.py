"""The one verdict on a hex that is about to leave: do the user's programs start on both boards?"""

import ast
import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from bitarcade.board.play import Trace
from bitarcade.board.trial import try_bundle, try_hex
from bitarcade.bundling import BoardFile, Bundle
from bitarcade.bundling.loading.menu import MENU, programs_in
from bitarcade.checking import hardware, missing
from bitarcade.checking.advice import diagnose
from bitarcade.errors import BitarcadeError, Problem
from bitarcade.hexes import hexfile, storage
from bitarcade.hexes.extract import old_script
from bitarcade.hexes.storage import MAIN
from bitarcade.models import FACTS, MODELS, Model
from bitarcade.program.gather import our_files
from bitarcade.source.names import imported_modules, imports_in, names_in
from bitarcade.source.parsing import parse_module

_CATCH_IMPORTS = {"ImportError", "Exception", "BaseException"}
_FITS_NO_HEX = "these files were not tried on an emulated board, since no hex can hold them."


@dataclass
class HexVerdict:
    """A board that is in none of the first four was not tried: the hex has only our games."""

    started: list[Model] = field(default_factory=list)
    failed: list[Model] = field(default_factory=list)
    unknown: list[Model] = field(default_factory=list)
    empty: list[Model] = field(default_factory=list)
    """Boards that would be left with MicroPython and no program."""
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What started where, and what was taken out of the code to that end."""

    def caution(self, model: Model | None) -> str:
        """A few words for beside a board of this model, or of an unknown one, if any are due."""
        if any(model in (one, None) for one in self.empty):
            return "it has no program to run"
        boards = [one for one in self.failed if model in (one, None)]
        return f"the program fails on a {_named(boards)}" if boards else ""


def judge_hex(program: Bundle | Path, models: Sequence[Model] = MODELS) -> HexVerdict:
    """Start each of the user's programs on each firmware, from the menu if there is one."""
    if isinstance(program, Path):
        return _judge_file(program, models)
    empty = [] if MAIN in program.stored() else list(models)
    verdict = _judge(_with_sources(program), models, empty, partial(try_bundle, program))
    verdict.warnings[:0] = program.warnings
    verdict.notes[:0] = program.notes
    return verdict


def with_verdict(bundle: Bundle) -> Bundle:
    """The same bundle, with the verdict's warnings among its own."""
    if MAIN not in bundle.stored():  # These files will join a program that is on a board.
        return bundle
    try:
        storage.storage_image(bundle.stored(), "v2")
    except BitarcadeError:  # A backup may hold what no hex can, and `sync` must still put it back.
        return replace(bundle, warnings=(*bundle.warnings, _FITS_NO_HEX))
    return replace(bundle, warnings=tuple(judge_hex(bundle).warnings))


def _judge_file(path: Path, asked: Sequence[Model]) -> HexVerdict:
    images = hexfile.parse_images(hexfile.read_hex(path), str(path))
    models = [model for model in asked if model in images]
    first = images[models[0]] if models else next(iter(images.values()))
    try:
        hexfile.require_micropython(first, str(path))
        files = storage.read_files(first)
        stored = tuple(BoardFile(name, data, name, own=True) for name, data in files.items())
        inside = _with_sources(Bundle(path.stem, stored))
        empty = [model for model in models if not _has_program(images[model])]
        verdict = _judge(inside, models, empty, partial(try_hex, path, inside))
    except BitarcadeError as error:
        return HexVerdict(unknown=list(asked), notes=[f"It was not tried: {error.what}"])
    for model in asked:
        if model not in models:
            verdict.failed.append(model)
            verdict.notes.append(f"This hex has nothing for a {_named([model])}.")
    return verdict


def _has_program(image: hexfile.Image) -> bool:
    if not hexfile.is_micropython(image):
        return True
    return MAIN in (old_script(image) or storage.read_files(image))


def _judge(
    bundle: Bundle,
    models: Sequence[Model],
    empty: list[Model],
    start: Callable[[Model, int | None], Trace | None],
) -> HexVerdict:
    verdict, programs = HexVerdict(empty=empty), _users_programs(bundle)
    if empty:
        verdict.warnings.append(f"this has no {MAIN}, so a {_named(empty)} would run nothing.")
        models = [model for model in models if model not in empty]
    failures: dict[tuple[str, Problem], list[Model]] = {}
    untried = "its MicroPython showed nothing"
    for model in models if programs else ():
        trials = {subject: start(model, place) for place, subject in programs.items()}
        problems = []
        for subject, trial in trials.items():
            if not (trial and trial.error):
                continue
            if device := hardware.needed(trial.error, bundle, trial.missing_devices):
                untried = f"it needs {device}"
            else:
                problems.append((subject, diagnose(trial.error, model, bundle)))
        crashed_at = {(problem.file, problem.line) for _, problem in problems}
        lost = _lost_modules(bundle, model)
        problems += [("this", one) for one in lost if (one.file, one.line) not in crashed_at]
        for subject, problem in problems:
            _add(failures, subject, problem, model)
        sure = all(trial and not trial.error for trial in trials.values())
        (verdict.failed if problems else verdict.started if sure else verdict.unknown).append(model)
    for (subject, problem), boards in failures.items():
        verdict.warnings.append(f"{subject} fails on a micro:bit {_named(boards)}: {problem}")
    if verdict.started:
        verdict.notes.append(f"It started on an emulated {_named(verdict.started)}.")
    if verdict.unknown:
        verdict.notes.append(f"It could not be tried on a {_named(verdict.unknown)}: {untried}.")
    return verdict


def _add(
    failures: dict[tuple[str, Problem], list[Model]], subject: str, problem: Problem, model: Model
) -> None:
    """What goes wrong in the same way on both boards is said once."""
    on_v1 = replace(problem, what=problem.what.replace("micro:bit V2", "micro:bit V1"))
    if model == "v2" and (subject, on_v1) in failures:
        del failures[subject, on_v1]
        either = replace(problem, what=problem.what.replace("micro:bit V2", "micro:bit"))
        failures[subject, either] = list(MODELS)
    else:
        failures[subject, problem] = [model]


def _users_programs(bundle: Bundle) -> Mapping[int | None, str]:
    """How to speak of each, by its place in the menu. With no menu, the place is None."""
    if not any(file.own for file in bundle.files):
        return {}
    menu = bundle.get(MENU)
    if not (menu and bundle.get("chooser.py") and (names := programs_in(menu.stored))):
        return {None: "this"}
    return {
        place: f"{name}, started from the menu,"
        for place, name in enumerate(names)
        if name not in our_files()
    }


def _lost_modules(bundle: Bundle, model: Model) -> Iterator[Problem]:
    """Imports that will fail whenever they are reached, which may be long after the start."""
    own = (f for f in bundle.files + bundle.folded if f.own and f.source and not f.makecode)
    trees = {file.path: parse_module(file.source or "", file.path, own=False).tree for file in own}
    saved_by_it = names_in(trees.values()).strings
    for path, tree in trees.items():
        allowed_for = {statement for block in _guarded(tree) for statement in ast.walk(block)}
        for statement in imports_in([tree]):
            for name in imported_modules(statement) if statement not in allowed_for else ():
                file = f"{name}.py"
                if not (name in FACTS[model].modules or bundle.get(file) or file in saved_by_it):
                    yield missing.module(name, model, path).at(path, statement.lineno)


def _with_sources(bundle: Bundle) -> Bundle:
    """A hex or a backup has only what was stored, so that is read as the source."""
    files = list(bundle.files)
    for index, file in enumerate(files):
        if not file.is_code and file.name.endswith(".py"):
            with contextlib.suppress(BitarcadeError, ValueError):  # The firmware will say why.
                module = parse_module(file.stored.decode(), file.path, own=False)
                files[index] = replace(file, source=module.source)
    return replace(bundle, files=tuple(files))


def _guarded(tree: ast.Module) -> Iterator[ast.stmt]:
    """The statements that allow for a failed import, or that run only after one."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and any(
            not handler.type or _CATCH_IMPORTS & names_in([handler.type]).read.keys()
            for handler in node.handlers
        ):
            yield node


def _named(models: list[Model]) -> str:
    return " and ".join(model.upper() for model in models)
