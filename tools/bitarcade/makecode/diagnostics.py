"""Collects all that cannot be translated, so that it is reported in one go."""

import difflib
from collections.abc import Collection

from bitarcade.errors import Problem
from bitarcade.source.parsing import SourceError

MAX_REPORTED = 20


class Diagnostics:
    def __init__(self, path: str) -> None:
        self._path = path
        self._found: dict[str, Problem] = {}

    def add(self, line: int, what: str, advice: str = "") -> None:
        """The same words are said once, for the first line that needs them."""
        problem = Problem(what, advice, self._path, line)
        self._found[what] = min(self._found.get(what, problem), problem, key=_by_line)

    def unsupported(
        self,
        line: int,
        name: str,
        choices: Collection[str],
        kind: str = "",
        misspelt: str = "",
        otherwise: str = "",
    ) -> None:
        """`name` may be a part of MakeCode that we lack, or a slip (in its `misspelt` part)."""
        advice = otherwise
        if len(self._found) <= MAX_REPORTED:
            members = {choice.rpartition(".")[2].lower(): choice for choice in sorted(choices)}
            word = (misspelt or name.rpartition(".")[2]).lower()
            for near in difflib.get_close_matches(word, members, 1, 0.7):
                advice = f"Did you mean {members[near]}?"
        self.add(line, f"bitarcade's MakeCode has no {kind}{name}.", advice)

    def raise_any(self) -> None:
        if not self._found:
            return
        first, *rest = sorted(self._found.values(), key=_by_line)
        lines = [
            first.advice,
            *(str(other).replace("\n", " ") for other in rest[: MAX_REPORTED - 1]),
        ]
        if len(rest) >= MAX_REPORTED:
            lines.append(f"There are {len(rest) + 1 - MAX_REPORTED} more.")
        advice = "\n".join(filter(None, lines))
        raise SourceError(first.what, advice, file=first.file, line=first.line)


def _by_line(problem: Problem) -> tuple[int, str, str]:
    return problem.line or 0, problem.what, problem.advice
