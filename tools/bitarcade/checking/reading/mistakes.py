"""Turns ty's diagnostics into Problems in a pupil's words, each either certain or likely."""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from bitarcade.checking import missing
from bitarcade.checking.causes import TEXT_AND_NUMBER, WHOLE_NUMBERS
from bitarcade.checking.reading import type_checker
from bitarcade.checking.reading.hints import Hints, predefined
from bitarcade.checking.reading.kinds import NUMBERS, WORDS, TypeConfidence, kinds_of
from bitarcade.errors import Problem
from bitarcade.models import MODELS, Model
from bitarcade.source import api
from bitarcade.source.names import Names, names_in
from bitarcade.source.parsing import tree_of
from bitarcade.source.scopes import Scope, SymbolTable

# The stubs are stricter than the firmware in places. Of the board's own functions, only these
# are known to refuse every call that the stubs refuse.
_EXACT = frozenset(
    """abs append choice chr clear current_gesture get_pixel get_presses get_values get_x get_y
    get_z heading insert is_gesture is_pressed is_touched len ord randint range read_analog
    read_digital read_light_level receive remove running_time scroll send set_pixel shift_down
    shift_left shift_right shift_up show sleep sleep_ms temperature was_gesture was_pressed
    write_analog write_digital""".split()
)
_WHOLE_ONLY = frozenset("get_pixel randint range set_pixel".split())
_ARITY = frozenset(
    """missing-argument too-many-positional-arguments unknown-argument
    parameter-already-assigned""".split()
)
_MISUSE = {
    "not-callable": ("brackets cannot call it", "Is a * missing, or is one name used twice?"),
    "not-subscriptable": (
        "[...] cannot pick from it",
        "Only lists, text and the like have places.",
    ),
    "not-iterable": ("it has no items to go through", "To count, write range(...) round it."),
}


class Finding(NamedTuple):
    node: ast.AST
    problem: Problem
    raises: str = "TypeError"
    """The error that a careful program would guard against."""
    likely: bool = False
    """True if the line only looks wrong, and False if it is certain to crash."""


