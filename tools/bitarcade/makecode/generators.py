"""Makes a generator of each function that can pause, as lib/makecode/mc_tasks.py needs.

So is each function that calls another of the program's: the scheduler then makes the call, and
no chain of them can outgrow a V1's stack. Where Python allows no `yield` (at the top level, in a
constructor, in a comprehension) the code runs the scheduler itself until its pause is over.
"""

import ast

from bitarcade.makecode.inference import ProgramInfo
from bitarcade.makecode.markers import AWAIT, CALL, DRAW, OURS, PLAIN, SLEEP, call, marker_of
from bitarcade.makecode.templates import Value, expand

_FRAMES = (ast.FunctionDef, ast.Lambda, ast.ClassDef, ast.ListComp, ast.SetComp, ast.DictComp)
_LOOPS = (ast.For, ast.While)
_HOLDS_THE_SCREEN = {
    OURS + name for name in ("show", "Picture", "show_score", "level_up", "start_countdown")
}
_DEEP = (OURS + "text", OURS + "join")  # Only a task has enough of a V1's stack left for these.


def _frames(tree: ast.Module) -> dict[ast.AST, ast.AST]:
    """For each node, the function, class, comprehension or top-level loop that runs it."""
    frames: dict[ast.AST, ast.AST] = {tree: tree}
    for node in ast.walk(tree):
        opens = isinstance(node, _FRAMES) or (isinstance(node, _LOOPS) and frames[node] is tree)
        for child in ast.iter_child_nodes(node):
            # Defaults are worked out where the function is defined.
            frames[child] = node if opens and not isinstance(child, ast.arguments) else frames[node]
    return frames


class GeneratorTransformer(ast.NodeTransformer):
    def __init__(self, tree: ast.Module, program: ProgramInfo) -> None:
        self._program = program
        self._frames = nodes = _frames(tree)
        self._marks = {SLEEP, AWAIT}
        if any(marker_of(node) in _HOLDS_THE_SCREEN for node in nodes):
            self._marks.add(DRAW)
        plain = {n.args[0] for n in nodes if isinstance(n, ast.Call) and marker_of(n) == PLAIN}
        self._generators = {
            frame
            for node, frame in self._frames.items()
            if marker_of(node) in (*self._marks, CALL, *_DEEP)
            and isinstance(frame, ast.FunctionDef | ast.Lambda)
            and not (frame in plain or getattr(frame, "name", "").startswith("__"))
        }
        self._defined: dict[str, list[ast.FunctionDef]] = {}
        for node in nodes:
            if isinstance(node, ast.FunctionDef):
                self._defined.setdefault(node.name, []).append(node)
        self._inside: ast.AST = tree
        self._yielded: set[ast.AST] = set()

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        has_a_value = marker_of(node.body) not in (SLEEP, DRAW)
        self.generic_visit(node)
        if node in self._generators and has_a_value:
            template = "keep(lambda _box: _box.append(value))"
            given = {"value": Value(node.body), "_box": Value(ast.Name("_box", ast.Load()))}
            node.body = expand(template, self._program, given)
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        mark, self._inside = marker_of(node), self._frames[node]
        if mark in _DEEP:
            return self._with_a_yield(node)
        if mark not in (SLEEP, AWAIT, DRAW, CALL, PLAIN):
            return node
        inner = node.args[0]
        if mark == CALL:
            assert isinstance(inner, ast.Call)
            return self._own_call(inner)
        may_wait = self._inside in self._generators or isinstance(self._inside, _LOOPS)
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
