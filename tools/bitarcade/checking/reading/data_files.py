"""Finds a file that the program opens to read, and that will not be on the board."""

import ast
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from bitarcade.checking.reading.mistakes import Finding
from bitarcade.errors import Problem
from bitarcade.program.opened_files import open_calls
from bitarcade.source import api
from bitarcade.source.names import names_in


def missing_files(
    tree: ast.Module, path: str, program: list[ast.Module], stored: Collection[str]
) -> Iterator[Finding]:
    """`program` is all of the bundle's modules, since any of them may write the file first."""
    if "open" not in (names := names_in([tree])).read or names.bound["open"]:
        return
    neighbours = list(Path(path).parent.glob("*"))
    written = [one.shape for other in program for one in open_calls(other) if one.may_write]
    for opened in open_calls(tree):
        shown = opened.pattern
        if opened.may_write or not shown or any(map(opened.may_open, (*stored, *written))):
            continue
        beside = sorted(file.name for file in neighbours if opened.may_open(file.name))
        what = f"this opens {shown}, and there is no such file on the board."
        if beside:
            what = f"this opens {shown}, but {beside[0]} is left out of the hex."
            advice = "Write each file's whole name in quotes somewhere in the program."
        elif re.search(r"[/\\]", shown):
            advice = (
                "The board has no folders. Put the file beside this one, and use just its name."
            )
        else:
            others = (file.name for file in neighbours if file.suffix != ".py")
            advice = api.suggest(shown, others, "Put it beside this file, or catch OSError.")
        problem = Problem(what, advice, code="no-file")
        yield Finding(opened.call, problem, "OSError", likely=opened.is_computed)