class Mistakes:
    """Runs ty on the user's modules. Both mappings are by module name."""

    def __init__(
        self, user_trees: Mapping[str, ast.Module], library_sources: Mapping[str, str]
    ) -> None:
        trees = list(user_trees.values())
        self._confidence = TypeConfidence(trees)
        self._names = self._confidence.names
        self._everywhere = names_in([*trees, *map(tree_of, library_sources.values())])
        self._nodes = [node for tree in trees for node in ast.walk(tree)]
        self._parents = {child: n for n in self._nodes for child in ast.iter_child_nodes(n)}
        self._spots = {spot.node: spot for tree in trees for spot in SymbolTable(tree).variables}
        self._read = {
            (spot.scope.path_to(spot.name)[-1], spot.name)
            for node, spot in self._spots.items()
            if isinstance(node, ast.Name)
            and (isinstance(node.ctx, ast.Load) or isinstance(self._parents[node], ast.AugAssign))
        }
        hints = Hints(trees, self._names, self._confidence.set_from_outside)
        self._confidence.add_evidence(hints.evidence)
        asked = hints.questions()
        asked |= {node for node in self._nodes if self._is_used_as_value(node)}
        asked |= {node.value for node in self._nodes if isinstance(node, ast.Attribute)}
        asked |= {node.func for node in self._nodes if isinstance(node, ast.Call)}
        self._answers = type_checker.ask(user_trees, library_sources, asked, {})
        self.reachable = self._answers.reachable
        if given := hints.given(self._answers.types):
            self._answers.diagnostics = type_checker.ask(
                user_trees, library_sources, set(), given
            ).diagnostics
            self._answers.types |= given

    def on(self, model: Model) -> Iterator[Finding]:
        for rule, message, node in self._answers.diagnostics:
            if finding := self._from_diagnostic(rule, message, node):
                code = finding.problem.code or rule  # ty is pinned, so its names are stable.
                yield finding._replace(problem=replace(finding.problem, code=code))
        for node in self._nodes:
            if finding := self._member(node, model) or self._missing_global(node):
                yield finding
            elif self._is_used_as_value(node) and self._kinds(node) == {"function"}:
                yield Finding(node, self._no_brackets(node), "NameError", likely=True)

    def _kinds(self, node: ast.AST) -> set[str]:
        kinds = kinds_of(self._answers.types.get(node, "Unknown"))
        return {"Unknown"} if kinds == {"function"} and self._confidence.is_reused(node) else kinds

    def _uncertain(self, *basis: ast.expr) -> bool:
        return not all(map(self._confidence.is_certain, basis))

    def _no_brackets(self, node: ast.AST) -> Problem:
        source = self._confidence.source_of(node)
        name, where = _shown(source), "" if source is node else f" where {_shown(node)} is set"
        what = f"{name} needs its brackets: without them it is never run."
        needs = ", with anything that it needs inside" if isinstance(source, ast.Name) else ""
        return Problem(what, f"Write {name}(){where}{needs}.", code="no-brackets")

    def _from_diagnostic(self, rule: str, message: str, node: ast.AST) -> Finding | None:
        quoted = re.findall(r'`((?:"(?:[^"\\]|\\.)*"|[^`])*)`', message)
        if rule == "unsupported-operator" and len(quoted) == 3:
            return self._operator(node, quoted[0], kinds_of(quoted[1]), kinds_of(quoted[2]))
        if rule in _ARITY:
            return self._arity(rule, message, quoted, node)
        if rule == "invalid-argument-type" and "Expected" in message and len(quoted) == 3:
            return self._argument(node, kinds_of(quoted[1]), kinds_of(quoted[2]))
        if rule.endswith("unresolved-reference") and isinstance(node, ast.Name):
            return self._unbound(node, certain=not rule.startswith("possibly"))
        if rule == "missing-attribute" and isinstance(node, ast.Attribute):
            return self._own_member(node)
        if rule in _MISUSE and quoted and isinstance(node, ast.expr):
            return self._misuse(rule, node, kinds_of(quoted[0]))
        return None

    def _operator(
        self, node: ast.AST, sign: str, left: set[str], right: set[str]
    ) -> Finding | None:
        match node:
            case ast.BinOp(one, _, two) | ast.AugAssign(one, _, two) | ast.Compare(one, _, [two]):
                pass
            case _:
                return None
        if not self._confidence.set_from_outside.isdisjoint(names_in([node]).read):
            return None
        clashes = [
            _is_type_error(a, sign, b) for a, b in product(left - {"None"}, right - {"None"})
        ]
        if not any(clashes):
            return None
        if "function" in left | right:
            function = one if "function" in left else two
            if self._confidence.is_reused(function):
                return None
            problem = self._no_brackets(function)
        elif "str" in left | right and not NUMBERS.isdisjoint(left | right):
            verb = {"+": "added to", "<": "compared with", ">": "compared with"}.get(
                sign[0], "in a sum with"
            )
            verb = f"is {verb}" if all(clashes) else f"may be {verb}"
            problem = Problem(f"in {_shown(node)}, text {verb} a number.", TEXT_AND_NUMBER)
        else:
            both = " and ".join(WORDS.get(min(side - {"None"}), "this") for side in (left, right))
            problem = Problem(f"{sign} does not work on {both}.", "Make both sides the same kind.")
        if all(clashes):
            return Finding(node, problem, likely=self._uncertain(one, two))
        # It holds now one kind and now another. From a mixed list, that is no cause for worry.
        if self._confidence.is_converted(one) or self._confidence.is_converted(two):
            return None
        return None if self._uncertain(one, two) else Finding(node, problem, likely=True)

    def _call_around(self, node: ast.AST) -> ast.Call | None:
        """The call that `node` is an argument of."""
        parent = self._parents[node]
        parent = self._parents[parent] if isinstance(parent, ast.keyword) else parent
        return parent if isinstance(parent, ast.Call) else None

    def _arity(self, rule: str, message: str, quoted: list[str], node: ast.AST) -> Finding | None:
        whole = rule == "missing-argument" or (
            message.endswith("expected 0, got 1") and "method" in message
        )
        call = node if whole else self._call_around(node)
        if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Name | ast.Attribute):
            return None
        name, written = _last_name(call.func), self._answers.types.get(call.func, "")
        spread = any(isinstance(argument, ast.Starred) for argument in call.args)
        if spread or any(keyword.arg is None for keyword in call.keywords):
            return None
        if len(kinds_of(written)) > 1 or written.startswith("("):
            return None  # One of several functions, and the program may know which.
        shown, advice = f"{_shown(call.func)}()", "Check what goes between its brackets."
        if rule == "missing-argument":
            wanted = " and ".join(re.findall(r"`(\w+)`", message.partition(" of ")[0]))
            what = f"{shown} is missing an argument: it needs {wanted}."
            if wanted.startswith("self"):
                advice = "Make an object from the class first, and call the method on that."
        elif rule == "unknown-argument":
            what = f"{shown} has no argument called {quoted[0]}."
            parameters = re.findall(r"(?:\(|, )(\w+)", written)
            advice = api.suggest(quoted[0], parameters, advice)
        elif rule == "parameter-already-assigned":
            what = f"{shown} is given {quoted[0]} twice."
        else:
            expected, got = map(int, re.findall(r"\d+", message)[-2:])
            most = expected - (got - len(call.args))  # ty counts self.
            what = f"{shown} is given too many arguments: it takes {most}, not {len(call.args)}."
            if most < 0:
                what = f"the method that {shown} runs has no self."
                advice = "Put self first between the brackets of its def."
        problem = Problem(what, advice)
        exact = self._is_defined(name) or name in _EXACT
        exact &= name not in self._names.assigned_attributes
        if isinstance(call.func, ast.Name) or _is_self(call.func.value):
            # A subclass, or another branch, may define it differently.
            exact &= _definitions(self._names, name) <= 1
        return Finding(call, problem, likely=not exact or self._uncertain(call.func))

    def _is_defined(self, name: str) -> bool:
        """Whether it is written in Python, by the user or in lib/."""
        return _definitions(self._everywhere, name) > 0

    def _argument(self, node: ast.AST, wanted: set[str], given: set[str]) -> Finding | None:
        call = self._call_around(node)
        value = node.value if isinstance(node, ast.keyword) else node
        if not call or not isinstance(value, ast.expr) or not given <= WORDS.keys():
            return None
        if len(given) > 1 and not given <= NUMBERS:
            return None
        name, shown = _last_name(call.func), f"{_shown(call.func)}()"
        if hasattr(list, name) or hasattr(dict, name) or hasattr(set, name):
            return None  # They may hold a mixture.
        if "function" in given and (name not in _EXACT or self._confidence.is_reused(value)):
            return None
        if given == {"function"}:
            problem = self._no_brackets(value)
        elif wanted <= NUMBERS | {"SupportsIndex"} and given <= {"str", "list", "tuple", "Image"}:
            advice = "Take its quotes off, or put int(...) round it." * (given == {"str"})
            problem = Problem(f"{shown} needs a number, and this is {WORDS[min(given)]}.", advice)
        elif given == {"float"} and name in _WHOLE_ONLY:
            problem = Problem(f"{shown} needs whole numbers, and this is a float.", WHOLE_NUMBERS)
        elif wanted == {"Sized"} and given <= NUMBERS:
            advice = "To count its digits, put str(...) round it."
            problem = Problem(f"{shown} needs a list or text, and this is a number.", advice)
        elif wanted == {"str"} and given <= NUMBERS:
            problem = Problem(
                f"{shown} needs text, and this is a number.", "Put str(...) round it."
            )
        else:
            return None
        exact = name in _EXACT and not _definitions(self._names, name)
        exact &= "gesture" not in name and len(self._kinds(call.func)) == 1
        return Finding(node, problem, likely=not exact or self._uncertain(value, call.func))

    def _misuse(self, rule: str, node: ast.expr, kinds: set[str]) -> Finding | None:
        if rule != "not-iterable":
            node = getattr(node, "func", None) or getattr(node, "value", node)
        if not isinstance(node, ast.Name) or not kinds <= WORDS.keys() - {"None"}:
            return None
        if len(kinds) > 1 and not kinds <= NUMBERS:
            return None  # It may be of the right kind by now.
        # ty names only a union's guilty part.
        if self._kinds(node) != kinds or self._uncertain(node):
            return None
        if kinds == {"function"}:
            return Finding(node, self._no_brackets(node))
        what, advice = _MISUSE[rule]
        return Finding(node, Problem(f"{node.id} is {WORDS[min(kinds)]} here, so {what}.", advice))

    def _unbound(self, node: ast.Name, *, certain: bool) -> Finding | None:
        name, spot = node.id, self._spots.get(node)
        if not spot or name not in (home := spot.scope.path_to(name)[-1]).bound:
            return None
        outside = home.parent and name in home.parent.path_to(name)[-1].bound
        if home.kind == "function" and home is spot.scope and outside:
            word = "nonlocal" if home.parent and home.parent.path_to(name)[-1].parent else "global"
            problem = Problem(
                f"this function changes {name}, so it has a {name} of its own, with no value yet.",
                f"Put `{word} {name}` at the top of the function.",
                code="needs-global",
            )
            likely = not (certain or self._is_only_changed(name, home))
            return Finding(node, problem, "NameError", likely=likely)
        if not certain or home is not spot.scope or home.kind == "class":
            return None
        if not home.parent and (self._may_be_set_elsewhere(name) or self._names.dynamic):
            return None
        what = f"{name} is used here before it is given a value."
        return Finding(node, Problem(what, "Give it one on an earlier line."), "NameError")

    def _is_only_changed(self, name: str, function: Scope) -> bool:
        """With nothing but `lives -= 1` or `lives = lives - 1`, it never gets a first value."""

        def changes(statement: ast.AST) -> bool:
            match statement:
                case ast.Assign(value=ast.BinOp(ast.Name(old))):
                    return old == name
            return isinstance(statement, ast.AugAssign)

        return all(
            changes(self._parents[node])
            for node, spot in self._spots.items()
            if (spot.name, spot.scope) == (name, function)
            and not isinstance(getattr(node, "ctx", None), ast.Load)
        )

    def _may_be_set_elsewhere(self, name: str) -> bool:
        return (
            name in self._names.assigned_attributes
            or any(name in spot.scope.globals for spot in self._spots.values())
            or name in predefined(self._names)
        )

    def _missing_global(self, node: ast.AST) -> Finding | None:
        """`score = 0` in a function that never reads it, where the file has a score too."""
        spot = self._spots.get(node)
        if not spot or not isinstance(self._parents[node], ast.Assign) or spot.name[0] == "_":
            return None
        name = spot.name
        home = spot.scope.path_to(name)[-1]
        top = home.parent
        if home.kind != "function" or not top or top.parent or (home, name) in self._read:
            return None
        if name not in top.bound or (top, name) not in self._read:
            return None
        what = f"this makes a new {name} inside the function, and the one outside does not change."
        advice = f"Put `global {name}` at the top of the function."
        return Finding(node, Problem(what, advice, code="needs-global"), likely=True)

    def _member(self, node: ast.AST, model: Model) -> Finding | None:
        """A member of text, a list and so on, judged by the firmware's own list of them."""
        if not isinstance(node, ast.Attribute) or not isinstance(node.ctx, ast.Load):
            return None
        kinds, name = self._kinds(node.value) - {"None"}, node.attr
        if len(kinds) != 1 or name[0] == "_":
            return None
        (kind,) = kinds
        if kind == "function":
            return Finding(
                node, self._no_brackets(node.value), "AttributeError", self._uncertain(node.value)
            )
        path = {"Image": "microbit.Image", "Button": "microbit.button_a"}.get(kind, kind)
        if kind not in (*WORDS, "Button") or self._is_defined(kind):
            return None
        members = api.members(path, model)
        if members is None or name in members:
            return None
        if any(name in (api.members(path, other) or ()) for other in MODELS):
            problem = missing.member(path, name, model)
        else:
            what = f"{_shown(node.value)} is {WORDS.get(kind, 'a button')}, which has no {name}"
            advice = missing.laptop_only(kind, name) or missing.member(path, name, model).advice
            problem = Problem(f"{what} on a micro:bit.", advice, code="no-member")
        likely = self._uncertain(node.value)
        if likely and self._is_defined(name):
            return None
        return Finding(node, problem, "AttributeError", likely)

    def _own_member(self, node: ast.Attribute) -> Finding | None:
        """A member of an object whose class is written in Python."""
        name, everywhere = node.attr, self._everywhere
        kinds = self._kinds(node.value) - {"None"}
        classes = all(self._is_defined(kind) or kind.startswith("Self@") for kind in kinds)
        is_read = isinstance(node.ctx, ast.Load) or isinstance(self._parents[node], ast.AugAssign)
        if not kinds or not classes or not is_read:
            return None
        updated = sum(
            isinstance(other, ast.Attribute)
            and other.attr == name
            and isinstance(other.ctx, ast.Store)
            and not isinstance(self._parents[other], ast.AugAssign)
            for other in self._nodes
        )
        if updated or name in self._names.words() or self._names.dynamic or name[:2] == "__":
            return None
        members = {*everywhere.assigned_attributes, *everywhere.bound}
        in_classes = names_in(one for one in self._nodes if isinstance(one, ast.ClassDef)).bound
        if name in in_classes and _is_self(node.value):
            return None  # A subclass may have it.
        advice = api.suggest(name, members, "Check the spelling, or give it a value in __init__.")
        problem = Problem(f"{_shown(node.value)} has no {name}.", advice, code="no-member")
        unsure = self._uncertain(node.value)
        if unsure and name in members:
            return None
        in_lib = name in everywhere.assigned_attributes - self._names.assigned_attributes
        return Finding(node, problem, "AttributeError", likely=unsure or in_lib)

    def _is_used_as_value(self, node: ast.AST) -> bool:
        """Whether this is a name in a place where a function would be of no use."""
        if not isinstance(node, ast.Name | ast.Attribute) or not isinstance(node.ctx, ast.Load):
            return False
        match self._parents[node]:
            case ast.Expr() | ast.UnaryOp() | ast.For() | ast.Subscript():
                return True
            case ast.If(test) | ast.While(test) | ast.IfExp(test):
                return node is test
            case ast.BoolOp() as parent:
                return getattr(self._parents[parent], "test", None) is parent
            case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
                other = right if node is left else left
                return isinstance(other, ast.Constant) and other.value is not None
            case ast.Call(ast.Name("str" | "print" | "int") as function):
                return node is not function
        return False


def _is_type_error(left: str, sign: str, right: str) -> bool:
    """Whether the firmware is sure to refuse this."""
    left, right = ("number" if kind in NUMBERS else kind for kind in (left, right))
    pair, sign = {left, right}, sign.removesuffix("=")
    if sign not in ("+", "-", "*", "/", "//", "<", ">") or not pair <= WORDS.keys():
        return False
    if "function" in pair:
        return True
    if pair == {"str"}:
        return sign in ("-", "*", "/", "//")
    return sign != "*" and pair in ({"str", "number"}, {"list", "number"}, {"tuple", "number"})


def _definitions(names: Names, name: str) -> int:
    """How often the name is bound, other than by an import."""
    return names.bound[name] - sum(a.name == name for s in names.imports for a in s.names)


def _shown(node: ast.AST) -> str:
    text = ast.unparse(node)
    return text if len(text) < 60 else f"{text[:56]}..."


def _last_name(node: ast.expr) -> str:
    return getattr(node, "attr", None) or getattr(node, "id", "")


def _is_self(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id in ("self", "cls")
