"""The arrows and angles that a decision's markers draw on the world, from the game's own values."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from bitarcade.frontends.classroom.inspecting.markers import Marker
from bitarcade.frontends.classroom.inspecting.variables import attributes, number, position, short
from bitarcade.frontends.classroom.messages import Json

KINDS = ("arrow", "angle", "gap", "left", "right")
_LANES = {-1: 4.78, 1: 5.2}  # Two rows of arrows, just under the screen.


class Drawing(NamedTuple):
    marks: list[Json]
    row: tuple[str, str] | None = None
    """A label and a value for the card."""
    choice: object = None
    """The result of the decision that would make this the chosen one. None is always chosen."""


def draw(marker: Marker, scope: Mapping[str, object]) -> Drawing | None:
    """None if `scope` lacks the sprites or numbers that the marker needs."""
    first, last = scope.get(marker.names[0]), scope.get(marker.names[-1])
    value = number(scope.get(marker.variable))
    match marker.kind, position(first), position(last):
        case "gap", (x, y), (_, level) as target:
            centre = y + ((number(attributes(first).get("height")) or 1) - 1) / 2
            end = (x + (1 if x <= 2 else -1), level)
            label = _mark("label", (end[0], level + math.copysign(0.35, level - centre)), "gap")
            arrow = _mark("arrow", (end[0], centre), to=end)
            return Drawing([_mark("guide", target, to=end), arrow, label])
        case "arrow", (_, _) as start, (_, _) as end if value is not None:
            arrow = _mark("arrow", start, short(value), to=end)
            row = f"{marker.variable} to {short(last)}", short(value)
            return Drawing([]) if first is last else Drawing([arrow], row, last)
        case "angle", (_, _) as start, _ if value is not None:
            degrees = f"{round(math.degrees(value))}°"
            return Drawing(
                [_mark("angle", start, degrees, angle=value)], (marker.variable, degrees)
            )
        case "left" | "right", _, _ if value is not None and (column := number(first)) is not None:
            way = 1 if marker.kind == "right" else -1
            hops = _hops(column, int(value), way)
            label = _mark("label", (2 + 3.05 * way, _LANES[way]), f"{marker.kind} {short(value)}")
            return Drawing([*hops, label] if hops else [], (marker.variable, short(value)), way)
    return None


def _hops(start: float, steps: int, way: int) -> list[Json]:
    """An arrow for each step along the bottom row, going off one edge and on at the other."""
    y, hops = _LANES[way], []
    for step in range(min(steps, 5)):
        x = (start + way * step) % 5
        if 0 <= x + way < 5:
            hops.append(_mark("arrow", (x + way / 10, y), to=(x + way, y)))
        else:
            hops.append(_mark("guide", (x, y), to=(x + way / 2, y)))
            hops.append(_mark("arrow", (4 - x - way / 2, y), to=(4 - x, y)))
    return hops


def _mark(kind: str, start: tuple[float, float], label: str = "", **more: object) -> Json:
    return {"kind": kind, "from": start, "label": label, **more}
