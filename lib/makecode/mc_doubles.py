"""MakeCode layer: sending numbers by radio. All but 32-bit whole numbers go as 64-bit floats."""

import math
import struct

from mc_radio import DOUBLE, NAMED_NUMBER, NUMBER, send_packet, send_whole


def send_number(number: float, name: bytes = b"") -> None:
    if -0x80000000 <= number < 0x80000000 and number == int(number):
        send_whole(int(number), name)
    else:
        send_packet(DOUBLE + (NAMED_NUMBER if name else NUMBER), _double(number) + name)


def _double(number: float) -> bytes:
    """The board's 0.1 is 0.09999999, and a MakeCode board must be sent a true 0.1."""
    size = abs(number)
    if not 1e-9 < size < 1e15:
        return struct.pack("<d", number)
    scale = 1
    digits = 0
    # Find the shortest decimal that is within a millionth.
    while abs(size * scale - digits) * 1000000 > size * scale:
        scale *= 10
        digits = int(2 * size * scale + 1) // 2
    power = math.frexp(size)[1]
    twice = (digits << 54 - power) // scale
    top = power + 1021 + 2048 * (number < 0)  # The sign and the exponent.
    return struct.pack("<Q", (top << 52) + (twice + 1) // 2)
