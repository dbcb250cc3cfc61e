"""Reduces ty's types to simple kinds, such as "str", and says when they are reliable."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from bitarcade.source.names import Names, bound_name, names_in

NUMBERS = frozenset({"int", "float", "number"})
WORDS = {
    "str": "text",
    "int": "a number",
    "float": "a float",
    "number": "a number",
    "None": "None",
    "list": "a list",
    "tuple": "a tuple",
    "dict": "a dictionary",
    "set": "a set",
    "bytes": "bytes",
    "function": "a function",
    "Image": "an Image",
}
"""Each known kind, as a message words it. Any other is named by its class, or is 'Unknown'."""

_SAME = {"bool": "int", "float*": "float", "float": "number", "LiteralString": "str"}
_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"')
_BRACKETS = re.compile(r"\[[^][()]*\]|\([^][()]*\)")
_GIVE_AN_ITEM = frozenset("abs choice get max min next pop popitem setdefault sum".split())


def kinds_of(written: str) -> set[str]:
    """{'str', 'int', 'None'} for `Literal["a", 3] | None`."""
    text = _QUOTED.sub("'", written)
    if text.startswith(("def ", "bound method ", "Overload[")):
        return {"function"}
    text = re.sub(r"Literal\[([^]]*)\]", lambda found: found[1].replace(",", " |"), text)
    text = re.sub(r"\((def|bound method) ", "function(", text)
    while _BRACKETS.search(text):
        text = _BRACKETS.sub("", text)
    kinds = set()
    for part in text.split(" | "):
        part = part.partition(" & ")[0].strip()
        part = "int" if re.fullmatch(r"-?\d+|True|False", part) else part
        kinds.add({"'": "str", "b'": "bytes", **_SAME}.get(part, part or "Unknown"))
    return kinds


class TypeConfidence:
    """ty supposes that a list keeps to one type, and that nobody else sets an attribute.

    Working programs break both rules, so a type is only certain if it rests on neither.
    """

    def __init__(self, trees: Iterable[ast.Module]) -> None:
        trees = list(trees)
        self.names: Names = names_in(trees)
        self._values: dict[str, list[ast.expr | None]] = defaultdict(list)
        """All that a variable of each name is given, in any scope. None is for the unknown."""
        self._attributes: dict[str, list[ast.expr | None]] = defaultdict(list)
        self.set_from_outside: set[str] = set()
        """`lives`, if the program says `hud.lives = 3` of a module called hud."""
        imports = (s for s in self.names.imports if isinstance(s, ast.Import))
        modules = {bound_name(alias) for statement in imports for alias in statement.names}
        given: dict[ast.AST, ast.expr] = {}
        for node in (node for tree in trees for node in ast.walk(tree)):
            match node:
                case ast.Assign(targets, value):
                    given |= dict.fromkeys(targets, value)
                case ast.AugAssign(target, _, value) | ast.AnnAssign(
                    target, _, ast.expr() as value
                ):
                    given[target] = value
                case ast.For(target, ast.Call(ast.Name("range")) | ast.Constant() as value):
                    given[target] = value
                case ast.Tuple(parts) if isinstance(whole := given.get(node), ast.Tuple):
                    given |= dict(zip(parts, whole.elts, strict=False))
                case ast.Name(name, ast.Store()):
                    self._values[name].append(given.get(node))
                case ast.Attribute(owner, name, ast.Store()):
                    self._attributes[name].append(given.get(node))
                    if getattr(owner, "id", "") in modules:
                        self.set_from_outside.add(name)
        self._results: dict[str, list[ast.expr]] = {}

    def add_evidence(self, evidence: Mapping[ast.AST, list[ast.expr]]) -> None:
        """Some parameters and results were given types, which came from these expressions."""
        for node, expressions in evidence.items():
            if isinstance(node, ast.arg):
                self._values[node.arg] += expressions
            elif isinstance(node, ast.FunctionDef):
                self._results[node.name] = expressions

    def is_reused(self, node: ast.AST) -> bool:
        """Whether a name is not only a function's, as after `temperature = temperature()`."""
        match node:
            case ast.Name(name):
                values = self._values.get(name, [])
            case ast.Attribute(attr=name):
                values = self._attributes.get(name, [])
            case _:
                return False
        return any(isinstance(v, ast.Call) or _literal_type(v) is type(None) for v in values)

    def is_converted(self, node: ast.AST) -> bool:
        """Whether it is made a number, as by `guess = int(guess)`."""
        name = getattr(node, "id", "")
        values = (ast.unparse(value) for value in self._values.get(name, ()) if value)
        return not {f"int({name})", f"float({name})"}.isdisjoint(values)

    def source_of(self, node: ast.AST) -> ast.AST:
        """`accelerometer.get_x` for the x of `x = accelerometer.get_x`. Otherwise, the node."""
        values = self._values.get(getattr(node, "id", ""), ())
        members = [value for value in values if isinstance(value, ast.Attribute)]
        return members[0] if len(set(map(ast.unparse, members))) == 1 else node

    def is_certain(self, expression: ast.expr) -> bool:
        if self.names.dynamic:
            return False
        pending: list[ast.expr | None] = [expression]
        seen = set()
        while pending:
            node = pending.pop()
            if node in seen:
                continue
            seen.add(node)
            match node:
                case None | ast.Subscript() | ast.Starred():
                    return False
                case ast.Name(name):
                    if name in self.set_from_outside:
                        return False
                    pending += self._values.get(name, ())
                case ast.Attribute(owner, name):
                    values = [*self._attributes.get(name, ()), *self._values.get(name, ())]
                    if len({_literal_type(value) for value in values}) > 1:
                        return False
                    if any(_literal_type(value) is None for value in values):
                        return False
                    pending.append(owner)
                case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
                    if name in _GIVE_AN_ITEM:
                        return False
                    pending += [node.func, *self._results.get(name, ())]
                case ast.BinOp(left, _, right) | ast.IfExp(_, left, right):
                    pending += [left, right]
                case ast.UnaryOp(_, operand) | ast.NamedExpr(_, operand):
                    pending.append(operand)
                case ast.BoolOp(_, operands):
                    pending += operands
        return True


def _literal_type(value: ast.expr | None) -> object:
    """The type of a literal, or None for any other expression."""
    match value:
        case ast.Constant(constant):
            return type(constant)
        case ast.List() | ast.Dict() | ast.Tuple():
            return type(value)
    return None
