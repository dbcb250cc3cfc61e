"""Finds a file that the program opens to read, and that will not be on the board."""

import ast
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from bitarcade.checking.reading.mistakes import Finding
from bitarcade.errors import Problem
from bitarcade.source import api
from bitarcade.source.names import names_in

_ANY = "\0"


def missing_files(
    tree: ast.Module, path: str, program: list[ast.Module], stored: Collection[str]
) -> Iterator[Finding]:
    """`program` is all of the bundle's modules, since any of them may write the file first."""
    if "open" not in (names := names_in([tree])).read or names.bound["open"]:
        return
    neighbours = list(Path(path).parent.glob("*"))
    written = [name for other in program for _, name, writes in _opened(other) if writes]
    for call, name, writes in _opened(tree):
        known = [*stored, *written]
        if writes or not name.strip(_ANY) or any(_alike(name, other) for other in known):
            continue
        beside = sorted(f.name for f in neighbours if _alike(name, f.name))
        shown = name.replace(_ANY, "*")
        what = f"this opens {shown}, and there is no such file on the board."
        if beside:
            what = f"this opens {shown}, but {beside[0]} is left out of the hex."
            advice = "Write each file's whole name in quotes somewhere in the program."
        elif re.search(r"[/\\]", name):
            advice = (
                "The board has no folders. Put the file beside this one, and use just its name."
            )
        else:
            others = (file.name for file in neighbours if file.suffix != ".py")
            advice = api.suggest(shown, others, "Put it beside this file, or catch OSError.")
        yield Finding(call, Problem(what, advice), "OSError", likely=_ANY in name)


def _opened(tree: ast.Module) -> Iterator[tuple[ast.Call, str, bool]]:
    """Each call of open, the name as far as it is known, and whether it may write."""
    bound = names_in([tree]).bound
    constants = {}
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name(name)], value) if bound[name] == 1:
                constants[name] = _text(value, {})
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("open"), [file, *rest], keywords):
                modes = (_text(m, constants) for m in (*rest, *(k.value for k in keywords)))
                yield node, _text(file, constants), any(set(mode) - set("rbt") for mode in modes)


def _text(node: ast.expr, constants: dict[str, str]) -> str:
    match node:
        case ast.Constant(str(text)):
            return text
        case ast.Name(name):
            return constants.get(name, _ANY)
        case ast.BinOp(left, ast.Add(), right):
            return _text(left, constants) + _text(right, constants)
        case ast.BinOp(ast.Constant(str(text)), ast.Mod()):
            return re.sub(r"%\d*\w", _ANY, text)
        case ast.Call(ast.Attribute(ast.Constant(str(text)), "format")):
            return re.sub(r"\{[^{}]*\}", _ANY, text)
    return _ANY


def _alike(one: str, other: str) -> bool:
    """Whether they could be one name, going by how each starts and ends."""
    if _ANY not in one + other:
        return one == other
    starts, ends = zip(*((n.split(_ANY)[0], n.split(_ANY)[-1]) for n in (one, other)), strict=True)
    short_start, long_start = sorted(starts, key=len)
    short_end, long_end = sorted(ends, key=len)
    return bool(long_start.startswith(short_start) and long_end.endswith(short_end))
