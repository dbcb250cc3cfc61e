"""Reads and parses one Python file, and explains what is wrong with it. Never runs it."""

import ast
import re
import unicodedata
import warnings
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from bitarcade import disk, limits
from bitarcade.errors import BitarcadeError
from bitarcade.paths import BOARD_CODE, ROOT
from bitarcade.source.decoding import decode, decode_as_python

LINES_APART = 100_000

_SUFFIX = re.compile(r"\.py(\.txt)?$", re.IGNORECASE)
_PASTED = {
    "\u2018\u2019\u201c\u201d\u201e": ("a curly quote", "a straight quote (' or \")"),
    "\u00a0\u202f\u2007": ("a no-break space", "an ordinary space"),
    "\u2013\u2014\u2212": ("a long dash", "a minus sign (-)"),
}
_SLIPS = {
    # Each is searched for in Python's message, followed by the line.
    r"(meant '=='|cannot assign).*\n(if|elif|while)\b": (
        "one = gives a value, and cannot compare.",
        "Use == to ask whether two things are equal.",
    ),
    r"\nelse +if\b|\nelseif\b": ("Python has no `else if`.", "Write elif."),
    r"\nelse +[^:\s]": ("`else` takes no condition.", "Write elif, or just else:"),
    r"^expected ':'": ("expected ':'.", "Put a colon at the end of this line."),
    r"^invalid syntax\n[^'\"#]*(&&|\|\|)": (
        "Python has no && or ||.",
        "Write `and` or `or`.",
    ),
    r"^invalid syntax\n[\w.]+(\+\+|--)$": (
        "Python has no ++ or --.",
        "Write += 1 or -= 1.",
    ),
    r"\n(if|elif|while)\b[^'\"#]*=[<>]": ("the = comes second.", "Write <= or >=."),
    r"^Missing parentheses in call": (
        "print needs brackets.",
        'Write print("hello").',
    ),
    r"global declaration": (
        "the name is used before `global` names it.",
        "Move this line to the top of its function.",
    ),
}


class SourceError(BitarcadeError):
    """The file is not Python that any board would accept."""

    message: str | None = None
    """For a plain SyntaxError, `what` without the type's name."""


class Renaming(NamedTuple):
    """On this source line, the stored code says `short` where the source says `name`."""

    line: int
    short: str
    name: str
    attribute: bool


@dataclass
class Module:
    """Python text, parsed. `path` is how errors name it."""

    path: str
    source: str
    tree: ast.Module
    own: bool
    makecode: str | None = None
    """The MakeCode Python that the user wrote, if `source` was translated from that."""
    renamings: tuple[Renaming, ...] = ()
    joined: tuple[str, ...] = ()
    """The paths of other modules that were merged into `tree`, each LINES_APART further on."""

    @property
    def is_lib(self) -> bool:
        return not self.own and self.path.startswith("lib/")


def module_name(file_name: str) -> str | None:
    """'game' for game.py, game.PY or game.py.txt; None for any other kind of file."""
    name, found = _SUFFIX.subn("", file_name)
    return name if found and name else None


def is_own(path: Path) -> bool:
    """Whether a file is the user's, and not one that we ship."""
    return path.resolve().parent not in BOARD_CODE


def load_module(path: Path) -> Module:
    """The tree of one of our own files is shared, so never change it."""
    folder, own = path.resolve().parent, is_own(path)
    shown = str(path) if own else (folder / path.name).relative_to(ROOT).as_posix()
    data = disk.read_bytes(path, limits.SOURCE_BYTES)
    if own:
        return parse_module(decode(data, shown), shown, own=True)
    source = decode_as_python(data, shown)
    return Module(shown, source, tree_of(source, shown), own=False)


def parse_module(source: str, path: str, *, own: bool) -> Module:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            if own:  # Only the compiler finds slips such as `return` outside a function.
                compile(source, path, "exec", dont_inherit=True)
            tree = ast.parse(source, path)
    except SyntaxError as error:
        raise _explained(error, source, path) from None
    except (RecursionError, MemoryError):
        raise _too_deep(path, None) from None
    if own:
        _check_nesting(tree, path)
    return Module(path, source, tree, own)


@lru_cache(maxsize=256)
def tree_of(source: str, path: str = "") -> ast.Module:
    """A shared tree. Two files never share one, as `path` differs."""
    return parse_module(source, path, own=False).tree


def _check_nesting(tree: ast.Module, path: str) -> None:
    level: list[ast.AST] = [tree]
    for _ in range(limits.NESTING):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if level:
        lines = [node.lineno for node in level if isinstance(node, ast.expr | ast.stmt)]
        raise _too_deep(path, min(lines, default=None))


def _too_deep(path: str, line: int | None) -> SourceError:
    return SourceError(
        f"the code is nested too deeply; the limit is {limits.NESTING} levels.",
        "Split the long expression or chain of blocks into smaller ones. Each elif is a level.",
        file=path,
        line=line,
    )


def _explained(error: SyntaxError, source: str, path: str) -> SourceError:
    lines = source.split("\n")
    number = min(error.lineno or 1, len(lines))
    line = lines[number - 1]
    if "too many" in error.msg and re.search("nested|levels", error.msg):
        return _too_deep(path, number)
    shown = "".join(c if c.isprintable() else " " for c in line.strip())[:100]
    quote = f"    {shown}\n" if shown else ""
    if cause := _cause(error, lines[:number]):
        return SourceError(cause[0], quote + cause[1], file=path, line=number)
    message, advice = _slip(error, line)
    slip = SourceError(f"SyntaxError: {message}", quote + advice, file=path, line=number)
    slip.message = message
    return slip


def _cause(error: SyntaxError, lines: list[str]) -> tuple[str, str] | None:
    """What is wrong with the characters or the indent of the last of `lines`, and the advice."""
    if lines[-1].lstrip().startswith("{\\rtf"):
        return (
            "this is rich text (RTF), not Python text.",
            "Open the program in a code editor or Notepad, and save it as plain text.",
        )
    code = re.search(r"U\+([0-9A-F]{4,6})", error.msg)
    character = chr(int(code[1], 16)) if code else ""
    # A curly quote that closes a straight one shows up as a string that never ends.
    suspects = character or (lines[-1] if "unterminated" in error.msg else "")
    for characters, (name, wanted) in _PASTED.items():
        if any(c in suspects for c in characters):
            return (
                f"there is {name} here, which often comes with code pasted from a slide.",
                f"Type {wanted} in its place, and look for more on other lines.",
            )
    if character:
        name = unicodedata.name(character, "invisible character").lower()
        return (
            f"Python does not understand the {name} (U+{ord(character):04X}) here.",
            "Delete it, or type the line again.",
        )
    indents = "".join(line[: len(line) - len(line.lstrip())] for line in lines if line.strip())
    if isinstance(error, IndentationError) and "\t" in indents and " " in indents:
        return (
            "the indentation mixes tabs and spaces, so it is not clear where this line belongs.",
            "Indent every line the same way; four spaces a level is usual.",
        )
    if isinstance(error, IndentationError):
        return (
            f"IndentationError: {error.msg}.",
            "Line it up with its block, and indent the lines after a colon.",
        )
    return None


def _slip(error: SyntaxError, line: str) -> tuple[str, str]:
    for pattern, cause in _SLIPS.items():
        if re.search(pattern, f"{error.msg}\n{line.strip()}"):
            return cause
    return (
        error.msg.rstrip(".") + ("" if error.msg.endswith("?") else "."),
        "Look for a missing colon, bracket or quote, on this line or the one before.",
    )
