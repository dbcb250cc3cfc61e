"""Built-in behaviour where CPython would do more than the board, or otherwise."""

import builtins
import functools
import os
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from ..parts.formatting import show_value

_TEXT = """
    find rfind index rindex join split rsplit startswith endswith strip lstrip rstrip format replace
    count lower upper isspace isalpha isdigit isupper islower
"""
_METHODS: dict[type, str] = {
    str: _TEXT,
    bytes: _TEXT,
    bytearray: "append extend",
    int: "from_bytes to_bytes",
}
_V2_METHODS: dict[type, str] = {str: "encode", bytes: "decode", bytearray: "decode"}
_ENDS = frozenset({"startswith", "endswith"})
_COMPARISONS = ("__lt__", "__le__", "__gt__", "__ge__")


@functools.cache
def _missing_methods(v1: bool) -> dict[type, frozenset[str]]:
    """What CPython's basic types can do and the board's cannot."""
    missing = {}
    for kind in (*_METHODS, float):
        present = f"{_METHODS.get(kind, '')} {'' if v1 else _V2_METHODS.get(kind, '')}".split()
        missing[kind] = frozenset(n for n in dir(kind) if n[0] != "_" and n not in present)
    return missing


def intercepted_methods(v1: bool) -> frozenset[str]:
    """Those that must be looked up by `method`."""
    return _ENDS.union(*_missing_methods(v1).values())


def method(v1: bool, value: object, name: str) -> object:
    if name in _missing_methods(v1).get(type(value), ()):
        raise AttributeError(f"'{type(value).__name__}' object has no attribute '{name}'")
    if name in _ENDS and type(value) in (str, bytes):
        return functools.partial(_at_the_end, v1, getattr(value, name))
    return getattr(value, name)


def _at_the_end(v1: bool, test: Callable[..., bool], text: object, *limits: int) -> bool:
    """`startswith` and `endswith` take one text, and never a tuple of them."""
    if len(limits) > 1:
        raise TypeError(f"function expected at most 3 arguments, got {len(limits) + 2}")
    if not isinstance(text, str | bytes) and not (v1 and isinstance(text, tuple | list)):
        raise TypeError(f"can't convert '{type(text).__name__}' object to str implicitly")
    if limits and test.__name__ == "endswith":
        raise NotImplementedError("start/end indices")
    return isinstance(text, str | bytes) and test(text, *limits)


def to_str(v1: bool, callee: Callable[[object], object], value: object) -> object:
    return show_value(value, v1) if callee is str else callee(value)


def stepped(value: Any, start: int | None, stop: int | None, step: int | None) -> object:
    if step not in (1, None) and isinstance(value, str | bytes | bytearray | tuple):
        raise NotImplementedError("only slices with step=1 (aka None) are supported")
    return value[start:stop:step]


def rounded(v1: bool, number: Any, /, *digits: Any) -> object:
    if not digits:
        return round(number)
    if type(number) is int:
        if not v1:
            raise NotImplementedError
        return number
    if digits[0] is None:
        raise TypeError("can't convert NoneType to int")
    return round(float(number) if type(number) is bool else number, *digits)


def build_class(*parts: Any, **named: Any) -> object:
    """The board never answers `a > b` by asking `b < a`, as CPython does."""
    made = builtins.__build_class__(*parts, **named)
    lacking = [name for name in _COMPARISONS if getattr(made, name) is getattr(object, name)]
    for name in lacking if len(lacking) < len(_COMPARISONS) else ():
        setattr(made, name, functools.partialmethod(_no_comparison, name))
    return made


def _no_comparison(left: object, name: str, right: object) -> NoReturn:
    kinds = f"'{type(left).__name__}', '{type(right).__name__}'"
    raise TypeError(f"unsupported types for {name}: {kinds}")


def debugger() -> object:
    """What `breakpoint()` calls. CPython's own would import pdb as if it were on the board."""
    if theirs := sys._getframe(1).f_globals.get("breakpoint"):
        return theirs
    if sys.breakpointhook is not sys.__breakpointhook__:
        return sys.breakpointhook
    if os.environ.get("PYTHONBREAKPOINT") == "0":
        return lambda: None
    import pdb

    return pdb.set_trace
