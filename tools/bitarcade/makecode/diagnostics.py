"""Collects all that cannot be translated, so that it is reported in one go."""

from collections.abc import Iterable

from bitarcade.errors import Problem
from bitarcade.source.api import suggest
from bitarcade.source.parsing import SourceError

MAX_REPORTED = 20


class Diagnostics:
    def __init__(self, path: str) -> None:
        self._path = path
        self._found: dict[str, tuple[int, str, str]] = {}

    def add(self, line: int, what: str, advice: str = "") -> None:
        """The same words are said once, for the first line that needs them."""
        problem = line, what, advice
        self._found[what] = min(self._found.get(what, problem), problem)

    def unsupported(
        self, at: int, what: str, word: str, known: Iterable[str], advice: str = "", lead: str = ""
    ) -> None:
        """`what` may be a part of MakeCode that we lack, or its `word` a slip for a `known` one."""
        if len(self._found) <= MAX_REPORTED:
            advice = suggest(word, known, advice, prefix=lead)
        self.add(at, f"bitarcade's MakeCode has no {what}.", advice)

    def raise_any(self) -> None:
        if not self._found:
            return
        (line, what, advice), *rest = sorted(self._found.values())
        others = (Problem(w, a, self._path, at) for at, w, a in rest[: MAX_REPORTED - 1])
        lines = [advice, *(str(other).replace("\n", " ") for other in others)]
        if len(rest) >= MAX_REPORTED:
            lines.append(f"There are {len(rest) + 1 - MAX_REPORTED} more.")
        raise SourceError(what, "\n".join(filter(None, lines)), file=self._path, line=line)
