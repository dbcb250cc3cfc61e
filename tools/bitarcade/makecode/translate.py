"""The passes that turn a MakeCode program into MicroPython, in order."""

import ast
from dataclasses import replace

from bitarcade.makecode import linking, ordering, placing
from bitarcade.makecode.language import Language
from bitarcade.makecode.marks import call
from bitarcade.makecode.outline import Outline
from bitarcade.makecode.refusals import Refusals
from bitarcade.makecode.templates import expand
from bitarcade.makecode.turns import take_turns
from bitarcade.source.parsing import Module, SourceError, parse_module

# In a menu, holding A+B leaves the game. Built alone, the bundler folds this away.
_WAY_BACK = "None if __name__ == '__main__' else allow_leaving()"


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
    ordering.declare_globals(tree)
    program, refusals = Outline(tree), Refusals(path)
    Language(program, refusals).visit(tree)
    refusals.raise_any()
    values = ordering.early_values(tree, program)
    ordering.define_first(tree, program)
    take_turns(tree, program)

    ending = ast.Expr(call("run", ast.Constant(None)))
    ending.lineno = (tree.body[-1].end_lineno or 0) + hasattr(tree.body[-1], "body")
    tree.body.append(ending)
    menu = ast.Expr(expand(_WAY_BACK, program, {}))
    imports = linking.link([tree, menu], {*program.names.bound, *program.shared})
    placing.add_opening(tree, [*imports, menu, *values])
    return placing.text_of(tree)
