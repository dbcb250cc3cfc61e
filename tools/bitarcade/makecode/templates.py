"""Fills in a template from api.py, working out at build time whatever can be."""

import ast
import copy
from collections.abc import Mapping
from typing import NamedTuple

from bitarcade.makecode import pictures
from bitarcade.makecode.enums import ENUMS
from bitarcade.makecode.inference import Kind, ProgramInfo, item_of
from bitarcade.makecode.linking import homes
from bitarcade.makecode.markers import AWAIT, CALL, SET, call, marker_of, number_in, ours

_SCREEN_BITS = (1 << 25) - 1
_BEAT_MS = 500
_CHANGES_TEMPO = {
    "music.set_tempo",
    "music.change_tempo_by",
    "music.play_melody",
    "music.string_playable",
}


class Value(NamedTuple):
    """An expression that is already translated, and the kind that it had."""

    node: ast.expr
    kind: Kind = None


class BadArgument(Exception):
    """An argument cannot be used. Holds what is wrong, and what to try."""


def empty(kind: Kind) -> ast.expr:
    """What stands for MakeCode's `undefined` among values of this kind."""
    values: dict[Kind, int | str] = {"number": 0, "text": "", "bool": False}
    return ast.Constant(values.get(kind))


def expand(
    template: str, program: ProgramInfo, arguments: Mapping[str, Value], *, alone: bool = False
) -> ast.expr:
    """`alone` says that the result will be a statement of its own."""
    tree = ast.parse(template, mode="eval").body
    node: ast.expr = _Expander(program, arguments, alone).visit(tree)
    return node


