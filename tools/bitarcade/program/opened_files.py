"""Which files a program opens, even by a name such as "level" + str(number) + ".txt".

A `shape` is the text of such a name, with a gap for each part that is worked out as it runs.
"""

import ast
import glob
import re
from collections.abc import Collection, Iterator, Mapping
from fnmatch import fnmatchcase
from typing import NamedTuple

from bitarcade.source.names import names_in

_GAP = "\0"
_NUMBER_GAP = "\1"
_GAPS = re.compile(f"[{_GAP}{_NUMBER_GAP}]")
_NUMBER_FIELD = re.compile(r"%[0-9]*[di]|\{\w*:[0-9]*d\}")
_NUMBERS = re.compile(f"[-0-9{_NUMBER_GAP}]+")
_FIELD = re.compile(r"%[-+ 0-9.]*[a-z]|\{[^{}]*\}")


class OpenCall(NamedTuple):
    call: ast.Call
    shape: str
    mode: str

    @property
    def may_write(self) -> bool:
        return bool(set(self.mode) - set("rbt"))

    @property
    def pattern(self) -> str:
        """The name as far as it is known, with a * for each gap. Empty if none of it is."""
        return _GAPS.sub("*", self.shape) if _GAPS.sub("", self.shape) else ""

    @property
    def is_computed(self) -> bool:
        return bool(_GAPS.search(self.shape))

    def may_open(self, other: str) -> bool:
        """Whether this could be that name or shape, going by how each starts and ends."""
        if not _GAPS.search(self.shape + other):
            return self.shape == other
        mine, theirs = _GAPS.split(self.shape), _GAPS.split(other)
        short_start, long_start = sorted((mine[0], theirs[0]), key=len)
        short_end, long_end = sorted((mine[-1], theirs[-1]), key=len)
        return long_start.startswith(short_start) and long_end.endswith(short_end)


def open_calls(tree: ast.Module) -> Iterator[OpenCall]:
    """Each call of `open`. A variable that is set only once stands for its text."""
    bound, constants = names_in([tree]).bound, {}
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name(name)], value) if bound[name] == 1:
                constants[name] = _shape(value, {})
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("open"), [file, *rest], keywords):
                modes = (_shape(mode, constants) for mode in (*rest, *(k.value for k in keywords)))
                yield OpenCall(node, _shape(file, constants), "".join(modes))


class ComputedNames:
    """Guesses which of the files beside a program its worked-out names mean."""

    def __init__(self, trees: Collection[ast.Module]) -> None:
        nodes = [node for tree in trees for node in ast.walk(tree)]
        reads = (one.call for tree in trees for one in open_calls(tree) if "w" not in one.mode)
        self.are_read = any(not isinstance(call.args[0], ast.Constant) for call in reads)
        """Whether a file is opened for reading by anything but a name in quotes."""
        self.are_imported = any(map(_imports_computed_name, nodes))
        shapes = (_shape(node, {}) for node in nodes if isinstance(node, ast.BinOp | ast.Call))
        self._shapes = {shape for shape in shapes if _GAPS.sub("", shape)}

    def surely(self, name: str) -> bool:
        """Whether the program spells out some of this name, besides its ending."""
        return any(
            _fits(name, shape) and re.search(r"[^\W_]{2}", shape.partition(".")[0])
            for shape in self._shapes
        )

    def perhaps(self, name: str) -> bool:
        return any(_fits(name, shape) for shape in self._shapes)


def _imports_computed_name(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name("__import__"), [name, *_]):
            return not isinstance(name, ast.Constant)
    return False


def _shape(node: ast.expr, constants: Mapping[str, str]) -> str:
    match node:
        case ast.Constant(str(text)):
            return text
        case ast.Name(name):
            return constants.get(name, _GAP)
        case ast.BinOp(left, ast.Add(), right):
            return _shape(left, constants) + _shape(right, constants)
        case ast.BinOp(ast.Constant(str(text)), ast.Mod()) | ast.Call(
            ast.Attribute(ast.Constant(str(text)), "format")
        ):
            return _FIELD.sub(_GAP, _NUMBER_FIELD.sub(_NUMBER_GAP, text))
    return _GAP


def _fits(name: str, shape: str) -> bool:
    """Any text can fill a gap, but only a number can fill one made by `%d` or `{:d}`."""
    if _NUMBER_GAP not in shape:
        return fnmatchcase(name, "*".join(map(glob.escape, shape.split(_GAP))))
    return _fits(name, shape.replace(_NUMBER_GAP, _GAP)) and _fits(
        _NUMBERS.sub("0", name), _NUMBERS.sub("0", shape)
    )
