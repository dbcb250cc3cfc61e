"""`random`, number for number as each firmware gives it."""

from collections.abc import Sequence
from typing import Any, TypeVar

from ..core.context import PartContext
from ..core.entropy import Entropy
from .calls import Part, function, to_float, to_int, to_word

_T = TypeVar("_T")
_WORD = 0xFFFF_FFFF


class Random(Part):
    """V1 draws straight from the runtime's shift register."""

    def __init__(self, context: PartContext, entropy: Entropy) -> None:
        super().__init__(context)
        self._entropy = entropy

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

    def _seed(self, seed: int | None) -> None:
        if seed is None:
            self._entropy.reseed()
        else:
            self._entropy.register = seed

    def _bits(self, count: int) -> int:
        if count > 30 or count == 0:
            raise ValueError
        return self._below(1 << 30) & (1 << max(count, 0)) - 1

    def _below(self, limit: int) -> int:
        return self._entropy.below(limit)


class V2Random(Random):
    """MicroPython's Yasmarang generator, seeded when `random` is first imported."""

    def __init__(self, context: PartContext, entropy: Entropy) -> None:
        super().__init__(context, entropy)
        self._seed(None)

    def _seed(self, seed: int | None) -> None:
        self._state = (self._entropy.word() if seed is None else seed, 69, 233, 0)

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
