"""A running program's values as short text. It runs none of the program's own code."""

import math
from collections.abc import Mapping
from itertools import islice
from types import FrameType

from bitarcade.frontends.classroom.inspecting.listing import ListedFile

_MOST_ITEMS = 8
_MOST_NAMES = 40
_LONGEST_TEXT = 60
_BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}", frozenset: "{}"}


def of_function(frame: FrameType) -> list[tuple[str, str]]:
    names = (item for item in frame.f_locals.items() if item[0].isidentifier())
    objects_last = sorted(islice(names, _MOST_NAMES), key=lambda item: bool(attributes(item[1])))
    return [(name, show(value)) for name, value in objects_last]


def of_file(module: Mapping[str, object], source: ListedFile) -> list[tuple[str, str]]:
    """The file's own globals, with its CONSTANTS last."""
    names = sorted((name for name in module if name in source.assigned), key=str.isupper)
    return [(name, show(module[name])) for name in names[:_MOST_NAMES]]


def attributes(value: object) -> dict[str, object]:
    """What an object holds, without waking its properties or `__getattr__`."""
    try:
        return dict(object.__getattribute__(value, "__dict__"))
    except (AttributeError, TypeError):
        return {}


def number(value: object) -> float | None:
    """The value, if it is a number that the page could draw."""
    if isinstance(value, int | float) and -1e9 < value < 1e9:
        return value + 0
    return None


def position(sprite: object) -> tuple[float, float] | None:
    x, y = (number(attributes(sprite).get(name)) for name in "xy")
    return None if x is None or y is None else (x, y)


def short(value: object) -> str:
    """For a card: a float to two places, a sprite as its position, and inner lists if short."""
    if type(value) is float and number(value) is not None:
        return f"{round(value, 2) + 0:g}"
    if type(value) in _BRACKETS and len(nested := show(value)) <= _LONGEST_TEXT:
        return nested
    at = position(value)
    return f"({short(at[0])}, {short(at[1])})" if at else show(value, 1)


def is_image(value: object) -> bool:
    kind = type(value)
    return kind.__name__ == "MicroBitImage" and kind.__module__.startswith("bitarcade.")


def show(value: object, depth: int = 2) -> str:
    kind = type(value)
    if value is None or kind is bool:
        return repr(value)
    if isinstance(value, int):
        return int.__repr__(value) if value.bit_length() < 200 else "a huge number"
    if isinstance(value, float):
        return repr(float(f"{float.__float__(value):.6g}")) if math.isfinite(value) else str(value)
    if isinstance(value, str | bytes | bytearray) and kind in (str, bytes, bytearray):
        return repr(value[:_LONGEST_TEXT]) + "…" * (len(value) > _LONGEST_TEXT)
    if kind is range:
        return repr(value)[:_LONGEST_TEXT]
    if isinstance(value, set) and kind is set and not value:
        return "set()"
    if isinstance(value, tuple) and kind is tuple and len(value) == 1 and depth:
        return f"({show(value[0], depth - 1)},)"
    if isinstance(value, list | tuple | set | frozenset) and kind in _BRACKETS:
        items = [show(item, depth - 1) for item in islice(value, _MOST_ITEMS if depth else 0)]
        return _enclose(items, len(value), _BRACKETS[kind])
    if isinstance(value, dict) and kind is dict:
        pairs = islice(value.items(), _MOST_ITEMS if depth else 0)
        items = [f"{show(key, 0)}: {show(item, depth - 1)}" for key, item in pairs]
        return _enclose(items, len(value), "{}")
    if kind.__name__ == "function":
        return f"{getattr(value, '__name__', '')}()"
    if is_image(value):
        return repr(value)[: 2 * _LONGEST_TEXT]
    fields = {name: item for name, item in attributes(value).items() if name[:1] != "_"}
    if depth < 2 or not fields or callable(value):
        return kind.__name__
    items = [f"{name}={show(item, 0)}" for name, item in islice(fields.items(), _MOST_ITEMS)]
    return kind.__name__ + _enclose(items, len(fields), "()")


def _enclose(items: list[str], count: int, brackets: str) -> str:
    return brackets[0] + ", ".join(items + ["…"] * (count > len(items))) + brackets[1]
