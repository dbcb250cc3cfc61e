"""Sees from the free heap, sampled during play, whether a program will run out later."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from bitarcade.bundling import Bundle
from bitarcade.errors import place
from bitarcade.source.parsing import parse_module

_SHORTEST_PLAY_MS = 8000
_LEAST_FALL = 48
# Each is twice the one before, because a growing list takes its memory in doublings.
_MOMENTS = (0.22, 0.45, 0.9)
_MANY_STEPS = 6
_TRIMS = ("pop", "remove", "clear", "popleft")


@dataclass(frozen=True)
class Leak:
    bytes_a_second: float
    runs_out_ms: float
    """After power-on, at the latest: a list needs room to spare when it grows."""
    steady: bool
    """False if it fell in a few steps, as it also does when a game loads its later parts."""


@dataclass
class Lists:
    """What the user's source says of the lists that it adds to."""

    unlimited: list[str] = field(default_factory=list)
    """The places where one grows with no limit in sight."""
    some_never_shrink: bool = False
    some_are_limited: bool = False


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
    levels = set(accumulate((free for ms, free in reversed(samples) if ms >= early_ms), max))
    return Leak(rate * 1000, late_ms + late / rate, steady=len(levels) > _MANY_STEPS)


def lists_in(bundle: Bundle) -> Lists:
    lists = Lists()
    for file in bundle.files:
        tree = parse_module((file.own and file.source) or "", file.path, own=False).tree
        limits, text = _limited(tree), ast.unparse(tree)
        repeated = [n for n in ast.walk(tree) if isinstance(n, ast.While | ast.FunctionDef)]
        counted = [n for n in ast.walk(tree) if isinstance(n, ast.For)]
        again, in_a_for = ({n for s in some for n in ast.walk(s)} for some in (repeated, counted))
        for node in ast.walk(tree):
            match node:
                case ast.Call(ast.Attribute(items, "append" | "insert" | "extend" | "add")):
                    name = ast.unparse(items)
                    if name in limits or node in in_a_for - again:
                        lists.some_are_limited = True
                    elif node in again:
                        lists.unlimited.append(place(file.path, node.lineno))
                        lists.some_never_shrink |= text.count(f"{name} = ") < 2 and not any(
                            way in text for way in _ways_to_shrink(name)
                        )
    return lists


def _ways_to_shrink(name: str) -> list[str]:
    return [f"del {name}[", *(f"{name}.{method}(" for method in _TRIMS)]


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
                            ways = (*_ways_to_shrink(name), f"{name}.append(", f"{name} = ")
                            if any(way in whole for way in ways):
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