class _Expander(ast.NodeTransformer):
    """Each method in capitals is a function that templates can call at build time."""

    def __init__(self, program: ProgramInfo, arguments: Mapping[str, Value], alone: bool) -> None:
        self._alone = alone
        self._program = program
        self._arguments = arguments
        self._used: set[str] = set()

    def _value(self, node: ast.expr) -> Value:
        if isinstance(node, ast.Name) and node.id in self._arguments:
            return self._arguments[node.id]
        return Value(self.visit(node))

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id not in self._arguments:
            home = homes().get(node.id)
            return ast.Constant(home) if isinstance(home, int) else ours(node.id)
        value = self._arguments[node.id].node
        again = node.id in self._used
        self._used.add(node.id)
        return copy.deepcopy(value) if again else value

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = getattr(node.func, "id", "")
        if name.isupper() and hasattr(self, name):
            result: ast.expr = getattr(self, name)(*map(self._value, node.args))
            return result
        if name in self._arguments:  # A parameter that is named like the function that gets it.
            return call(name, *map(self.visit, node.args))
        self.generic_visit(node)
        if name in ("item", "put", "pop", "remove_at"):
            match node.args[-1]:
                case ast.Constant(None) if len(node.args) > {"pop": 1, "put": 3}.get(name, 2):
                    node.args.pop()  # It is the default.
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        test = self.visit(node.test)
        if isinstance(test, ast.Constant):
            chosen: ast.expr = self.visit(node.body if test.value else node.orelse)
            return chosen
        return ast.IfExp(test, self.visit(node.body), self.visit(node.orelse))

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        self.generic_visit(node)
        known = [part.value for part in node.values if isinstance(part, ast.Constant)]
        if len(known) < len(node.values):
            return node
        return ast.Constant(all(known) if isinstance(node.op, ast.And) else any(known))

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Compare(ast.Constant(left), [ast.Eq()], [ast.Constant(right)]):
                return ast.Constant(left == right)
            case ast.Compare(_, [ast.Eq()], [ast.Constant(None)]):
                return ast.Constant(False)  # The argument was given.
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        node.slice = self.visit(node.slice)
        match node:
            case ast.Subscript(ast.Tuple(choices), ast.Constant(int(index))):
                if index >= len(choices):
                    raise BadArgument(f"cannot take {index} here.", "Use one of MakeCode's names.")
                chosen: ast.expr = self.visit(choices[index])
                return chosen
        node.value = self.visit(node.value)
        return node

    def START(self, generator: Value) -> ast.expr:
        return expand("tasks.append([0, job])", self._program, {"job": generator})

    def SET(self, target: Value, value: Value) -> ast.expr:
        if self._alone:
            return call(SET, target.node, value.node)
        assert isinstance(target.node, ast.Subscript)
        return call("put", target.node.value, target.node.slice, value.node)

    def ALONE(self) -> ast.expr:
        return ast.Constant(self._alone)

    def TURNING(self) -> ast.expr:
        return ast.Constant(self._program.turns_sprites)

    def JOLTS(self) -> ast.expr:
        return ast.Constant(self._program.has_jolts)

    def NAMED(self, value: Value) -> ast.expr:
        return ast.Constant(isinstance(value.node, ast.Name))

    def STILL(self, value: Value) -> ast.expr:
        """Whether working the value out leaves everything else as it was."""
        return ast.Constant(
            not any(marker_of(part) in (CALL, AWAIT) for part in ast.walk(value.node))
        )

    def WITHIN(self, value: Value, most: Value) -> ast.expr:
        number = number_in(value.node)
        return ast.Constant(type(number) is int and 0 <= number <= (number_in(most.node) or 0))

    def SMALL(self, value: Value) -> ast.expr:
        """Whether this is sure to be a whole number of 32 bits."""
        number = number_in(value.node)
        return ast.Constant(type(number) is int and -(2**31) <= number < 2**31)

    def KNOWN(self, value: Value) -> ast.expr:
        return ast.Constant(isinstance(value.node, ast.Constant) and type(value.node.value) is int)

    def ORDERED(self, low: Value, high: Value) -> ast.expr:
        first, last = number_in(low.node), number_in(high.node)
        return ast.Constant(type(first) is int and type(last) is int and first <= last)

    def WHOLE(self, value: Value) -> ast.expr:
        whole = not self._program.has_fractions or type(number_in(value.node)) is int
        return value.node if whole else call("int", value.node)

    def TEXT(self, value: Value) -> ast.expr:
        if value.kind == "text":
            return value.node
        return self._as_text(value, "text") if value.kind == "number" else call("text", value.node)

    def NUMBER_TEXT(self, value: Value) -> ast.expr:
        return self._as_text(value, "number_text")

    def _as_text(self, number: Value, careful: str) -> ast.expr:
        if type(known := number_in(number.node)) is int:
            return ast.Constant(str(known))
        return call(careful if self._program.has_fractions else "str", number.node)

    def MISSING(self, items: Value) -> ast.expr:
        return empty(item_of(items.kind))

    def _parameters(self, function: Value) -> ast.arguments | None:
        found = self._program.functions.get(getattr(function.node, "id", ""), function.node)
        return found.args if isinstance(found, ast.FunctionDef | ast.Lambda) else None

    def ARITY(self, function: Value) -> ast.expr:
        takes = self._parameters(function)
        return ast.Constant(len(takes.args) if takes else 1)

    def GIVEN(self, handler: Value, count: Value) -> ast.expr:
        """A handler that can be called with `count` values. In MakeCode it may leave some out."""
        takes, given = self._parameters(handler), number_in(count.node) or 0
        if takes and len(takes.args) - len(takes.defaults) > given:
            raise BadArgument(
                f"gives its handler only {'one value' if given == 1 else 'two values'}.",
                "Take the other names out of the handler's brackets.",
            )
        while takes and len(takes.args) < given and not takes.vararg:
            takes.args.append(ast.arg(f"_unused{len(takes.args)}"))
            takes.defaults.append(ast.Constant(None))
        return handler.node

    def LED(self, use: Value) -> ast.expr:
        if self._program.has_sprites:
            return ast.BoolOp(ast.Or(), [call("catch_up"), use.node])
        return use.node

    def BEAT(self, fraction: Value) -> ast.expr:
        part = number_in(fraction.node)
        if type(part) is int and part > 0 and _CHANGES_TEMPO.isdisjoint(self._program.calls):
            return ast.Constant(_BEAT_MS // part if part < 32 else _BEAT_MS * part // 16)
        return call("beat", fraction.node)

    def READER(self, notes: Value) -> ast.expr:
        return ours("read_notes" if _pitches(notes.node) is None else "read_beats")

    def PITCHES(self, notes: Value) -> ast.expr:
        pitches = _pitches(notes.node)
        return (
            notes.node if pitches is None else ast.Tuple([*map(ast.Constant, pitches)], ast.Load())
        )

    def SOUND(self, sound: Value) -> ast.expr:
        """A sound is a tuple of a generator function and its arguments."""
        match sound.node:
            case ast.Tuple([function, *arguments]):
                return ast.Call(function, arguments, [])
        return call("play", sound.node)

    def ICON(self, number: Value) -> ast.expr:
        return _picture(pictures.bits_of(pictures.ICONS), number.node)

    def ARROW(self, number: Value) -> ast.expr:
        return _picture(pictures.bits_of(pictures.ARROWS), number.node)

    def BITS(self, leds: Value) -> ast.expr:
        return ast.Constant(_leds(leds.node)[0])

    def COLUMNS(self, leds: Value) -> ast.expr:
        return ast.Constant(_leds(leds.node)[1])

    def SCREEN(self, leds: Value) -> ast.expr:
        return ast.Constant(_leds(leds.node)[0] & _SCREEN_BITS)


def _pitches(node: ast.expr) -> list[int] | None:
    """The Hz of each note, if this is a tune as the melody editor writes one."""
    if not isinstance(node, ast.Constant) or not isinstance(node.value, str):
        return None
    pitches = [(ENUMS["Note"] | {"-": "0"}).get(note, "") for note in node.value.split()]
    return [*map(int, pitches)] if all(pitches) else None


def _picture(table: tuple[int, ...], number: ast.expr) -> ast.expr:
    if type(known := number_in(number)) is int:
        return ast.Constant(table[known] if 0 <= known < len(table) else 0)
    everything = ast.Tuple([ast.Constant(bits) for bits in table], ast.Load())
    return call("item", everything, number, ast.Constant(0))


def _leds(node: ast.expr) -> tuple[int, int]:
    advice = "Write five rows of # and . between triple quotes."
    if not isinstance(node, ast.Constant) or not isinstance(node.value, str):
        raise BadArgument("needs its picture written out, as in MakeCode.", advice)
    try:
        return pictures.read_leds(node.value)
    except ValueError as error:
        raise BadArgument(f"cannot use this picture: {error}.", advice) from None
