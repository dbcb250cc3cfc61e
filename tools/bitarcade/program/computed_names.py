"""Guesses which files a program means by a name such as "level" + str(number) + ".txt"."""

import ast
import glob
import re
from collections.abc import Iterable
from fnmatch import fnmatchcase

_GAP = "\0"
_NUMBER_GAP = "\1"
_NUMBER_FIELD = re.compile(r"%[0-9]*[di]|\{\w*:[0-9]*d\}")
_NUMBERS = re.compile(f"[-0-9{_NUMBER_GAP}]+")
_FIELD = re.compile(r"%[-+ 0-9.]*[a-z]|\{[^{}]*\}")


class ComputedNames:
    def __init__(self, trees: Iterable[ast.Module]) -> None:
        nodes = [node for tree in trees for node in ast.walk(tree)]
        self.are_read = any(map(_reads_computed_name, nodes))
        """Whether a file is opened for reading by anything but a name in quotes."""
        self.are_imported = any(map(_imports_computed_name, nodes))
        joins = (node for node in nodes if isinstance(node, ast.BinOp | ast.Call))
        self._shapes = {shape for shape in map(_shape, joins) if shape.strip(_GAP + _NUMBER_GAP)}

    def surely(self, name: str) -> bool:
        """Whether the program spells out some of this name, besides its ending."""
        return any(
            _fits(name, shape) and re.search(r"[^\W_]{2}", shape.partition(".")[0])
            for shape in self._shapes
        )

    def perhaps(self, name: str) -> bool:
        return any(_fits(name, shape) for shape in self._shapes)


def _reads_computed_name(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name("open"), [ast.Constant(), *_]):
            return False
        case ast.Call(ast.Name("open"), [_, ast.Constant(str(mode))]):
            return "w" not in mode
        case ast.Call(ast.Name("open")):
            return True
    return False


def _imports_computed_name(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name("__import__"), [name, *_]):
            return not isinstance(name, ast.Constant)
    return False


def _shape(node: ast.expr) -> str:
    """The text that an expression makes, with a gap for each part that is not written out."""
    match node:
        case ast.Constant(str(text)):
            return text
        case ast.BinOp(left, ast.Add(), right):
            return _shape(left) + _shape(right)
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
