"""What `check` says of the edited program: by reading it, and by playing it on both boards."""

import asyncio
import pickle
import re
from asyncio.subprocess import PIPE
from collections.abc import Iterable

from bitarcade import workers
from bitarcade.bundling.assemble import unpacked
from bitarcade.checking import judge, report
from bitarcade.checking.findings import Verdict
from bitarcade.checking.reading.reader import read
from bitarcade.checking.reading.type_checker import CheckerError
from bitarcade.errors import BitarcadeError, Problem
from bitarcade.frontends.classroom.messages import Json, in_page_words, parse, problem, to_line
from bitarcade.models import MODELS, Model
from bitarcade.program.targets import Target

_PLACED = re.compile(r"(?s)(.+?), line (\d+): (.*)")
_LONGEST_VERDICT = 4_000_000


def by_reading(program: Target) -> list[Json]:
    """Problems and warnings, each once, with the boards that it is true of. Nothing is run."""
    try:
        bundle = unpacked(program)
        readings = {model: read(bundle, model) for model in MODELS}
    except BitarcadeError as error:
        return [{**problem(error), "warning": False, "boards": list(MODELS)}]
    except CheckerError as error:
        return [{**_said(Problem(f"not read: {error}"), warning=True), "boards": list(MODELS)}]
    boards: dict[tuple[Problem, bool], list[Model]] = {}
    for model, reading in readings.items():
        for found, warning in ((reading.problems, False), (reading.warnings, True)):
            for one in found:
                boards.setdefault((one, warning), []).append(model)
    return [{**_said(one, warning), "boards": on} for (one, warning), on in boards.items()]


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
    found = [_said(one, warning=False) for one in verdict.problems]
    found += [_said(one, warning=True) for one in _placed(verdict.warnings)]
    headline = next(report.in_full([verdict]))
    return {
        "headline": f"{headline}: {verdict.fault}" if verdict.fault else headline,
        "passed": verdict.passed,
        "found": [{**one, "boards": [verdict.board]} for one in found],
        "notJudged": list(map(in_page_words, verdict.not_judged)),
    }


def _placed(warnings: Iterable[str]) -> Iterable[Problem]:
    """A verdict has its warnings as text, which starts with their place if they have one."""
    for warning in warnings:
        words, _, advice = warning.partition("\n")
        at = _PLACED.fullmatch(words)
        yield Problem(at[3], advice, at[1], int(at[2])) if at else Problem(words, advice)


def _said(found: Problem, warning: bool) -> Json:
    return {**problem(found.as_error()), "warning": warning}
