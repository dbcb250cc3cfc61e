"""What `check` says of the edited program: by reading it, and by playing it on both boards."""

import asyncio
from dataclasses import replace

from bitarcade import workers
from bitarcade.checking import judge, report
from bitarcade.checking.findings import Verdict
from bitarcade.checking.reading.reader import read
from bitarcade.checking.reading.type_checker import CheckerError
from bitarcade.errors import BitarcadeError, Problem, merge_boards
from bitarcade.faults import Fault
from bitarcade.frontends.classroom.messages import Json, problem
from bitarcade.models import MODELS, Model
from bitarcade.program.from_target import program_of
from bitarcade.program.targets import Target


def by_reading(target: Target) -> list[Json]:
    """Problems and warnings, each once, with the boards that it is true of. Nothing is run."""
    try:
        program = program_of(target)
        found = merge_boards(one for model in MODELS for one in read(program, model))
    except BitarcadeError as error:
        found = [replace(error.problem, boards=MODELS)]
    except CheckerError as error:
        found = [Problem(f"not read: {error}", severity="warning", boards=MODELS)]
    return [_as_json(one) for one in found if one.severity != "not_judged"]


async def by_playing(program: str | Target, model: Model) -> Json:
    """One board's verdict, from a process of its own, so that every tab keeps its pace."""
    with workers.temporary_folder() as scratch:
        worker = workers.Worker(scratch)
        try:
            verdict = await asyncio.to_thread(worker.call, judge.check, ([program], model))
        finally:
            worker.end()
    if isinstance(verdict, Fault):
        raise BitarcadeError(verdict.what)
    return for_page(verdict)


def for_page(verdict: Verdict) -> Json:
    headline = report.headline(verdict)
    notes = [str(replace(one, cli_hint="")) for one in verdict.not_judged]
    return {
        "headline": f"{headline}: {verdict.fault}" if verdict.fault else headline,
        "passed": verdict.passed,
        "found": list(map(_as_json, (*verdict.problems, *verdict.warnings))),
        "notJudged": notes + report.unreached([verdict]),
    }


def _as_json(found: Problem) -> Json:
    return {**problem(found), "warning": found.severity == "warning", "boards": list(found.boards)}
