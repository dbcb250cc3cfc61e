"""Puts a plain script's top level into a function, which the launcher calls after importing it.

While a module is being imported, a V1 keeps its parse tree and has room for three nested calls.
Afterwards the tree is freed, and there is room for five.
"""

import ast

from bitarcade.bundling.loading.order import Movable
from bitarcade.makecode.layout import first_line
from bitarcade.source.names import imports_in, names_in
from bitarcade.source.parsing import Module
from bitarcade.source.scopes import SymbolTable

REST = "__rest"
"""The function's name, which firmware/main.py knows. The minifier leaves such a name alone."""


def wrap_script(script: Module, movable: Movable) -> None:
    """Wrap as much as can stay on its own lines. A function may not `import *`."""
    body = script.tree.body
    starred = [s.lineno for s in imports_in([script.tree]) if s.names[0].name == "*"]
    taken = 0
    for index, statement in enumerate(body):
        rest, line = body[index:], statement.lineno
        if movable.cannot_fail(statement) and rest[1:] and not hasattr(rest[1], "body"):
            line = rest[1].lineno  # It moves down to the next statement, to leave its line free.
        elif hasattr(statement, "body"):
            line = first_line(statement) - 1
        if line > taken + 1 and statement.lineno > max(starred, default=0):
            if not hasattr(statement, "body"):
                statement.lineno = line
            # Or the imports would compile among the garbage that compiling the script left.
            collect = ast.parse("\n" * (line - 1) + "import gc as __g; __g.collect()").body
            body[index:] = [as_function(REST, collect + rest, line, script.tree)]
            return
        taken = statement.end_lineno or statement.lineno


def as_function(name: str, body: list[ast.stmt], line: int, tree: ast.Module) -> ast.FunctionDef:
    """Top-level statements of `tree` as a function that can be called once. It starts on `line`."""
    [function] = ast.parse(f"def {name}():\n global {name}\n {name} = None").body
    assert isinstance(function, ast.FunctionDef) and isinstance(function.body[0], ast.Global)
    function.body[0].names += sorted(SymbolTable(tree).top.bound & set(names_in(body).bound))
    for statement in function.body:
        statement.lineno = statement.end_lineno = line
    function.lineno = line - 1
    function.body += body
    return function
