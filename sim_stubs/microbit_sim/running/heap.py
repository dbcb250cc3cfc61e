"""Raises MemoryError once a program surely holds more than the board's heap.

It counts the least that each value could take there, so a program that fits is not stopped.
The exception is a number of over 24,000 digits: doubling up to a V2's limit would take too long.
"""

import sys
import traceback
from array import array
from collections.abc import Callable, Mapping
from types import FrameType, ModuleType
from typing import Any, NoReturn

from ..parts.image import Image

_COUNT_EVERY_BYTES = 4_000_000
_COUNT_EVERY_BATCHES = 16
_MOST_BITS = 80_000
_SEQUENCES = (list, tuple, str, bytes, bytearray)


def least_bytes(value: Any) -> int:
    """What a value takes, without the values in it."""
    kind = type(value)
    if kind is int:  # Making a long number takes room for the one that it is made from, too.
        return bits // 4 if (bits := value.bit_length()) > 31 else 0
    if kind in (str, bytes, bytearray, array):
        return len(value)
    if kind in (list, tuple, set, frozenset, dict):
        return 4 * len(value)
    return len(value._pixels) // 2 if kind is Image else 0


class Heap:
    def __init__(
        self, size: int, modules: Mapping[str, ModuleType], owns: Callable[[FrameType], bool]
    ) -> None:
        self._size = size
        self._modules = modules
        self._owns = owns
        self._made = 0

    def made(self, value: Any) -> Any:
        """Pass on the result of an operation that can make a value much larger."""
        if type(value) is not float and (size := least_bytes(value)):
            if type(value) is int and value.bit_length() > _MOST_BITS:
                _refuse(size)
            self._take(size)
        return value

    def times(self, left: Any, right: Any) -> Any:
        if type(left) in _SEQUENCES or type(right) in _SEQUENCES:
            items, count = (left, right) if type(right) is int else (right, left)
            if type(count) is int and count > 0:
                self._take(least_bytes(items) * count)
            return left * right
        return self.made(left * right)

    def power(self, base: Any, exponent: Any) -> Any:
        if type(base) is type(exponent) is int and exponent > 0 and base:
            self._take((base.bit_length() - 1) * exponent // 8)
        return base**exponent

    def shift(self, number: Any, places: Any) -> Any:
        if type(number) is type(places) is int and number and places > 0:
            self._take(places // 8)
        return self.made(number << places)

    def count_steps(self) -> None:
        """A program can also grow a little at a time, so count now and then."""
        self._made += _COUNT_EVERY_BYTES // _COUNT_EVERY_BATCHES
        self._take(0)

    def _take(self, size: int) -> None:
        if size > self._size:
            _refuse(size)
        self._made += size
        if self._made >= _COUNT_EVERY_BYTES:
            self._made = 0
            if self._holds_too_much():
                _refuse(max(size, 16))

    def _holds_too_much(self) -> bool:
        held, seen = 0, set()
        calls = (frame for frame, _ in traceback.walk_stack(sys._getframe()) if self._owns(frame))
        scopes = (*map(vars, self._modules.values()), *(frame.f_locals for frame in calls))
        waiting = [v for scope in scopes for name, v in scope.items() if name[:2] != "__"]
        while waiting and held <= self._size:
            value = waiting.pop()
            if id(value) not in seen:
                seen.add(id(value))
                held += least_bytes(value)
                if isinstance(value, dict):
                    waiting += (*value, *value.values())
                elif isinstance(value, list | tuple | set | frozenset):
                    waiting += value
                elif type(value).__module__ in self._modules:
                    waiting.append(getattr(value, "__dict__", None))
                elif isinstance(value, type) and value.__module__ in self._modules:
                    waiting += (v for name, v in vars(value).items() if name[:2] != "__")
        return held > self._size


def _refuse(size: int) -> NoReturn:
    raise MemoryError(f"memory allocation failed, allocating {size} bytes")
