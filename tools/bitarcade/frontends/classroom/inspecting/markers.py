"""Reads the `# page: ...` comments with which a program declares what the page should show.

They are comments so that they cost a board nothing. docs/classroom.md lists them.
"""

import io
import re
import tokenize
from collections.abc import Iterator
from typing import NamedTuple

_FORMS = re.compile(
    r"point|miss|show|decision( by \w+)?|(angle|left|right) from \w+|(arrow|gap) from \w+ to \w+"
)
_ASSIGNMENT = re.compile(r"\s*(?:for +(\w+) +in\b|(\w+) *[-+*/%]*=(?!=))")


class Marker(NamedTuple):
    kind: str
    """Its first word, or 'unknown' if it is not one of the forms."""
    names: list[str]
    """The variables that it names: `arrow from a to b` has a and b."""
    variable: str
    """The variable that its line sets, if any."""


def markers_in(source: str) -> Iterator[tuple[int, Marker]]:
    """Each with its line number. A marker on a line of its own is about the next line."""
    lines = [*source.split("\n"), ""]
    for token in (
        tokenize.generate_tokens(io.StringIO(source).readline) if "page:" in source else ()
    ):
        if token.type == tokenize.COMMENT and (
            found := re.search(r"# *page:([^#]*)", token.string)
        ):
            line = token.start[0] + token.line.lstrip().startswith("#")
            words = found[1].lower().split()[:1] + found[1].split()[1:]
            kind = words[0] if _FORMS.fullmatch(" ".join(words)) else "unknown"
            sets = _ASSIGNMENT.match(lines[line - 1])
            yield line, Marker(kind, words[2::2], sets[1] or sets[2] if sets else "")
