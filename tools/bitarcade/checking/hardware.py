"""Decides whether a crash may come from hardware that the emulated board does not have."""

import ast
import re
from collections.abc import Collection

from bitarcade.board import ProgramError
from bitarcade.board.devices import I2C, SPI, Device
from bitarcade.bundling import Bundle

_NO_ANSWER = re.compile("I2C|ENODEV|Errno 19|^19$")  # How the firmwares word that OSError.
# What comes of using an empty list from `i2c.scan()`, or the zeros from `spi.read()`.
_FROM_NO_DATA = {I2C: ("IndexError", "ValueError"), SPI: ("ZeroDivisionError",)}


def needed(error: ProgramError, bundle: Bundle, missing: Collection[Device]) -> str | None:
    """The device that might have prevented this crash, such as 'an I2C device'.

    `missing` are those that the run called on. It cannot show what they would have answered.
    """
    tree = bundle.program.trees.get(error.file or "", ast.Module([], []))
    spanning = [node for node in ast.walk(tree) if _spans(node, error.line or 0)]
    gave_up = any(_raises(node, error.type) for node in spanning)
    if I2C in missing and error.type == "OSError" and _NO_ANSWER.search(error.message):
        return I2C.name
    for device in missing:
        if gave_up or error.type in _FROM_NO_DATA.get(device, ()):
            return device.name
    # A sensor on a plain pin gives the emulator nothing to see, so here the source must say.
    functions = " ".join(ast.unparse(n) for n in spanning if isinstance(n, ast.FunctionDef))
    if gave_up and (".read_digital" in functions or "time_pulse_us" in ast.unparse(tree)):
        return "a sensor on its pins"
    return None


def _spans(node: ast.AST, line: int) -> bool:
    return isinstance(node, ast.stmt) and node.lineno <= line <= (node.end_lineno or 0)


def _raises(node: ast.AST, kind: str) -> bool:
    """Whether this is where the program raises that error itself, as a driver does."""
    if isinstance(node, ast.Assert):
        return kind == "AssertionError"
    return isinstance(node, ast.Raise) and (not node.exc or kind in ast.unparse(node.exc))
