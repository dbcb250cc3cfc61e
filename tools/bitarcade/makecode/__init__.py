"""Runs MakeCode Python unchanged, by translating it onto lib/mc_*.py. See docs/makecode.md."""

from bitarcade.bundling.source import Module
from bitarcade.makecode.dialect import is_makecode


def adapt(module: Module) -> Module:
    """The module as MicroPython, on the same line numbers, if it is in MakeCode's dialect."""
    if module.makecode is not None or not is_makecode(module):
        return module
    from bitarcade.makecode.translate import translate  # Most programs never need it.

    return translate(module)
