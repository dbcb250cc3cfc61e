"""Runs MakeCode Python unchanged, by translating it onto lib/makecode/. See docs/makecode.md."""

from bitarcade.makecode.dialect import is_makecode
from bitarcade.source.parsing import Module, SourceError


def adapt(module: Module) -> Module:
    """The module as MicroPython, on the same line numbers, if it is in MakeCode's dialect."""
    if not module.own or module.makecode is not None or not is_makecode(module):
        return module
    from bitarcade.makecode.translate import translate  # Most programs never need it.

    try:
        return translate(module)
    except SourceError:
        if is_makecode(module, by_randint=False):
            raise
        return module
