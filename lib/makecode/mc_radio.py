"""MakeCode layer: sending by radio, in the packets that a board running MakeCode sends.

docs/internals/makecode.md sets out their bytes.
"""

import struct

import machine
import radio
from microbit import running_time

DATAGRAM = 1  # The protocol, in a packet's third byte.
HEADER_BYTES = 12
PACKET_BYTES = 32
MOST_TEXT = 19
MOST_NAME = 8

# Kinds of packet. Adding DOUBLE to the first two gives the kinds with a fraction in them.
NUMBER = 0
NAMED_NUMBER = 1
STRING = 2
DOUBLE = 4

# Places in `aerial`.
SWITCHED_ON = 0
SERIAL = 1  # The serial number to send, or 0.

aerial = [True, 0]


def switch_radio(on: bool) -> None:
    if on != aerial[SWITCHED_ON]:
        aerial[SWITCHED_ON] = on
        if on:
            radio.on()
        else:
            radio.off()


def serial_number() -> int:
    return struct.unpack("<ii", machine.unique_id())[1]


def tune_radio(setting: str, value: float, most: int) -> None:
    """MakeCode ignores a value that is out of range."""
    if 0 <= value <= most:
        radio.config(**{setting: int(value)})


def send_packet(kind: int, body: bytes) -> None:
    if aerial[SWITCHED_ON]:
        packet = struct.pack("<4Bii", 1, 0, DATAGRAM, kind, running_time(), aerial[SERIAL]) + body
        radio.send_bytes(packet + bytes(PACKET_BYTES - len(packet)))


def send_whole(number: int, name: bytes = b"") -> None:
    """`name` has been `counted`."""
    send_packet(NAMED_NUMBER if name else NUMBER, struct.pack("<i", number) + name)


def counted(words: str, most: int) -> bytes:
    """A length, then a byte for each letter, as on a MakeCode board. Failing that, UTF-8."""
    words = words[:most]
    data = [ord(letter) for letter in words]
    while data and (max(data) > 255 or len(data) > most):
        data = list(bytes(words, "utf-8"))
        words = words[:-1]  # In case it is still too long.
    return bytes([len(data)] + data)
