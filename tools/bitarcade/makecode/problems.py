"""Collects all that cannot be translated, so that it is reported in one go."""

import difflib
from collections.abc import Collection

from bitarcade.errors import place
from bitarcade.source.parsing import SourceError

MOST = 20
SEE_DOCS = "docs/makecode.md lists what bitarcade supports."


class Problems:
    def __init__(self, path: str) -> None:
        self._path = path
        self._found: dict[str, tuple[int, str]] = {}

    def add(self, line: int, what: str, advice: str = "") -> None:
        """The same words are said once, for the first line that needs them."""
        self._found[what] = min(self._found.get(what, (line, advice)), (line, advice))

    def unsupported(
        self, line: int, name: str, choices: Collection[str], kind: str = "", misspelt: str = ""
    ) -> None:
        """`name` may be a part of MakeCode that we lack, or a slip (in its `misspelt` part)."""
        advice = ""
        if len(self._found) <= MOST:
            members = {choice.rpartition(".")[2].lower(): choice for choice in sorted(choices)}
            word = (misspelt or name.rpartition(".")[2]).lower()
            for near in difflib.get_close_matches(word, members, 1, 0.7):
                advice = f"Did you mean {members[near]}?"
        self.add(line, f"bitarcade's MakeCode has no {kind}{name}.", advice)

    def raise_any(self) -> None:
        if not self._found:
            return
        found = sorted((line, what, advice) for what, (line, advice) in self._found.items())
        line, what, advice = found[0]
        rest = [f"{place(self._path, n)}: {text} {tip}".strip() for n, text, tip in found[1:MOST]]
        if len(found) > MOST:
            rest.append(f"There are {len(found) - MOST} more.")
        lines = filter(None, [advice, *rest, SEE_DOCS])
        raise SourceError(what, "\n".join(lines), file=self._path, line=line)
