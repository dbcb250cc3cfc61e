"""The board's source of random numbers."""

import random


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
