"""What the stand-alone board gave out, in the shapes that bitarcade's Board uses."""

from typing import NamedTuple

from .context import Packet, PinMode

_TEXT_HEADER = b"\x01\x00\x01"


class PinOutput(NamedTuple):
    """From `ms` on, the program drives this pin so. A PWM `value` is from 0 to 1023."""

    ms: int
    pin: str
    mode: PinMode
    value: int
    period_us: int

    @property
    def duty(self) -> float:
        return self.value / (1023 if self.mode == "pwm" else 1)

    @property
    def angle(self) -> int | None:
        """A servo turns from 0 to 180 degrees for pulses of 500 to 2500 µs, about 20 ms apart."""
        pulse_us = self.duty * self.period_us
        if 10_000 <= self.period_us <= 30_000 and 350 <= pulse_us <= 2650:
            return round(180 * min(max((pulse_us - 500) / 2000, 0), 1))
        return None


class Sent(NamedTuple):
    ms: int
    packet: Packet

    @property
    def text(self) -> str | None:
        """What `radio.send` was given. None for a message of other bytes."""
        before, header, text = self.packet.payload.partition(_TEXT_HEADER)
        return text.decode(errors="replace") if header and not before else None


class Heard(NamedTuple):
    """Words given to `speech`, or the name of a sound."""

    ms: int
    text: str
