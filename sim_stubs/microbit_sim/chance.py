"""`random`, number for number as each firmware gives it."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from .calls import Part, function, to_float, to_int, to_word

if TYPE_CHECKING:
    from .device import Device

_T = TypeVar("_T")
_WORD = 0xFFFF_FFFF


class Entropy:
    """The chip's random bytes, and the shift register that the runtime seeds from them."""

    def __init__(self, seed: int) -> None:
        self._noise = random.Random(seed)
        self.register = 0

    def byte(self) -> int:
        return self._noise.getrandbits(8)

    def reseed(self) -> None:
        self.register = int.from_bytes([self.byte() for _ in range(4)], "big")

    def below(self, limit: int) -> int:
        """Draws as many bits as the largest answer has, until they make a small enough one."""
        state, bits = self.register, range(max((limit - 1).bit_length(), 1))
        while True:
            number = 0
            for _ in bits:
                state = ((state & 0x8000_0057).bit_count() & 1) << 31 | state >> 1
                number = number << 1 | state & 1
            if number < limit:
                self.register = state
                return number

    def word(self) -> int:
        return self.below(0x10000) << 16 | self.below(0x10000)


class Random(Part):
    """What the two share. They differ in where the bits come from."""

    def _seed(self, seed: int | None) -> None:
        raise NotImplementedError

    def _bits(self, count: int) -> int:
        raise NotImplementedError

    def _below(self, limit: int) -> int:
        raise NotImplementedError

    @function
    def seed(self, n: int | None = None, /) -> None:
        self._seed(None if n is None else to_word(n))

    @function
    def getrandbits(self, n: int, /) -> int:
        return self._bits(to_int(n))

    @function
    def randrange(self, start: int, stop: Any = ..., step: int = 1, /) -> int:
        start, stop = (0, to_int(start)) if stop is ... else (to_int(start), to_int(stop))
        if not to_int(step) or not (choices := range(start, stop, step)):
            raise ValueError
        return choices[self._below(len(choices))]

    @function
    def randint(self, a: int, b: int, /) -> int:
        if to_int(a) > to_int(b):
            raise ValueError
        return a + self._below(b - a + 1)

    @function
    def choice(self, seq: Sequence[_T], /) -> _T:
        if not len(seq):
            raise IndexError
        return seq[self._below(len(seq))]

    @function
    def random(self) -> float:
        return self._fraction()

    @function
    def uniform(self, a: float, b: float, /) -> float:
        a, b = to_float(a), to_float(b)
        return to_float(a + to_float(to_float(b - a) * self._fraction()))

    def _fraction(self) -> float:
        return self._bits(23) / (1 << 23)


class V1Random(Random):
    """Draws straight from the runtime's shift register."""

    def _seed(self, seed: int | None) -> None:
        if seed is None:
            self._device.entropy.reseed()
        else:
            self._device.entropy.register = seed

    def _bits(self, count: int) -> int:
        if count > 30 or count == 0:
            raise ValueError
        return self._below(1 << 30) & (1 << max(count, 0)) - 1

    def _below(self, limit: int) -> int:
        return self._device.entropy.below(limit)


class V2Random(Random):
    """MicroPython's Yasmarang generator, seeded when `random` is first imported."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._seed(None)

    def _seed(self, seed: int | None) -> None:
        self._state = (self._device.entropy.word() if seed is None else seed, 69, 233, 0)

    def _bits(self, count: int) -> int:
        if not 0 <= count <= 32:
            raise ValueError("bits must be 32 or less")
        if not count:
            return 0
        pad, n, d, dat = self._state
        pad = pad + dat + d * n & _WORD
        pad = (pad << 3 | pad >> 29) & _WORD
        d ^= (pad << 31 | pad >> 1) & _WORD
        dat = (dat ^ pad ^ d >> 8 ^ 1) & 0xFF
        self._state = (pad, pad | 2, d, dat)
        return (pad ^ d << 5 ^ pad >> 18 ^ dat << 1) & (1 << count) - 1

    def _below(self, limit: int) -> int:
        while (number := self._bits(min(limit.bit_length(), 32))) >= limit:
            pass
        return number
