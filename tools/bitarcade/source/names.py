"""What a piece of code binds, reads and imports, whatever the scope."""

import ast
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

_BY_TEXT = frozenset("delattr getattr hasattr setattr".split())
_DYNAMIC = _BY_TEXT | {"__import__", "dir", "eval", "exec", "globals", "help", "locals"}
_HOOKS = frozenset("__dict__ __getattr__ __main__ __name__ __setattr__ modules".split())
_LEAVES = {ast.Name, ast.Constant, ast.alias}
_NAMELESS = {
    ast.Assign,
    ast.BinOp,
    ast.BoolOp,
    ast.Expr,
    ast.If,
    ast.Return,
    ast.Subscript,
    ast.Tuple,
}
"""The commonest nodes that `_note` would try every case on, for nothing."""


@dataclass
class Names:
    bound: Counter[str] = field(default_factory=Counter)
    read: Counter[str] = field(default_factory=Counter)
    plain_calls: Counter[str] = field(default_factory=Counter)
    calls: set[str] = field(default_factory=set)
    functions: set[str] = field(default_factory=set)
    """Those defined at the top level."""
    attributes: set[str] = field(default_factory=set)
    assigned_attributes: set[str] = field(default_factory=set)
    keywords: set[str] = field(default_factory=set)
    strings: set[str] = field(default_factory=set)
    imports: list[ast.Import | ast.ImportFrom] = field(default_factory=list)
    asks_identity: bool = False
    """Whether it may tell two equal values apart, with `is` or `id`."""

    @property
    def dynamic(self) -> bool:
        """Whether the code may look up names that it works out as it runs."""
        # `dir` is as likely to be a direction, and getattr(x, "size") names what it wants.
        used = (name for name in _DYNAMIC if self.read[name] > self.plain_calls[name])
        if any(not self.bound[name] or name in self.calls - self.functions for name in used):
            return True
        sources = (name for statement in self.imports for name in imported_modules(statement))
        return not _HOOKS.isdisjoint({*self.attributes, *self.bound, *sources})

    def words(self) -> set[str]:
        """The identifiers inside strings, where a namedtuple's fields are."""
        return {word for text in self.strings for word in re.findall(r"\w+", text)}

    def everything(self) -> set[str]:
        imported = (alias.name for statement in self.imports for alias in statement.names)
        return {*self.bound, *self.read, *self.attributes, *self.keywords, *imported}


def names_in(nodes: Iterable[ast.AST]) -> Names:
    names = Names()
    stack = list(nodes)
    while stack:
        node = stack.pop()
        if type(node) not in _NAMELESS:
            _note(node, names)
        stack.extend(children(node))
    return names


def _note(node: ast.AST, names: Names) -> None:
    match node:
        case ast.Name(id=name, ctx=context):
            (names.read if isinstance(context, ast.Load) else names.bound)[name] += 1
        case ast.Constant(value=str(text)):
            names.strings.add(text)
        case ast.Attribute(attr=name, ctx=context):
            names.attributes.add(name)
            if not isinstance(context, ast.Load):
                names.assigned_attributes.add(name)
        case ast.Call(func=ast.Name(id=name), args=[_, ast.Constant(), *_]) if name in _BY_TEXT:
            names.plain_calls[name] += 1
        case ast.Call(func=ast.Name(id=name)):
            names.calls.add(name)
            names.asks_identity |= name == "id"
        case ast.Compare(ops=[ast.Is() | ast.IsNot(), *_], comparators=[other, *_]):
            names.asks_identity |= getattr(other, "value", "") not in (None, True, False)
        case ast.Module(body=body):
            names.functions.update(s.name for s in body if isinstance(s, ast.FunctionDef))
        case ast.arg(arg=name):
            names.bound[name] += 1
        case ast.keyword(arg=str(name)):
            names.keywords.add(name)
        case ast.Import() | ast.ImportFrom():
            names.imports.append(node)
            names.bound.update(bound_name(alias) for alias in node.names)
        case ast.AugAssign(target=ast.Name(id=name)):
            names.read[name] += 1
        case ast.Delete():
            names.read.update(n.id for n in ast.walk(node) if isinstance(n, ast.Name))
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            names.bound[name] += 1
        case ast.ExceptHandler(name=str(name)):
            names.bound[name] += 1


def children(node: ast.AST) -> list[ast.AST]:
    """`ast.iter_child_nodes`, but quicker, and without operators and contexts."""
    found: list[ast.AST] = []
    if type(node) in _LEAVES:
        return found
    for name in node._fields:
        value = getattr(node, name, None)
        if type(value) is list:
            for item in value:
                if isinstance(item, ast.AST):
                    found.append(item)
        elif isinstance(value, ast.AST) and value._fields:
            found.append(value)
    return found


def walk(*roots: ast.AST) -> list[ast.AST]:
    """`ast.walk`, in the same order, but by `children`."""
    nodes = list(roots)
    for node in nodes:
        nodes += children(node)
    return nodes


def bound_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def imported_modules(statement: ast.Import | ast.ImportFrom) -> list[str]:
    if isinstance(statement, ast.Import):
        return [alias.name for alias in statement.names]
    return ["." * statement.level + (statement.module or "")]


def imported_by(trees: Iterable[ast.Module]) -> set[str]:
    return {name for statement in imports_in(trees) for name in imported_modules(statement)}


def imports_in(trees: Iterable[ast.Module]) -> list[ast.Import | ast.ImportFrom]:
    """Quicker than `names_in`, as it visits no expressions."""
    nodes: list[ast.AST] = list(trees)
    for node in nodes:
        if isinstance(node, ast.If) and getattr(node.test, "id", "") == "TYPE_CHECKING":
            nodes += node.orelse  # Only a type checker reads the rest.
            continue
        for part in ("body", "orelse", "handlers", "finalbody", "cases"):
            nodes += getattr(node, part, ())
    return [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]


def is_main_guard(test: ast.expr) -> bool:
    match test:
        case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
            return True
    return False
