"""Rewrites that save a few bytes of a minified module, for when those free a whole chunk.

They are for the core library in a hex for the Python Editor. None changes a public name or a
parameter. Some cost a V1 a little heap, so a module gets only as many as it needs.
"""

import ast
import builtins
import pickle
import string
from collections.abc import Callable, Mapping, Sequence, Set
from functools import partial

from bitarcade.source.names import names_in
from bitarcade.source.parsing import Module
from bitarcade.source.scopes import SymbolTable


def trim_tails(
    modules: Mapping[str, Module], settings: Set[str], chunks: Callable[[str, ast.Module], int]
) -> None:
    """Give each module the least rewritten tree of the fewest chunks. `settings` may be changed."""
    exports = {name: SymbolTable(module.tree).top.bound for name, module in modules.items()}
    numbers = {name: _numbers(module.tree, settings) for name, module in modules.items()}
    for name in modules:
        fold = partial(_fold_numbers, numbers, name)
        mild = [_shorten_statements, _alias_globals]
        choices: list[Sequence[Callable[[ast.Module], None]]] = [
            [],
            mild,
            [fold, *mild],
            [fold, *mild, partial(_star_imports, {})],
            [fold, *mild, partial(_star_imports, exports)],
            [fold, _share_rounding, *mild, partial(_star_imports, exports)],
        ]
        saved = pickle.dumps(modules[name].tree)  # Far quicker than deepcopy.
        trees = [pickle.loads(saved) for _ in choices]
        for tree, steps in zip(trees, choices, strict=True):
            for step in steps:
                step(tree)
        modules[name].tree = min(trees, key=partial(chunks, name))


def _shorten_statements(tree: ast.Module) -> None:
    _Shortener().visit(tree)


class _Shortener(ast.NodeTransformer):
    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        self.generic_visit(node)
        match node.body:
            case [_, *_, ast.Return(None)]:
                node.body.pop()
        return node

    def visit_Return(self, node: ast.Return) -> ast.stmt:
        if isinstance(node.value, ast.Constant) and node.value.value is None:
            node.value = None
        return node

    def visit_keyword(self, node: ast.keyword) -> ast.keyword:
        match node:
            case ast.keyword("wait" | "loop", ast.Constant(bool(flag))):  # The firmware's flags.
                node.value = ast.Constant(int(flag))
        return node

    def visit_If(self, node: ast.If) -> ast.stmt:
        """A lone call under an `if` becomes an expression, which can share a line."""
        self.generic_visit(node)
        if node.orelse:
            return node
        match node.test, node.body:
            case ast.Compare(left, [ast.NotIn()], right), [ast.Expr(call)]:
                either = ast.BoolOp(ast.Or(), [ast.Compare(left, [ast.In()], right), call])
                return ast.copy_location(ast.Expr(either), node)
            case ast.Compare() | ast.Name(), [ast.Expr(ast.Call() as call)]:
                return ast.copy_location(ast.Expr(ast.BoolOp(ast.And(), [node.test, call])), node)
        return node


def _free_letter(tree: ast.Module) -> str:
    return max(set(string.ascii_uppercase) - names_in([tree]).everything())


def _define(tree: ast.Module, code: str) -> None:
    """Put a statement straight after the imports."""
    imports = sum(isinstance(one, ast.Import | ast.ImportFrom) for one in tree.body)
    tree.body[imports:imports] = ast.parse(code).body


def _share_rounding(tree: ast.Module) -> None:
    """Make a function of `(place + 0.5) // 1`, which lib/ spells out to spare a V1's stack."""
    letter = _free_letter(tree)

    class Rounding(ast.NodeTransformer):
        def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
            match node:
                case ast.BinOp(
                    ast.BinOp(place, ast.Add(), ast.Constant(0.5)), ast.FloorDiv(), ast.Constant(1)
                ):
                    return ast.Call(ast.Name(letter, ast.Load()), [place], [])
            return self.generic_visit(node)

    Rounding().visit(tree)
    _define(tree, f"{letter} = lambda a: (a + .5) // 1")


def _alias_globals(tree: ast.Module) -> None:
    """Copy each much-used builtin or import to a capital letter."""
    table = SymbolTable(tree)
    imports = [statement for statement, scope in table.imports if scope is table.top]
    fixed = {*vars(builtins)} - table.top.bound | names_in(imports).bound.keys()
    read = [use for use in table.variables if use.scope.path_to(use.name)[-1] is table.top]
    for name in sorted(fixed):
        uses = [use for use in read if use.name == name and use.field == "id"]
        if len(uses) * (len(name) - 1) > len(f"Z={name};"):
            letter = _free_letter(tree)
            _define(tree, f"{letter} = {name}")
            for use in uses:
                use.respell(letter)


def _star_imports(exports: Mapping[str, Set[str]], tree: ast.Module) -> None:
    """Star the imports from `microbit` and `exports`, and drop any that another passes on."""
    imports = [statement for statement in tree.body if isinstance(statement, ast.ImportFrom)]
    for statement in list(imports):
        wanted = names_in([statement]).bound.keys()
        others = (exports.get(other.module or "", ()) for other in imports if other != statement)
        if any(wanted <= set(given) for given in others):
            tree.body.remove(statement)
            imports.remove(statement)
        elif statement.module in (*exports, "microbit"):
            statement.names = [ast.alias("*")]


def _numbers(tree: ast.Module, settings: Set[str]) -> dict[str, int]:
    found = {}
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Constant(int(number))) if name.isupper():
                found[name] = number
    return {name: number for name, number in found.items() if name not in settings}


def _fold_numbers(numbers: Mapping[str, dict[str, int]], name: str, tree: ast.Module) -> None:
    """Spell each constant as its number. Its definition stays, for whoever imports it."""
    known = dict(numbers[name])
    for statement in tree.body:
        if isinstance(statement, ast.ImportFrom):
            theirs = numbers.get(statement.module or "", {})
            known |= {one.name: theirs[one.name] for one in statement.names if one.name in theirs}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in known:
            node.id = str(known[node.id])
