"""Rearranges a minified MakeCode program so that it leaves a V1 as much heap as it can.

A V1 never frees the parse tree of main.py, which is larger than the compiled code. So the program
goes in a module of its own, with its top level inside a function. A tiny main.py imports it while
the heap is still empty, then loads the layer, and then calls that function.
"""

import ast
from dataclasses import replace

from bitarcade.bundling.loading.merging import merge_layer
from bitarcade.bundling.loading.scripts import as_function
from bitarcade.makecode.layout import first_line, only_defines
from bitarcade.source.names import bound_name, names_in
from bitarcade.source.parsing import Module

_PROGRAM = "mc_main"  # The module that the user's program is stored as, on its own line numbers.
_TOP_LEVEL = "__s"  # The minifier leaves such a name alone, and MakeCode has none like it.


def arrange(modules: dict[str, Module]) -> dict[str, Module]:
    program = modules["main"]
    if not _wrap_top_level(program.tree):
        return merge_layer(modules)
    # Collecting often while the modules compile leaves larger gaps. In play it would slow a V1.
    # It counts as the user's file, so it is kept to a line that their file is sure to have.
    code = (
        f"import gc;gc.threshold(400);import {_PROGRAM};from mc_tasks import run;"
        f"gc.threshold(-1);run({_PROGRAM}.{_TOP_LEVEL}());run(None)"
    )
    main = replace(program, source=code, tree=ast.parse(code))
    modules = merge_layer(modules | {_PROGRAM: program, "main": main})
    # Imports nest too deeply for a V1 if the running program has to compile them.
    layer = ",".join(f"{name} as _" for name in modules if name not in ("main", _PROGRAM))
    main.tree.body[3:3] = ast.parse(f"import {layer}").body
    return modules


def _wrap_top_level(tree: ast.Module) -> bool:
    """Make a function of all after the opening definitions, if a line can be spared for that."""
    *body, _ = tree.body  # The last statement runs the tasks, which main.py now does.
    definitions: list[ast.stmt] = []
    opening: list[ast.stmt] = []
    for index, statement in enumerate([*body, None]):
        taken = (definitions[-1].end_lineno or 0) if definitions else 0
        if statement and not hasattr(statement, "body"):
            line = statement.lineno
        elif opening and (statement is None or first_line(statement) > taken + 2):
            line = taken + 2
        elif statement and only_defines(statement):
            definitions.append(statement)
            continue
        elif statement and not opening and first_line(statement) > taken + 2:
            line = taken + 2
        else:
            return False
        if line > taken + 1:
            rest = body[index:]
            break
        assert statement
        if names_in([statement]).read["microbit"]:
            return False  # It uses a part that only a V2 has, and a V1's error must name its line.
        # Its line goes to the `def`. A program's first statement has no variable to trip over.
        opening.append(statement)
    else:
        return False
    for statement in opening:
        statement.lineno = line
    function = as_function(_TOP_LEVEL, opening + rest, line, tree)
    function.body = list(map(_Yields(tree).visit, function.body))
    tree.body = [*definitions, function]
    return True


class _Yields(ast.NodeTransformer):
    """The top level is now a task like any other, and need not run the scheduler itself."""

    def __init__(self, tree: ast.Module) -> None:
        imports = [s for s in names_in([tree]).imports if getattr(s, "module", "") == "mc_tasks"]
        self._ours = {bound_name(alias): alias.name for s in imports for alias in s.names}

    def _calls(self, node: ast.AST, name: str) -> bool:
        return self._ours.get(getattr(getattr(node, "func", None), "id", "")) == name

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if not self._calls(node, "run"):
            return node
        [job] = node.args
        return ast.Yield(
            job.args[0] if isinstance(job, ast.Call) and self._calls(job, "pause") else job
        )

    def _other_scope(self, node: ast.AST) -> ast.AST:
        return node

    visit_FunctionDef = visit_Lambda = visit_ClassDef = _other_scope
    visit_ListComp = visit_SetComp = visit_DictComp = _other_scope
