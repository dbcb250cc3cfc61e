"""Infers the type (`Kind`) of each name in a MakeCode program, and lists what it defines.

MakeCode is typed, so a name keeps to one kind. Scopes are ignored: a name that is used for two
kinds has none, and gets the translation that suits any.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator

from bitarcade.makecode import catalog
from bitarcade.makecode.catalog import CONSTANTS, FUNCTIONS, METHODS, Entry, dotted, plain
from bitarcade.makecode.markers import number_in
from bitarcade.source.names import names_in

Kind = str | None
"""A key of METHODS, 'list:' and the item's kind, 'own' for its classes, 'extension', or None."""

_ANNOTATIONS = {
    **dict.fromkeys(("number", "int", "float"), "number"),
    **dict.fromkeys(("str", "string"), "text"),
    **dict.fromkeys(("bool", "boolean"), "bool"),
    **dict.fromkeys(("List", "list"), "list"),
    "game.LedSprite": "sprite",
    "Image": "image",
}
_LITERALS = {bool: "bool", int: "number", float: "number", str: "text"}
_OBJECTS = {"soundExpression": "sound", "servos": "servo"}
_RECEIVED: dict[str, tuple[str, ...]] = {  # The kinds that each of these gives to its handler.
    "radio.on_received_number": ("number",),
    "radio.on_received_value": ("text", "number"),
    "radio.on_received_string": ("text",),
}
_JOLTS = {"Gesture.THREE_G", "Gesture.SIX_G", "Gesture.EIGHT_G"}
_COUNTS = ("len", "int", "float", "abs", "min", "max", "ord", "sum", "pow")
_ADDERS = ("append", "push", "unshift", "insert", "insertat")
_PASSES = 4


def base(kind: Kind) -> str:
    return (kind or "").partition(":")[0]


def item_of(kind: Kind) -> Kind:
    return kind if kind == "text" else (kind or "").partition(":")[2] or None


