"""The records of what a board gives out: frames, notes, pin levels, radio packets and speech."""

from typing import Literal, NamedTuple

from . import makecode_radio
from .sensors import FULL_SCALE

Colour = tuple[int, ...]
"""Red, green and blue from 0 to 255, and then white if the strip has it."""
PinMode = Literal["digital", "pwm", "off"]

# Servos differ. These are MakeCode's figures, which the usual micro:bit servo follows.
_SERVO_PERIOD_US = range(10_000, 30_001)
_PULSE_AT_0_US, _PULSE_AT_180_US = 500, 2500
_SERVO_SLACK_US = 150
TEXT_HEADER = b"\x01\x00\x01"


class Screen(str):
    """The 25 brightnesses as the firmware spells an Image: '00900:00000:00000:00000:00500'."""

    __slots__ = ()

    def row(self, y: int) -> str:
        return self.split(":")[y]

    def column(self, x: int) -> str:
        return "".join(row[x] for row in self.split(":"))

    def pixel(self, x: int, y: int) -> int:
        return int(self.row(y)[x])

    def lit(self) -> dict[tuple[int, int], int]:
        """The brightness at each (x, y) that is not dark."""
        return {(x, y): level for y in range(5) for x in range(5) if (level := self.pixel(x, y))}


BLANK = Screen(":".join(["00000"] * 5))


class Frame(NamedTuple):
    """The display changed to `pixels`, `ms` after power-on."""

    ms: int
    pixels: Screen


class Tone(NamedTuple):
    """From `ms` on the board sounds this pitch, until the next Tone. 0 Hz is silence."""

    ms: int
    hz: int


class Packet(NamedTuple):
    """One radio transmission, in the terms of `radio.config` and `radio.send_bytes`."""

    channel: int
    address: int
    group: int
    data_rate: int
    """The RADIO peripheral's MODE: 0 is 1 Mbit/s, 1 is 2 Mbit/s, 2 is 250 kbit/s."""
    payload: bytes


class PinOutput(NamedTuple):
    """From `ms` on, the program drives this pin so."""

    ms: int
    pin: str
    """Such as 'pin0'."""
    mode: PinMode
    """'off' once it has stopped driving the pin."""
    value: int
    """0 or 1 if digital. For PWM, what `write_analog` was given: 0 to 1023."""
    period_us: int = 0

    @property
    def duty(self) -> float:
        """The share of the time that the pin is high, from 0 to 1."""
        return self.value / FULL_SCALE if self.mode == "pwm" else float(self.value)

    @property
    def angle(self) -> int | None:
        """Where a servo on this pin points, from 0 to 180, or None if it would not follow this."""
        pulse_us = self.duty * self.period_us
        low, high = _PULSE_AT_0_US, _PULSE_AT_180_US
        if self.period_us not in _SERVO_PERIOD_US:
            return None
        if not low - _SERVO_SLACK_US <= pulse_us <= high + _SERVO_SLACK_US:
            return None
        return round(180 * min(max((pulse_us - low) / (high - low), 0), 1))


class Sent(NamedTuple):
    """A radio message that left the board `ms` after power-on."""

    ms: int
    packet: Packet

    @property
    def text(self) -> str | None:
        """What `radio.send` or MakeCode's radio was given. None for a message of other bytes."""
        payload = self.packet.payload
        if (words := makecode_radio.in_words(payload)) is not None:
            return words
        if not payload.startswith(TEXT_HEADER):
            return None
        return payload.removeprefix(TEXT_HEADER).decode(errors="replace")


class Heard(NamedTuple):
    """Words given to `speech`, or the name of a sound, such as 'giggle'."""

    ms: int
    text: str
