"""Turns a call of a computer player's rule into a card that the page shows.

Every number on a card is one that the game itself worked out: nothing here plays by the rules.
A card has `rows` of (label, value, chosen), the `rules` as (code, fired), a `verdict`, and
`marks` to draw on the world. A `minor` card is shown only when there is no other, and a `past`
one is about something that has since moved on.
"""

import contextlib
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from bitarcade.frontends.classroom.inspecting.rules import Function
from bitarcade.frontends.classroom.inspecting.variables import attributes, number, show
from bitarcade.frontends.classroom.messages import Json

_Point = tuple[float, float]

_MOVES = {-1: "Move left", 0: "Stay", 1: "Move right"}
_LEFT_LANE, _RIGHT_LANE = 4.78, 5.2  # Two rows of arrows, just under the screen.
_MOST_ROWS = 6
_MOST_RULES = 12


@dataclass
class RuleCall:
    """One call of a function that may be deciding something."""

    frame: FrameType
    function: Function
    began_ms: float
    handed_over: bool
    """Whether our code called it, as `catch_apples` calls the function that it is given."""
    names: Callable[[], Mapping[int, str]]
    inputs: dict[str, str] = field(init=False)
    ran: set[int] = field(default_factory=set)
    """Its lines that have run."""
    result: Any = None
    measures: list[tuple[object, object]] = field(default_factory=list)
    """Each sprite that it measured, and what `distance` said."""

    def __post_init__(self) -> None:
        given = self.frame.f_locals
        self.inputs = {name: _brief(given.get(name)) for name in self.function.parameters}

    def __getitem__(self, name: str) -> float:
        return _number(self.frame.f_locals[name])

    def name_of(self, thing: object, otherwise: str) -> str:
        return self.names().get(id(thing), otherwise)


def card_for(call: RuleCall) -> Json | None:
    """One of our rules has a card of its own, for as long as it keeps the names that it had."""
    function = call.function
    if watcher := WATCHERS.get(function.node.name):
        with contextlib.suppress(AttributeError, LookupError, TypeError, ValueError):
            return watcher(call)
    several = len(function.parameters) > 1
    chooses = function.answers and (function.tests or (several and call.handed_over))
    if chooses or (watcher and several):
        return _any_function(call)
    return {**_any_function(call), "minor": True} if several or function.tests else None


def _any_function(call: RuleCall) -> Json:
    function, frame, rules = call.function, call.frame, _rules(call)
    outside = {name: frame.f_globals[name] for name in function.tested if name in frame.f_globals}
    values = {**outside, **frame.f_locals}.items()
    rest = {name: _brief(one) for name, one in values if not callable(one) and _is_data(one)}
    rows = [*call.inputs.items(), *(row for row in rest.items() if row[0] not in call.inputs)]
    fired = [code.partition(": ")[2] for code, fired in rules if fired and ": " in code]
    done = f"Does {fired[-1]}" if fired else "Does nothing"
    return {
        "title": f"{function.node.name}()",
        "rows": [(name, text, False) for name, text in rows[:_MOST_ROWS]],
        "rules": rules,
        "verdict": f"Returns {_brief(call.result)}" if function.answers else done,
        "marks": [],
    }


def _is_data(value: object) -> bool:
    return type(value).__name__ != "module" and not type(value).__module__.startswith("bitarcade.")


def _brief(value: object) -> str:
    if type(value) is float and number(value) is not None:
        return _text(value)
    with contextlib.suppress(LookupError, TypeError):
        return _at(value)
    return show(value, 1)


def _simple_move(call: RuleCall) -> Json:
    return {
        "title": "Which way is the apple?",
        "rows": [_row("bowl_x", call["bowl_x"]), _row("apple_x", call["apple_x"])],
        "rules": _rules(call),
        "rowsUnder": 1,
        "verdict": _MOVES[call.result],
        "marks": _hops(call["bowl_x"], call.result, _LEFT_LANE, True, ""),
    }


def _better_move(call: RuleCall) -> Json:
    left, right, move = call["cost_left"], call["cost_right"], call.result
    return {
        "title": "Which way round is shorter?",
        "rows": [_row("cost_left", left, move == -1), _row("cost_right", right, move == 1)],
        "rules": _rules(call),
        "rowsUnder": 1,
        "verdict": _MOVES[move],
        "marks": [
            *_hops(call["bowl_x"], -left, _LEFT_LANE, move == -1, f"left {left:g}"),
            *_hops(call["bowl_x"], right, _RIGHT_LANE, move == 1, f"right {right:g}"),
        ],
    }


