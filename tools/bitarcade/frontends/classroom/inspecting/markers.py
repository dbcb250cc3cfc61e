"""Reads the `# page: ...` comments with which a program declares what the page should show.

They are comments so that they cost a board nothing. docs/classroom.md lists them.
"""

import io
import re
import tokenize
from typing import NamedTuple

_FORMS = re.compile(
    r"point|miss|show|no data|decision( by \w+)?( means [^,]+,[^,]+,[^,]+)?"
    r"|(angle|left|right) from \w+|(arrow|gap) from \w+ to \w+"
    r"|table of \w+ by \w+( means [^,]+(,[^,]+)*)?"
)
_ASSIGNMENT = re.compile(r"\s*(?:for +(\w+) +in\b|(\w+) *[-+*/%]*=(?!=))")


class Marker(NamedTuple):
    kind: str
    """Its first word, or 'unknown' if it is not one of the forms, or its line has two markers."""
    names: list[str]
    """The variables that it names: `arrow from a to b` has a and b."""
    variable: str
    """The variable that its line sets, if any."""
    meanings: list[str]
    """A decision's words for a negative, zero and positive result, or a table's column headings."""


def markers_in(source: str) -> dict[int, Marker]:
    """By line number. A marker on a line of its own is about the next line."""
    lines = [*source.split("\n"), ""]
    markers: dict[int, Marker] = {}
    for token in (
        tokenize.generate_tokens(io.StringIO(source).readline) if "page:" in source else ()
    ):
        if token.type == tokenize.COMMENT and (
            found := re.search(r"# *page:([^#]*)", token.string)
        ):
            line = token.start[0] + token.line.lstrip().startswith("#")
            words = " ".join(found[1].lower().split()[:1] + found[1].split()[1:])
            understood = _FORMS.fullmatch(words) and line not in markers
            form, _, meant = (words if understood else "unknown").partition(" means ")
            meanings = [one.strip() for one in meant.split(",") if meant]
            sets = _ASSIGNMENT.match(lines[line - 1])
            variable = sets[1] or sets[2] if sets else ""
            markers[line] = Marker(form.split()[0], form.split()[2::2], variable, meanings)
    return markers
