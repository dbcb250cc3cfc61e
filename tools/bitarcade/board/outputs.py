"""What a board gives out besides its LEDs and notes: pins, NeoPixels, radio and speech."""

from typing import Literal, NamedTuple

from bitarcade.board.events import Packet
from bitarcade.board.sensors import FULL_SCALE
from bitarcade.makecode import packets

Colour = tuple[int, ...]
"""Red, green and blue from 0 to 255, and then white if the strip has it."""
PinMode = Literal["digital", "pwm", "off"]

# Servos differ. These are MakeCode's figures, which the usual micro:bit servo follows.
_SERVO_PERIOD_US = range(10_000, 30_001)
_PULSE_AT_0_US, _PULSE_AT_180_US = 500, 2500
_SERVO_SLACK_US = 150
_TEXT_HEADER = b"\x01\x00\x01"


class Device(NamedTuple):
    """Something that a program may expect on the edge connector, and that we do not emulate."""

    name: str
    notice: str


I2C = Device("an I2C device", "No I2C device is attached to the emulated board.")
SPI = Device("an SPI device", "No SPI device is attached to the emulated board: it reads zeros.")
UART = Device(
    "a serial device on its pins",
    "No serial device is attached to the emulated board's pins, so data sent there is lost.",
)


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
        if (words := packets.in_words(payload)) is not None:
            return words
        if not payload.startswith(_TEXT_HEADER):
            return None
        return payload.removeprefix(_TEXT_HEADER).decode(errors="replace")


class Heard(NamedTuple):
    """Words given to `speech`, or the name of a sound, such as 'giggle'."""

    ms: int
    text: str