class ProgramInfo:
    def __init__(self, tree: ast.Module) -> None:
        self.names = names_in([tree])
        nodes = list(ast.walk(tree))
        self.functions = {n.name: n for n in nodes if isinstance(n, ast.FunctionDef)}
        self.classes = {n.name: n for n in nodes if isinstance(n, ast.ClassDef)}
        self.attributes = self.names.assigned_attributes.union(
            *(_members(node) for node in self.classes.values())
        )
        """The methods and fields of the program's own classes."""
        self.shared = {
            n for s in nodes if isinstance(s, ast.Global | ast.Nonlocal) for n in s.names
        }
        """Variables that a function assigns to, so that any call or pause may change them."""
        self.receivers = {n.value for n in nodes if isinstance(n, ast.Attribute | ast.Subscript)}
        """The expressions that have a dot or a subscript after them."""
        self._kinds: dict[str, Kind] = {}
        self._ambiguous: set[str] = set()
        for _ in range(_PASSES):
            seen = defaultdict(set)
            for node in nodes:
                for name, kind in self._evidence(node):
                    seen[name].add(kind)
            self._kinds = {name: _unify(kinds) for name, kinds in seen.items()}
            self._ambiguous = {name for name, kinds in seen.items() if None in kinds}
        entries = [self.function(n.func) for n in nodes if isinstance(n, ast.Call)]
        self.calls = {entry.name for entry in entries if entry}
        self.has_sprites = any(entry and entry.kind == "sprite" for entry in entries)
        self.turns_sprites = any(map(_may_turn, nodes))
        self.has_fractions = (
            any(map(_makes_fractions, nodes))
            or any(entry and entry.kind == "fraction" for entry in entries)
            or any("number" in _RECEIVED.get(name, ()) for name in self.calls)
        )
        self.has_floats = self.has_fractions or any(map(self._makes_nan, nodes))
        constants = (self.constant(n) for n in nodes if isinstance(n, ast.Attribute))
        self.has_jolts = any(constant and constant.name in _JOLTS for constant in constants)

    def function(self, node: ast.expr) -> Entry | None:
        """The MakeCode function that this names, unless the program has its own of that name."""
        name = dotted(node)
        owner = name.partition(".")[0]
        if owner in self.functions or owner in self.classes:
            return None
        if owner == name and self.names.bound[name] and self._kinds.get(name) is None:
            return None  # A variable that may hold a function.
        return FUNCTIONS.get(plain(name))

    def constant(self, node: ast.expr) -> Entry | None:
        name = dotted(node)
        return None if name.partition(".")[0] in self.classes else CONSTANTS.get(plain(name))

    def is_foreign(self, node: ast.expr) -> bool:
        """Whether this is a dotted name that starts with nothing of the program's."""
        owner, dot, _ = dotted(node).partition(".")
        if not dot or owner in catalog.BUILTINS or self.constant(getattr(node, "value", node)):
            return False
        return not self.names.bound[owner]

    def method(self, call: ast.Call) -> Entry | None:
        """The MakeCode method that a call of the form `value.name(...)` means."""
        assert isinstance(call.func, ast.Attribute)
        kind, name = base(self.kind(call.func.value)), plain(call.func.attr)
        if call.args and dotted(call.args[0]).startswith("LedSpriteProperty."):
            kind = kind or "sprite"
        # In another function, the same name may hold a kind that we could not work out.
        if name in METHODS.get(kind, ()) or (kind and _key(call.func.value) not in self._ambiguous):
            return METHODS.get(kind, {}).get(name)
        if call.func.attr in self.attributes:
            return None
        if name == "find" and call.args and self.kind(call.args[0]) == "text":
            return METHODS["text"][name]
        return next((table[name] for table in METHODS.values() if name in table), None)

    def kind(self, node: ast.expr | None) -> Kind:
        match node:
            case ast.Constant(value=value):
                return _LITERALS.get(type(value))
            case ast.Name(id=name):
                return "own" if name == "self" or name in self.classes else self._kinds.get(name)
            case ast.Attribute() if constant := self.constant(node):
                owner = constant.name.partition(".")[0]
                return "number" if constant.template.isdigit() else _OBJECTS.get(owner)
            case ast.Attribute(attr=name):
                return "number" if name == "length" else self._kinds.get(f".{name}")
            case ast.List(elts=items):
                return _list_of(_unify({self.kind(item) for item in items}))
            case ast.Dict():
                return "dictionary"
            case ast.Subscript(value, index):
                whole = self.kind(value)
                return whole if isinstance(index, ast.Slice) else item_of(whole)
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                return "bool"
            case ast.BinOp(left, ast.Add(), right):
                kinds = {self.kind(left), self.kind(right)}
                return "text" if "text" in kinds else None if None in kinds else _unify(kinds)
            case ast.BinOp(left, ast.Mod() | ast.Mult()):
                first = self.kind(left)
                return first if base(first) in ("text", "list") else "number"
            case ast.BinOp() | ast.UnaryOp():
                return "number"
            case ast.BoolOp(values=values):
                return _unify({self.kind(value) for value in values})
            case ast.IfExp(_, yes, no):
                return _unify({self.kind(yes), self.kind(no)})
            case ast.Call():
                return self._result(node)
        return None

    def _makes_nan(self, node: ast.AST) -> bool:
        """From whole numbers and text alone."""
        match node:
            case ast.BinOp(_, ast.Mod(), divisor) | ast.AugAssign(_, ast.Mod(), divisor):
                return not number_in(divisor)
            case ast.Call(ast.Name("int"), [value]):
                return self.kind(value) != "number"
            case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
                return plain(name) in ("parseint", "charcodeat")
        return False

    def _result(self, call: ast.Call) -> Kind:
        if self.is_foreign(call.func) and dotted(call.func).split(".")[0] not in catalog.NAMESPACES:
            return "extension"
        entry, receiver = self.function(call.func), None
        if not entry and isinstance(call.func, ast.Attribute):
            entry, receiver = self.method(call), self.kind(call.func.value)
        if entry:
            special = {"fraction": "number", "same": receiver, "item": item_of(receiver)}
            return special.get(entry.kind or "", entry.kind)
        name = getattr(call.func, "attr", None) or dotted(call.func)
        if name in self.functions:
            return self._kinds.get(f"{name}()")
        others = {"range": "list:number", "chr": "text", "bool": "bool"}
        return "own" if name in self.classes else "number" if name in _COUNTS else others.get(name)

    def _evidence(self, node: ast.AST) -> Iterator[tuple[str, Kind]]:
        match node:
            case ast.Assign(targets, value):
                for target in targets:
                    if isinstance(target, ast.Subscript):
                        if base(self.kind(target.value)) == "list":
                            yield _key(target.value), _list_of(self.kind(value))
                    else:
                        yield _key(target), self.kind(value)
            case ast.AnnAssign(target, annotation, value):
                yield _key(target), self._annotated(annotation) or self.kind(value)
            case ast.arg(name, annotation):
                yield name, self._annotated(annotation)
            case ast.For(target, items):
                yield _key(target), item_of(self.kind(items))
            case ast.FunctionDef(name):
                for inner in ast.walk(node):
                    if isinstance(inner, ast.Return):
                        yield f"{name}()", self.kind(inner.value)
            case ast.Call(ast.Name(name), arguments) if name in self.functions:
                for parameter, value in zip(
                    self.functions[name].args.args, arguments, strict=False
                ):
                    yield parameter.arg, self.kind(value)
            case ast.Call(ast.Attribute(ast.Name("radio")) as called, [ast.Name(name)]):
                if (entry := self.function(called)) and name in self.functions:
                    parameters = (parameter.arg for parameter in self.functions[name].args.args)
                    yield from zip(parameters, _RECEIVED.get(entry.name, ()), strict=False)
            case ast.Call(ast.Attribute(items, name), [*_, value]) if plain(name) in _ADDERS:
                if base(self.kind(items)) == "list":
                    yield _key(items), _list_of(self.kind(value))

    def _annotated(self, annotation: ast.expr | None) -> Kind:
        match annotation:
            case ast.Subscript(ast.Name("List" | "list"), inner):
                return _list_of(self._annotated(inner))
            case ast.Name(name) if name in self.classes:
                return None if self.classes[name].bases else "own"
        return _ANNOTATIONS.get(dotted(annotation)) if annotation else None


