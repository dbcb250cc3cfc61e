"""Tells a crash that comes from missing hardware from one that is the program's own."""

import ast
import re
from collections.abc import Sequence

from bitarcade.board import ProgramError
from bitarcade.bundling import Bundle
from bitarcade.source.names import names_in
from bitarcade.source.parsing import parse_module

_NO_ANSWER = re.compile("I2C|ENODEV|Errno 19|^19$")


def needed(error: ProgramError, bundle: Bundle, notices: Sequence[str]) -> str | None:
    """The device whose absence explains this crash, such as 'an I2C device', if any does."""
    sources = {file.path: file.source for file in bundle.files if file.source}
    trees = {path: parse_module(source, path, own=False).tree for path, source in sources.items()}
    names = names_in(list(trees.values()))
    used, said = {*names.read, *names.attributes}, " ".join(notices)
    tree = trees.get(error.file or "", ast.Module([], []))
    here = [node for node in ast.walk(tree) if getattr(node, "lineno", 0) == error.line]
    gave_up = any(_raises(node, error.type) for node in here)
    if "i2c" in used and "I2C" in said:
        unanswered = error.type == "OSError" and _NO_ANSWER.search(error.message)
        none_found = error.type in ("IndexError", "ValueError") and _uses(here, "scan", tree)
        if unanswered or none_found or gave_up:
            return "an I2C device"
    read_zero = error.type == "ZeroDivisionError"
    if "spi" in used and "SPI" in said and (gave_up or (read_zero and _uses(here, "read", tree))):
        return "an SPI device"
    if "uart" in used and "serial data" in said and gave_up:
        return "a serial device on its pins"
    if gave_up and _raised_after_reading_a_pin(tree, error.line):
        return "a sensor on its pins"
    return None


def _raises(node: ast.AST, kind: str) -> bool:
    """Whether this is where the program raises that error itself, as a driver does."""
    if isinstance(node, ast.Assert):
        return kind == "AssertionError"
    return isinstance(node, ast.Raise) and (not node.exc or kind in ast.unparse(node.exc))


def _uses(nodes: Sequence[ast.AST], method: str, tree: ast.Module) -> bool:
    """Whether these nodes call the method, or use a variable that was given its result."""
    results = {
        ast.unparse(target)
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign) and f".{method}(" in ast.unparse(node.value)
        for target in node.targets
    }
    spelt = {ast.unparse(node) for node in nodes if isinstance(node, ast.Name | ast.Attribute)}
    return bool(results & spelt) or any(name.endswith(f".{method}") for name in spelt)


def _raised_after_reading_a_pin(tree: ast.Module, line: int | None) -> bool:
    around = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef)
        and node.lineno <= (line or 0) <= (node.end_lineno or 0)
    ]
    reads = {
        node.attr for one in around for node in ast.walk(one) if isinstance(node, ast.Attribute)
    }
    return "read_digital" in reads or "time_pulse_us" in ast.unparse(tree)
