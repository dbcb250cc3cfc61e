"""Sees from the free heap, sampled during play, whether a program will run out later."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from bitarcade.bundling import Bundle
from bitarcade.errors import place
from bitarcade.source.parsing import parse_module

_SHORTEST_PLAY_MS = 8000
_LEAST_FALL = 48
# Each is twice the one before, because a growing list takes its memory in doublings.
_MOMENTS = (0.22, 0.45, 0.9)
_TRIMS = ("pop", "remove", "clear", "popleft")


@dataclass(frozen=True)
class Leak:
    bytes_a_second: float
    runs_out_ms: float
    """After power-on, at the latest: a list needs room to spare when it grows."""


def find(samples: Sequence[tuple[float, int]]) -> Leak | None:
    """`samples` are (ms, free bytes). Memory that is used once, or comes back, is no leak."""
    if not samples or (span := samples[-1][0] - samples[0][0]) < _SHORTEST_PLAY_MS:
        return None
    times = [samples[0][0] + span * moment for moment in _MOMENTS]
    peaks = [max((one for one in samples if one[0] >= t), key=lambda one: one[1]) for t in times]
    (early_ms, early), (_, middle), (late_ms, late) = peaks
    if not early > middle > late or early - late < _LEAST_FALL:
        return None
    if middle - late < (early - middle) / 2:
        return None  # It is levelling off.
    rate = (early - late) / (late_ms - early_ms)
    return Leak(rate * 1000, late_ms + late / rate)


def growing(bundle: Bundle) -> tuple[list[str], bool]:
    """Where the user's lists grow with no limit in sight, and whether any other list has one."""
    places, limited = [], False
    for file in bundle.files:
        tree = parse_module((file.own and file.source) or "", file.path, own=False).tree
        limits = _limited(tree)
        repeated = [n for n in ast.walk(tree) if isinstance(n, ast.While | ast.FunctionDef)]
        counted = [n for n in ast.walk(tree) if isinstance(n, ast.For)]
        again, in_a_for = ({n for s in some for n in ast.walk(s)} for some in (repeated, counted))
        for node in ast.walk(tree):
            match node:
                case ast.Call(ast.Attribute(items, "append" | "insert" | "extend" | "add")):
                    if ast.unparse(items) in limits or node in in_a_for - again:
                        limited = True
                    elif node in again:
                        places.append(place(file.path, node.lineno))
    return places, limited


def _limited(tree: ast.Module) -> set[str]:
    """Lists that are cut to a slice, or whose length decides whether they grow or shrink."""
    found = set()
    for node in ast.walk(tree):
        match node:
            case ast.Assign([target], ast.Subscript(items, ast.Slice())):
                found |= {ast.unparse(target)} & {ast.unparse(items)}
            case ast.If(test) | ast.While(test):
                whole = ast.unparse(node)
                for call in ast.walk(test):
                    match call:
                        case ast.Call(ast.Name("len"), [items]):
                            name = ast.unparse(items)
                            ways = [f"{name}.{way}(" for way in (*_TRIMS, "append")]
                            if any(way in whole for way in (*ways, f"del {name}[", f"{name} = ")):
                                found.add(name)
    return found


def in_words(leak: Leak, board: str) -> str:
    seconds = leak.runs_out_ms / 1000
    unit, size = next(
        pair
        for pair in (("hours", 3600), ("minutes", 60), ("seconds", 0))
        if seconds >= 2 * pair[1]
    )
    return (
        f"on a {board.upper()} the free heap is falling by about {leak.bytes_a_second:.0f} bytes a "
        f"second. At that rate it will run out within about {seconds / (size or 1):.0f} {unit}."
    )