def _key(target: ast.expr) -> str:
    return f".{target.attr}" if isinstance(target, ast.Attribute) else getattr(target, "id", "")


def _list_of(kind: Kind) -> str:
    return f"list:{kind}" if kind else "list"


def _unify(kinds: set[Kind]) -> Kind:
    known = {kind for kind in kinds if kind}
    if {base(kind) for kind in known} == {"list"}:
        return _list_of(_unify({item_of(kind) for kind in known}))
    return known.pop() if len(known) == 1 else None


def _members(node: ast.ClassDef) -> set[str]:
    methods = {s.name for s in node.body if isinstance(s, ast.FunctionDef)}
    return methods | set(names_in(s for s in node.body if not hasattr(s, "body")).bound)


def _may_turn(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Attribute(_, "set" | "change"), arguments):
            which = plain(dotted(arguments[0])) if arguments else ""
            return not which.startswith("LedSpriteProperty.") or which.endswith("direction")
        case ast.Attribute(_, name):
            return any(word in plain(name) for word in ("turn", "direction", "bounce"))
    return False


def _makes_fractions(node: ast.AST) -> bool:
    match node:
        case ast.Constant(value=float(number)):
            return not number.is_integer()
        case ast.Div() | ast.Pow() | ast.Name("float" | "pow" | "Infinity" | "NaN"):
            return True
        case ast.Attribute(ast.Name("Math"), member):
            return member.isupper()
    return False
