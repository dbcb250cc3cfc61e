"""How the firmware takes its arguments, and what it says when they are wrong."""

import functools
import inspect
import struct
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast

from ..core.context import PartContext

_F = TypeVar("_F", bound=Callable[..., Any])
_SINGLE = struct.Struct("f")


class Sealed(type):
    """A built-in type takes no new attributes, so one board cannot change another's."""

    def __setattr__(cls, name: str, value: object) -> None:
        if cls.__module__.startswith(__package__ or ""):
            raise AttributeError(f"type object '{cls.__name__}' has no attribute '{name}'")
        super().__setattr__(name, value)

    def __repr__(cls) -> str:
        return f"<class '{cls.__name__}'>"


class Unhashable(metaclass=Sealed):
    """No object of the firmware's can be a key in a dictionary, or be in a set."""

    __slots__ = ()

    def __hash__(self) -> int:
        raise TypeError(f"unsupported type for __hash__: '{type(self).__name__}'")


class Part(Unhashable):
    """Something that a program can hold. It sees the names with no leading underscore."""

    def __init__(self, context: PartContext) -> None:
        self._context = context
        self._firmware, self._clock = context.firmware, context.clock
        self._surroundings = context.surroundings
        self._v1 = context.firmware.model == "v1"

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    if not TYPE_CHECKING:

        def __setattr__(self, name: str, value: object) -> None:
            """`pin0.write_digital = 1` is an error on the board, so it must be one here."""
            if name[0] != "_" and not name.isupper():
                raise AttributeError(f"'{type(self).__name__}' object has no attribute '{name}'")
            self.__dict__[name] = value


def method(body: _F) -> _F:
    """A method of a built-in object. The firmware counts `self` among its arguments."""
    return _checked(body, counted_self=1)


def function(body: _F) -> _F:
    """A function of a built-in module."""
    return _checked(body, counted_self=0)


def _checked(body: _F, counted_self: int) -> _F:
    """Charge for the call and check its shape. Only what follows a `/` may be a keyword."""
    _, *parameters = inspect.signature(body).parameters.values()
    positional = [p for p in parameters if p.kind <= p.POSITIONAL_OR_KEYWORD]
    required = [p.name for p in positional if p.default is p.empty]
    keywords = {p.name for p in parameters if p.kind != p.POSITIONAL_ONLY}
    least, most = len(required), len(positional)
    open_ended = any(p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD) for p in parameters)

    def argument_error(v1: bool, given: int, named: dict[str, object]) -> str | None:
        if not keywords:
            if named:
                verb = "does not" if v1 else "doesn't"
                return f"function {verb} take keyword arguments"
            return wrong_count(given + counted_self, least + counted_self, most + counted_self)
        if missing := [name for name in required[given:] if name not in named]:
            return f"'{missing[0]}' argument required"
        if given > most:
            return "extra positional arguments given"
        if not named.keys() <= keywords - {p.name for p in positional[:given]}:
            return "extra keyword arguments given"
        return None

    def check(part: Any, given: int, named: dict[str, object]) -> None:
        if not open_ended and (message := argument_error(part._v1, given, named)):
            raise TypeError(message)

    def call(self: Any, /, *args: object, **named: object) -> object:
        if self._clock:
            self._clock.call()
        if named or not least <= len(args) <= most:
            check(self, len(args), named)
            return body(self, *args, **named)
        return body(self, *args)

    def bare_call(self: Any, /, *args: object, **named: object) -> object:
        """The same for the calls that a program polls, which are worth a shorter path."""
        if self._clock:
            self._clock.call()
        if args or named:
            check(self, len(args), named)
        return body(self)

    return cast(_F, functools.wraps(body)(call if parameters else bare_call))


def wrong_count(given: int, least: int, most: int) -> str:
    if least == most:
        return f"function takes {least} positional arguments but {given} were given"
    if given < least:
        return f"function missing {least - given} required positional arguments"
    return f"function expected at most {most} arguments, got {given}"


def to_int(value: object) -> int:
    """A 32-bit integer. A float is refused."""
    if not isinstance(value, int):
        raise TypeError(f"can't convert {type(value).__name__} to int")
    if -0x8000_0000 <= value <= 0x7FFF_FFFF:
        return +value
    raise OverflowError("overflow converting long int to machine word")


def to_word(value: object) -> int:
    """The low 32 bits of an integer of any size."""
    return (value if isinstance(value, int) else to_int(value)) & 0xFFFF_FFFF


def to_float(value: object) -> float:
    """A number rounded to the board's floats, which have a 24-bit mantissa."""
    if not isinstance(value, int | float):
        raise TypeError(f"can't convert {type(value).__name__} to float")
    try:
        return float(_SINGLE.unpack(_SINGLE.pack(value))[0])
    except (OverflowError, struct.error):
        return float("inf") if value > 0 else float("-inf")


def to_text(value: object) -> bytes:
    """The UTF-8 of a str. Bytes pass too."""
    if isinstance(value, str):
        return value.encode("utf-8", "replace")
    if isinstance(value, bytes):
        return value
    raise TypeError(f"can't convert '{type(value).__name__}' object to str implicitly")


def to_bytes(value: Any) -> bytes:
    """The contents of any buffer, which to MicroPython includes a str."""
    if isinstance(value, str):
        return to_text(value)
    try:
        return bytes(memoryview(value))
    except TypeError:
        raise TypeError("object with buffer protocol required") from None


def to_writable(value: Any) -> memoryview:
    to_bytes(value)
    if isinstance(value, str) or memoryview(value).readonly:
        raise TypeError("object with buffer protocol required")
    return memoryview(value).cast("B")


def to_items(value: object, v1: bool) -> list[Any] | tuple[Any, ...]:
    if not isinstance(value, list | tuple):
        verb = "is not" if v1 else "isn't"
        raise TypeError(f"object '{type(value).__name__}' {verb} a tuple or list")
    return value
