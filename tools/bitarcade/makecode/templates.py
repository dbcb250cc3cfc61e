"""Fills in a template from api.py, working out at build time whatever can be."""

import ast
import copy
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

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


def empty(kind: Kind) -> ast.Constant:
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
    """Each method in capitals is a function that templates can call at build time.

    It gives an expression, a list of them for several arguments, or a bool for an `if` to test.
    """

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

    def visit_Call(self, node: ast.Call) -> Any:
        name = getattr(node.func, "id", "")
        if name.isupper() and hasattr(self, name):
            return getattr(self, name)(*map(self._value, node.args))
        if name in self._arguments:  # A parameter that is named like the function that gets it.
            return call(name, *map(self.visit, node.args))
        return self.generic_visit(node)

    def visit_IfExp(self, node: ast.IfExp) -> Any:
        test = self.visit(node.test)
        if isinstance(test, bool | ast.Constant):
            return self.visit(node.body if getattr(test, "value", test) else node.orelse)
        return ast.IfExp(test, self.visit(node.body), self.visit(node.orelse))

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Compare(ast.Constant(left), [ast.Eq()], [ast.Constant(right)]):
                return ast.Constant(left == right)
            case ast.Compare(_, [ast.Eq()], [ast.Constant(None)]):
                return ast.Constant(False)  # The argument was given.
        return node

    def visit_Subscript(self, node: ast.Subscript) -> Any:
        node.slice = self.visit(node.slice)
        match node:
            case ast.Subscript(ast.Tuple(choices), ast.Constant(int(index))):
                if index >= len(choices):
                    raise BadArgument(f"cannot take {index} here.", "Use one of MakeCode's names.")
                return self.visit(choices[index])
        node.value = self.visit(node.value)
        return node

    def START(self, generator: Value) -> ast.expr:
        return expand("tasks.append([0, job])", self._program, {"job": generator})

    def SET(self, target: Value, value: Value) -> ast.expr:
        if self._alone:
            return call(SET, target.node, value.node)
        assert isinstance(target.node, ast.Subscript)
        return call("put", target.node.value, target.node.slice, value.node)

    def TURNING(self) -> bool:
        return self._program.turns_sprites

    def JOLTS(self) -> bool:
        return self._program.has_jolts

    def REPEATABLE(self, receiver: Value, value: Value) -> bool:
        """Whether `receiver` is the same object before and after `value` is worked out."""
        calls = any(marker_of(part) in (CALL, AWAIT) for part in ast.walk(value.node))
        return isinstance(receiver.node, ast.Name) and not calls

    def WITHIN(self, value: Value, least: Value, most: Value) -> bool:
        """Whether all three are whole numbers, written out and in order."""
        numbers: list[Any] = [number_in(part.node) for part in (least, value, most)]
        return all(type(number) is int for number in numbers) and numbers == sorted(numbers)

    def ASSIGNABLE(self, value: Value, most: Value) -> bool:
        """Whether a plain assignment can stand for a setter that keeps `value` from 0 to `most`."""
        return self._alone and self.WITHIN(value, Value(ast.Constant(0)), most)

    def KNOWN(self, value: Value) -> bool:
        return isinstance(value.node, ast.Constant) and type(value.node.value) is int

    def WHOLE(self, value: Value) -> ast.expr:
        whole = not self._program.has_fractions or type(number_in(value.node)) is int
        return value.node if whole else call("int", value.node)

    def TEXT(self, value: Value) -> ast.expr:
        if value.kind == "text":
            return value.node
        return self._as_text(value, "text") if value.kind == "number" else call("text", value.node)

    def LABEL(self, name: Value, colon: Value) -> ast.expr:
        match name.node, colon.node:
            case ast.Constant(str(words)), ast.Constant(str(end)):
                return ast.Constant(words and words + end)
        return call("label", name.node, colon.node)

    def NUMBER_TEXT(self, value: Value) -> ast.expr:
        return self._as_text(value, "number_text")

    def _as_text(self, number: Value, careful: str) -> ast.expr:
        if type(known := number_in(number.node)) is int:
            return ast.Constant(str(known))
        return call(careful if self._program.has_floats else "str", number.node)

    def MISSING(self, items: Value) -> list[ast.expr]:
        """A last argument for what lies past the end. None is the default, so it is left out."""
        value = empty(item_of(items.kind))
        return [] if value.value is None else [value]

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

    def TUNE(self, notes: Value) -> list[ast.expr]:
        """A reader and its notes. A tune from the melody editor is turned into Hz now."""
        if isinstance(notes.node, ast.Constant) and isinstance(notes.node.value, str):
            pitches = [(ENUMS["Note"] | {"-": "0"}).get(n, "") for n in notes.node.value.split()]
            if all(pitches):
                return [ours("read_beats"), _tuple(map(int, pitches))]
        return [ours("read_notes"), notes.node]

    def SOUND(self, sound: Value) -> ast.expr:
        """A sound is a tuple of a generator function and its arguments."""
        match sound.node:
            case ast.Tuple([function, *arguments]):
                return ast.Call(function, arguments, [])
        return call("play", sound.node)

    def ICON(self, number: Value) -> ast.expr:
        return _picture(pictures.ICONS, number.node)

    def ARROW(self, number: Value) -> ast.expr:
        return _picture(pictures.ARROWS, number.node)

    def BITS_AND_COLUMNS(self, leds: Value) -> list[ast.expr]:
        return [*map(ast.Constant, _leds(leds.node))]

    def SCREEN(self, leds: Value) -> ast.expr:
        return ast.Constant(_leds(leds.node)[0] & _SCREEN_BITS)


def _tuple(numbers: Iterable[int]) -> ast.expr:
    return ast.Tuple([*map(ast.Constant, numbers)], ast.Load())


def _picture(names: list[str], number: ast.expr) -> ast.expr:
    table = pictures.bits_of(names)
    if type(known := number_in(number)) is int:
        return ast.Constant(table[known] if 0 <= known < len(table) else 0)
    return call("item", _tuple(table), number, ast.Constant(0))


def _leds(node: ast.expr) -> tuple[int, int]:
    advice = "Write five rows of # and . between triple quotes."
    if not isinstance(node, ast.Constant) or not isinstance(node.value, str):
        raise BadArgument("needs its picture written out, as in MakeCode.", advice)
    try:
        return pictures.read_leds(node.value)
    except ValueError as error:
        raise BadArgument(f"cannot use this picture: {error}.", advice) from None
