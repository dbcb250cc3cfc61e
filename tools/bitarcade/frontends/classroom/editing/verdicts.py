"""What `check` says of the edited program: by reading it, and by playing it on both boards."""

import asyncio
import pickle
from asyncio.subprocess import PIPE
from dataclasses import replace

from bitarcade import workers
from bitarcade.checking import judge, report
from bitarcade.checking.findings import Verdict
from bitarcade.checking.reading.reader import read
from bitarcade.checking.reading.type_checker import CheckerError
from bitarcade.errors import BitarcadeError, Problem, merge_boards
from bitarcade.frontends.classroom.messages import Json, parse, problem, to_line
from bitarcade.models import MODELS, Model
from bitarcade.program.from_target import program_of
from bitarcade.program.targets import Target

_LONGEST_VERDICT = 4_000_000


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
    command = workers.command(__name__, "play_for_server")
    worker = await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, limit=_LONGEST_VERDICT
    )
    assert worker.stdin and worker.stdout
    try:
        worker.stdin.write(pickle.dumps((program, model)))
        line = await worker.stdout.readline()
    finally:
        worker.stdin.close()  # Which ends it.
        await worker.wait()
    if not line:
        raise BitarcadeError("the check did not finish.", "The server's terminal may say why.")
    return parse(line)


def play_for_server() -> None:
    jobs, outward = workers.connect(pickle.load)
    program, model = jobs.get()
    outward.write(to_line(for_page(judge.check([program], model))))
    outward.flush()


def for_page(verdict: Verdict) -> Json:
    headline = report.headline(verdict)
    return {
        "headline": f"{headline}: {verdict.fault}" if verdict.fault else headline,
        "passed": verdict.passed,
        "found": list(map(_as_json, (*verdict.problems, *verdict.warnings))),
        "notJudged": [str(replace(one, cli_hint="")) for one in verdict.not_judged],
    }


def _as_json(found: Problem) -> Json:
    return {**problem(found), "warning": found.severity == "warning", "boards": list(found.boards)}