def _computer_move(call: RuleCall) -> Json:
    gap, wanted, move = call["ball_gap"], call["wanted"], _number(call.result)
    assert call.frame.f_back
    caller = call.frame.f_back.f_locals
    paddle, ball = caller["paddle"], _place(caller["ball"])
    x = _place(paddle)[0]
    lane = x + (1 if x > 2 else -1)
    way = "Move down" if move > 0 else "Move up"
    return {
        "title": f"{call.name_of(paddle, 'the').capitalize()} paddle",
        "rows": [
            _row("ball_gap", gap),
            _row("wanted", wanted, move == wanted),
            _row("top_speed", call["top_speed"], move != wanted),
        ],
        "verdict": f"{way} {_text(abs(move))}{', capped' * (move != wanted)}" if move else "Stay",
        "marks": [
            {"kind": "guide", "from": ball, "to": (lane, ball[1])},
            _arrow((lane, ball[1] - gap), (lane, ball[1]), True, ""),
            _label((lane, ball[1] + math.copysign(0.35, gap)), True, "gap"),
        ],
    }


def _chase(call: RuleCall) -> Json:
    hunter = call.frame.f_locals["hunter"]
    held, here, there = attributes(hunter), _place(hunter), (call["x"], call["y"])
    degrees = f"{round(math.degrees(call['angle']))}°"
    name = call.name_of(hunter, "hunter")
    return {
        "title": f"The {name}'s angle",
        "rows": [
            ("angle", degrees, True),
            _row("vx, from cos(angle)", held["vx"]),
            _row("vy, from sin(angle)", held["vy"]),
        ],
        "verdict": "Head for ({}, {})".format(*map(_text, there)),
        "marks": [
            {"kind": "guide", "from": here, "to": there},
            {"kind": "angle", "from": here, "angle": call["angle"], "label": degrees},
        ],
        "minor": True,
    }


def _closest(call: RuleCall) -> Json:
    target = call.frame.f_locals["target"]
    measured = {id(one): (one, _number(length)) for one, length in call.measures}
    passing = measured.pop(id(target), None) is not None
    others = sorted(measured.values(), key=lambda pair: _place(pair[0]))
    return {
        "title": "Last pass" if passing else f"Closest to the {call.name_of(target, 'target')}",
        "rows": [_row(_at(one), length, one is call.result) for one, length in others],
        "verdict": f"{'Pass to' if passing else 'Choose'} {_at(call.result)}",
        "occasional": passing,
        "marks": [
            _arrow(_place(target), _place(one), one is call.result, _text(length))
            for one, length in others
        ],
    }


WATCHERS: dict[str, Callable[[RuleCall], Json]] = {
    "simple_move": _simple_move,
    "better_move": _better_move,
    "computer_move": _computer_move,
    "chase": _chase,
    "closest": _closest,
}
"""By the name of the function that each watches."""


def _rules(call: RuleCall) -> list[tuple[str, bool]]:
    """Of a long list, those round the last one that fired."""
    rules = call.function.rules(call.ran, call.frame.f_lineno)
    last = max((place for place, (_, fired) in enumerate(rules) if fired), default=0)
    return rules[max(0, last + 1 - _MOST_RULES) :][:_MOST_RULES]


def _hops(start: float, steps: float, y: float, chosen: bool, label: str) -> list[Json]:
    """An arrow for each step along the bottom row, going off one edge and on at the other."""
    way = 1 if steps > 0 else -1
    hops = []
    for step in range(min(int(abs(steps)), 5)):
        x = (start + way * step) % 5
        if not 0 <= x + way < 5:
            hops.append({"kind": "guide", "from": (x, y), "to": (x + way / 2, y), "chosen": chosen})
            hops.append(_arrow((4 - x - way / 2, y), (4 - x, y), chosen, ""))
        else:
            hops.append(_arrow((x + way / 10, y), (x + way, y), chosen, ""))
    side = _label((2 + 3.05 * way, y), chosen, label)
    return [*hops, side] if hops and label else hops


def _arrow(start: _Point, end: _Point, chosen: bool, label: str) -> Json:
    return {"kind": "arrow", "from": start, "to": end, "chosen": chosen, "label": label}


def _label(place: _Point, chosen: bool, label: str) -> Json:
    return {"kind": "label", "from": place, "chosen": chosen, "label": label}


def _row(label: str, value: object, chosen: bool = False) -> tuple[str, str, bool]:
    return label, _text(_number(value)), chosen


def _text(value: float) -> str:
    return f"{round(value, 2) + 0:g}"


def _at(sprite: object) -> str:
    return "({}, {})".format(*map(_text, _place(sprite)))


def _place(sprite: object) -> _Point:
    held = attributes(sprite)
    return _number(held["x"]), _number(held["y"])


def _number(value: object) -> float:
    found = number(value)
    if found is None:
        raise TypeError("not a number")
    return found
