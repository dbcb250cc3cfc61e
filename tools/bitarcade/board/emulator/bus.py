"""Finds the function behind each register address, once."""

from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

_T = TypeVar("_T")


class BusDevice(Protocol):
    def reader(self, offset: int) -> Callable[[], int]: ...

    def writer(self, offset: int) -> Callable[[int], None]: ...


class _Table(dict[int, _T], Generic[_T]):
    def __init__(self, find: Callable[[int], _T]) -> None:
        self._find = find

    def __missing__(self, offset: int) -> _T:
        found = self[offset] = self._find(offset)
        return found


class Bus:
    """A range of addresses, cut into equal slots of one device each."""

    def __init__(
        self, base: int, size: int, slot_size: int, device: Callable[[int], BusDevice]
    ) -> None:
        self.base = base
        self.size = size
        self.readers = _Table(lambda at: device(at // slot_size).reader(at % slot_size))
        self.writers = _Table(lambda at: device(at // slot_size).writer(at % slot_size))

    def forget(self) -> None:
        """A reset makes every device anew."""
        self.readers.clear()
        self.writers.clear()
