"""Turns one call of a decision function into a card that the page shows.

Every number on a card is one that the game itself worked out: nothing here plays by the rules.
A card has `rows` of (label, value, chosen), the `rules` as (code, fired), a `verdict`, and
`marks` to draw on the world, and may have a `table`. A `past` one is about something that has
since moved on.
"""

from collections.abc import Iterator, Mapping
from types import FrameType, ModuleType

from bitarcade.frontends.classroom.inspecting.drawings import Drawing
from bitarcade.frontends.classroom.inspecting.rules import Function
from bitarcade.frontends.classroom.inspecting.variables import attributes, number, position, short
from bitarcade.frontends.classroom.messages import Json

_MOST_ROWS = 6
_MOST_RULES = 12
_MOST_DRAWINGS = 12


class Decision:
    """A call of a decision function, from its start."""

    def __init__(self, frame: FrameType, function: Function, meanings: list[str]) -> None:
        self.ran: set[int] = set()
        """The function's lines that have run."""
        self.line = 0
        """The last of them to start."""
        self.drawings: list[Drawing] = []
        self.table: Json | None = None
        self._frame, self._function, self._meanings = frame, function, meanings
        self._inputs = {name: short(value) for name, value in _arguments(frame)}
        # The first sprite that it or its caller was given tells two paddles' cards apart.
        given = (value for one in (frame, frame.f_back) if one for _, value in _arguments(one))
        self._sprite = next(filter(position, given), None)

    def card(self, result: object, names: Mapping[int, str]) -> Json:
        """`names` are the game's names for its objects, by `id`."""
        marks: list[Json] = []
        rows, move = {}, number(result)
        for drawn, row, choice in self.drawings[:_MOST_DRAWINGS]:
            chosen = choice is None or choice is result or (type(choice) is int and choice == move)
            if row not in rows:
                marks += [{**mark, "chosen": chosen} for mark in drawn]
            if row:
                rows[row] = chosen
        rows = rows or dict.fromkeys(self._variables().items(), False)
        rules = (
            self._function.rules(self.ran, self._frame.f_lineno) if self._function.tested else []
        )
        last_fired = max((place for place, (_, fired) in enumerate(rules) if fired), default=0)
        name, sprite = self._function.node.name, names.get(id(self._sprite))
        return {
            "function": name,
            "title": f"{name}() for {sprite}" if self._sprite and sprite else f"{name}()",
            "rows": [(*row, chosen) for row, chosen in rows.items()][:_MOST_ROWS],
            "rules": rules[max(0, last_fired + 1 - _MOST_RULES) :][:_MOST_RULES],
            "verdict": self._verdict(result, rules),
            "marks": marks,
            "table": self.table,
            "rowsUnder": int(any(type(one.choice) is int for one in self.drawings)),
        }

    def _variables(self) -> dict[str, str]:
        """Its inputs as they were given, then the globals that it tests, then its locals."""
        frame = self._frame
        tested = {
            name: one for name, one in frame.f_globals.items() if name in self._function.tested
        }
        values = {**tested, **frame.f_locals}.items()
        rest = {name: short(one) for name, one in values if _is_data(one)}
        shown = self._inputs | rest | self._inputs
        if self.table:
            shown.pop(self.table["name"], None)
        return shown

    def _verdict(self, result: object, rules: list[tuple[str, bool]]) -> str:
        if self._meanings and (value := number(result)) is not None:
            below, zero, above = self._meanings
            return f"Returns {short(result)}: {below if value < 0 else above if value else zero}"
        if self._function.returns_value:
            return f"Returns {short(result)}"
        if done := [code.partition(": ")[2] for code, fired in rules if fired and ": " in code]:
            return f"Does {done[-1]}"
        held = attributes(self._sprite)
        velocity = [f"{name} = {short(held[name])}" for name in ("vx", "vy") if name in held]
        return ", ".join(velocity) or "Returns nothing"


def _arguments(frame: FrameType) -> Iterator[tuple[str, object]]:
    code = frame.f_code
    for name in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]:
        yield name, frame.f_locals.get(name)


def _is_data(value: object) -> bool:
    is_hardware = type(value).__module__.startswith("bitarcade.")
    return not (callable(value) or isinstance(value, ModuleType) or is_hardware)
