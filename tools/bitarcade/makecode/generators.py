"""Makes a generator of each function that can pause, as lib/makecode/mc_tasks.py needs.

So is each function that calls another of the program's: the scheduler then makes the call, and
no chain of them can outgrow a V1's stack. Where Python allows no `yield` (at the top level, in a
constructor, in a comprehension) the code runs the scheduler itself until its pause is over.
"""

import ast
from collections.abc import Iterator

from bitarcade.makecode.inference import ProgramInfo
from bitarcade.makecode.markers import AWAIT, CALL, DRAW, OURS, PLAIN, SLEEP, call, marker_of
from bitarcade.makecode.templates import Value, expand

Function = ast.FunctionDef | ast.Lambda

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp)
_HOLDS_THE_SCREEN = {
    OURS + name for name in ("show", "Picture", "show_score", "level_up", "start_countdown")
}
_DEEP = (OURS + "text", OURS + "join")  # Only a task has enough of a V1's stack left for these.


def make_generators(tree: ast.Module, program: ProgramInfo) -> None:
    _GeneratorTransformer(tree, program).visit(tree)


def _own_nodes(function: Function) -> Iterator[ast.AST]:
    """The code that a function runs in its own frame."""
    nodes: list[ast.AST] = [function.body] if isinstance(function, ast.Lambda) else [*function.body]
    for node in nodes:
        if not isinstance(node, (ast.FunctionDef, ast.Lambda, ast.ClassDef, *_COMPREHENSIONS)):
            yield node
            nodes += ast.iter_child_nodes(node)


class _GeneratorTransformer(ast.NodeTransformer):
    def __init__(self, tree: ast.Module, program: ProgramInfo) -> None:
        self._program = program
        nodes = list(ast.walk(tree))
        self._marks = {SLEEP, AWAIT}
        if any(marker_of(node) in _HOLDS_THE_SCREEN for node in nodes):
            self._marks.add(DRAW)
        plain = {n.args[0] for n in nodes if isinstance(n, ast.Call) and marker_of(n) == PLAIN}
        functions = [n for n in nodes if isinstance(n, Function) and n not in plain]
        self._generators = {
            function
            for function in functions
            if not getattr(function, "name", "").startswith("__")
            and any(map(self._needs_the_scheduler, _own_nodes(function)))
        }
        self._defined: dict[str, list[ast.FunctionDef]] = {}
        for node in nodes:
            if isinstance(node, ast.FunctionDef):
                self._defined.setdefault(node.name, []).append(node)
        self._inside: ast.AST = tree
        self._yielded: set[ast.AST] = set()
        self._loops = 0

    def _needs_the_scheduler(self, node: ast.AST) -> bool:
        return marker_of(node) in (*self._marks, CALL, *_DEEP)

    def _scope(self, node: ast.AST) -> ast.AST:
        outer, self._inside = self._inside, node
        self.generic_visit(node)
        self._inside = outer
        return node

    visit_ClassDef = visit_ListComp = visit_SetComp = visit_DictComp = _scope

    def _function(self, node: Function) -> ast.AST:
        arguments = self.visit(node.args)  # Defaults are worked out where the function is defined.
        node.args = ast.arguments([], [], None, [], [], None, [])
        self._scope(node)
        node.args = arguments
        return node

    visit_FunctionDef = _function

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        has_a_value = marker_of(node.body) not in (SLEEP, DRAW)
        self._function(node)
        if node in self._generators and has_a_value:
            template = "keep(lambda _box: _box.append(value))"
            given = {"value": Value(node.body), "_box": Value(ast.Name("_box", ast.Load()))}
            node.body = expand(template, self._program, given)
        return node

    def _loop(self, node: ast.AST) -> ast.AST:
        self._loops += 1
        self.generic_visit(node)
        self._loops -= 1
        return node

    visit_For = visit_While = _loop

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        mark = marker_of(node)
        if mark in _DEEP:
            return self._with_a_yield(node)
        if mark not in (SLEEP, AWAIT, DRAW, CALL, PLAIN):
            return node
        inner = node.args[0]
        if mark == CALL:
            assert isinstance(inner, ast.Call)
            return self._own_call(inner)
        may_wait = self._inside in self._generators or (
            self._loops and isinstance(self._inside, ast.Module)
        )
        if mark not in self._marks or (mark == DRAW and not may_wait):
            return inner
        return self._yield_to_scheduler(inner, is_time=mark != AWAIT)

    def _yield_to_scheduler(self, value: ast.expr, *, is_time: bool = False) -> ast.expr:
        if self._inside in self._generators:
            self._yielded.add(self._inside)
            return ast.Yield(value)
        return call("run", call("pause", value) if is_time else value)

    def _own_call(self, node: ast.Call) -> ast.expr:
        by_name = isinstance(node.func, ast.Name)
        name = getattr(node.func, "id" if by_name else "attr", "")
        defined = self._defined.get(name, [])
        names = self._program.names
        if by_name:
            certain = names.bound[name] <= len(defined) + (name in self._program.classes)
        else:
            certain = bool(defined) and name not in names.assigned_attributes
        generators = [function for function in defined if function in self._generators]
        if by_name and certain and defined and generators == defined:
            return self._yield_to_scheduler(node)
        if generators or (not certain and self._generators):
            return self._yield_to_scheduler(call("finish", node))
        return self._with_a_yield(node)

    def _with_a_yield(self, node: ast.Call) -> ast.expr:
        if self._inside in self._generators and self._inside not in self._yielded:
            # Its callers take it for a generator, so it must hold a `yield`. This one is no pause.
            self._yielded.add(self._inside)
            return ast.BoolOp(ast.Or(), [ast.Yield(None), node])
        return node
