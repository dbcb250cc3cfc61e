"""Reads a pupil's name from what Moodle and Google Classroom call a file or folder."""

import re
from collections.abc import Collection
from typing import NamedTuple

_MOODLE = re.compile(r"(.+?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_(.*))?")
_CLASSROOM = re.compile(r"(.+?) - (.+?)(?: ?\(\d+\))?((?:\.\w{1,7}){0,2})")


class Owner(NamedTuple):
    pupil: str
    number: str = ""
    """Moodle's, which tells two pupils of one name apart."""


def owners(names: Collection[str]) -> dict[str, tuple[Owner, str]]:
    """For those of one folder's names that say so: whose it is, and what the pupil called it."""
    found, doubtful = {}, []
    for name in names:
        if moodle := _MOODLE.fullmatch(name):
            found[name] = Owner(moodle[1], moodle[2] or ""), moodle[3] or ""
        elif parts := _CLASSROOM.fullmatch(name):
            sides = [side for side in (1, 2) if _is_a_name(parts[side])]
            if len(sides) == 2:
                doubtful.append(parts)
            elif sides:
                found[name] = _with_pupil_on(sides[0], parts)
    # In "Apple Task - Ada Lovelace", the pupil is the side that changes from file to file.
    left, right = (len({parts[side] for parts in doubtful}) for side in (1, 2))
    if left != right:
        found |= {parts[0]: _with_pupil_on(1 if left > right else 2, parts) for parts in doubtful}
    return found


def _with_pupil_on(side: int, parts: re.Match[str]) -> tuple[Owner, str]:
    return Owner(parts[side]), parts[3 - side] + parts[3]


def _is_a_name(text: str) -> bool:
    first, *others = text.split(" ")
    capitals = others and not (first[:1].islower() or others[-1][:1].islower())
    return bool(capitals) and not re.search(r"[\d_]| - ", text)
