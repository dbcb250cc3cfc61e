"""Formats values and exceptions as the firmware does, where CPython differs."""

import contextlib
import math
import re
from collections.abc import Iterator
from typing import Any

from .calls import to_float

ERRNO = {
    "EPERM": 1,
    "ENOENT": 2,
    "EIO": 5,
    "EBADF": 9,
    "EAGAIN": 11,
    "ENOMEM": 12,
    "EACCES": 13,
    "EEXIST": 17,
    "ENODEV": 19,
    "EISDIR": 21,
    "EINVAL": 22,
    "ENOSPC": 28,
    "EOPNOTSUPP": 95,
    "ENOTCONN": 107,
    "ETIMEDOUT": 110,
    "EALREADY": 114,
    "EINPROGRESS": 115,
}

_OPERATORS = {
    r"\+": "__add__",
    "-": "__sub__",
    "<=": "__le__",
    ">=": "__ge__",
    "<": "__lt__",
    ">": "__gt__",
    ".*": "",
}
# CPython's message, and V1's for the same slip. V2's are V1's with _CONTRACTIONS.
_MESSAGES = {
    r".*(division|modulo).* by zero": "division by zero",
    r"(cannot access )?(local|free) variable .*": "local variable referenced before assignment",
    r"module '.*' has no attribute ('\w+')": r"'module' object has no attribute \1",
    r"maximum recursion depth exceeded.*": "maximum recursion depth exceeded",
    r"invalid literal for int\(\) with base (\d+).*": r"invalid syntax for integer with base \1",
    r"could not convert string to float.*": "invalid syntax for number",
    r'can only concatenate str \(not "(\w+)".*': r"can't convert '\1' object to str implicitly",
    r"not enough values to unpack .*got (\d+)\)": r"need more than \1 values to unpack",
    r"(too many values to unpack \(expected \d+).*": r"\1)",
    r"(\w+) indices must be integers or slices, (.*)": r"\1 indices must be integers, \2",
    r"expected a (nonnegative|positive|finite) input(, got .*)?": "math domain error",
    r"expected a number in range from -1 up to 1, got .*": "math domain error",
    r"cannot use '.*' as a (?:dict key|set element) \((.*)\)": r"\1",
    r"list assignment index out of range": "list index out of range",
    r"\S+\(\) takes (\d+) positional arguments? but (\d+) (was|were) given": (
        r"function takes \1 positional arguments but \2 were given"
    ),
    r"\S+\(\) got an (unexpected keyword argument '\w+').*": r"\1",
    r"'(\w+)' object cannot be interpreted as an integer": r"can't convert \1 to int",
    **{
        rf"(?:unsupported .* for {sign}=?:|'{sign}' not supported .* of) ('.*') and ('.*')": (
            rf"unsupported types for {name}: \1, \2"
        )
        for sign, name in _OPERATORS.items()
    },
}
_CONTRACTIONS = {
    r"^division by zero$": "divide by zero",
    r" is not (defined|iterable|callable|subscriptable)$": r" isn't \1",
    r" does not (take keyword arguments|support item assignment)$": r" doesn't \1",
}
_V1_ONLY = {r"^unsupported types for __i\w+:": "unsupported types for :"}
_KINDS = {"RecursionError": "RuntimeError", "UnboundLocalError": "NameError"}
_REWORDED = (ArithmeticError, AttributeError, ImportError, IndexError, NameError, RuntimeError)


class Record(tuple[Any, ...]):
    """A tuple whose items have names, printed as MicroPython prints one."""

    def __new__(cls, **fields: object) -> "Record":
        record = super().__new__(cls, fields.values())
        vars(record).update(fields)
        return record

    def __repr__(self) -> str:
        return "(" + ", ".join(f"{name}={value!r}" for name, value in vars(self).items()) + ")"


def os_error(name: str, v1: bool) -> OSError:
    """An OSError that holds an errno and no more."""
    number = ERRNO[name]
    return OSError(number) if v1 else _NumberedError(number)


def _numbered_error_text(error: OSError) -> str:
    number = error.args[0]
    return f"[Errno {number}] {next(name for name in ERRNO if ERRNO[name] == number)}"


_NumberedError = type(
    "OSError",
    (OSError,),
    {"__str__": _numbered_error_text, "errno": property(lambda error: error.args[0])},
)


def describe(error: BaseException, v1: bool) -> tuple[str, str]:
    """An exception's type and message."""
    kind = type(error).__name__
    if isinstance(error, SyntaxError):
        return kind, error.msg if error.msg == "unexpected indent" else "invalid syntax"
    if isinstance(error, KeyError) and len(error.args) == 1:
        return kind, show_value(error.args[0], v1)
    message = str(error)
    if isinstance(error, (*_REWORDED, TypeError, ValueError)):
        for pattern, replacement in _MESSAGES.items():
            if found := re.fullmatch(pattern, message):
                message = found.expand(replacement)
                break
        for pattern, replacement in (_V1_ONLY if v1 else _CONTRACTIONS).items():
            message = re.sub(pattern, replacement, message)
    return _KINDS.get(kind, kind), message


@contextlib.contextmanager
def reworded(v1: bool) -> Iterator[None]:
    """Give a TypeError that CPython raises the firmware's message."""
    try:
        yield
    except TypeError as error:
        raise TypeError(describe(error, v1)[1]) from None


def show_value(value: object, v1: bool) -> str:
    """What `print` gives."""
    if type(value) in (float, list, tuple, dict):
        return show_repr(value, v1)
    return describe(value, v1)[1] if isinstance(value, BaseException) else str(value)


def show_repr(value: object, v1: bool, inside: tuple[int, ...] = ()) -> str:
    """What `repr` gives."""
    if type(value) is float:
        text = f"{to_float(value):.{6 if v1 else 7}g}"
        return text + ".0" if math.isfinite(value) and text.lstrip("-").isdigit() else text
    if id(value) in inside:
        return "..."
    inside = (*inside, id(value))
    if type(value) is dict:
        pairs = (f"{show_repr(k, v1)}: {show_repr(v, v1, inside)}" for k, v in value.items())
        return "{" + ", ".join(pairs) + "}"
    if type(value) is list:
        return "[" + ", ".join(show_repr(item, v1, inside) for item in value) + "]"
    if type(value) is tuple:
        items = ", ".join(show_repr(item, v1, inside) for item in value)
        return f"({items},)" if len(value) == 1 else f"({items})"
    if isinstance(value, BaseException):
        kind, message = describe(value, v1)
        worded = len(value.args) == 1 and isinstance(value.args[0], str)
        return kind + show_repr((message,) if worded else value.args, v1, inside)
    return ascii(value) if type(value) is str else repr(value)
