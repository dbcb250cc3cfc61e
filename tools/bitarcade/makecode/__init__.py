"""Runs MakeCode Python unchanged."""

from bitarcade.bundling.source import Module


def adapt(module: Module) -> Module:
    """The module as MicroPython, on the same line numbers, if it is in MakeCode's dialect."""
    return module
