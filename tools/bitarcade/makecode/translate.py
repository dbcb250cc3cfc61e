"""The passes that turn a MakeCode program into MicroPython, in order."""

import ast
from dataclasses import replace

from bitarcade.makecode import hoisting, layout, linking
from bitarcade.makecode.diagnostics import Diagnostics
from bitarcade.makecode.generators import GeneratorTransformer
from bitarcade.makecode.inference import ProgramInfo
from bitarcade.makecode.language import Language
from bitarcade.makecode.markers import call
from bitarcade.makecode.templates import expand
from bitarcade.source import printing
from bitarcade.source.parsing import Module, SourceError, parse_module

# In a menu, holding A+B leaves the game. Built alone, the bundler folds this away.
_RETURN_TO_MENU = "None if __name__ == '__main__' else allow_leaving()"


def translate(module: Module) -> Module:
    try:
        source = _micropython(parse_module(module.source, module.path, own=False).tree, module.path)
    except RecursionError:
        raise SourceError(
            "this MakeCode program is nested too deeply to translate.",
            "Split its longest expression, or chain of blocks, into smaller ones.",
            file=module.path,
        ) from None
    return replace(parse_module(source, module.path, own=True), makecode=module.source)


def _micropython(tree: ast.Module, path: str) -> str:
    hoisting.declare_globals(tree)
    program, diagnostics = ProgramInfo(tree), Diagnostics(path)
    Language(program, diagnostics).visit(tree)
    diagnostics.raise_any()
    values = hoisting.early_values(tree, program)
    hoisting.hoist_definitions(tree, program)
    GeneratorTransformer(tree, program).visit(tree)

    ending = ast.Expr(call("run", ast.Constant(None)))
    ending.lineno = (tree.body[-1].end_lineno or 0) + hasattr(tree.body[-1], "body")
    tree.body.append(ending)
    menu = ast.Expr(expand(_RETURN_TO_MENU, program, {}))
    imports = linking.link([tree, menu], {*program.names.bound, *program.shared})
    layout.add_preamble(tree, [*imports, menu, *values])
    return printing.in_place(list(printing.lines_of(tree.body))).code
