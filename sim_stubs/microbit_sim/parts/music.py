"""`music`. Notes start and stop on the firmware's 6 ms tick, with a short gap between them."""

from collections.abc import Callable, Sequence
from typing import Any

from ..core.clock import Alarm, Interrupt
from ..core.context import PartContext
from .calls import Part, function, to_int, to_items, to_text
from .pins import EdgeConnector, Pin, to_pin
from .serial import Serial

_GAP_MS = 10
# Octave 4, A to G, in microseconds. B and E have no sharp.
_NATURALS = (2273, 2025, 3822, 3405, 3034, 2863, 2551)
_SHARPS = (2145, 0, 3608, 3214, 0, 2703, 2408)


class Music(Part):
    def __init__(self, context: PartContext, connector: EdgeConnector, serial: Serial) -> None:
        super().__init__(context)
        self._connector, self._serial = connector, serial
        self._muted, self._speaker_on = False, True
        self._bpm, self._ticks = 120, 4
        self._octave = self._length = 4
        self._notes: Sequence[object] = ()
        self._position = 0
        self._loop = False
        self._output: Pin | None = None
        self._period_us = 0
        self._timer = Alarm()

    @function
    def reset(self) -> None:
        self._bpm, self._ticks = 120, 4
        self._octave = self._length = 4

    @function
    def set_tempo(self, *, ticks: int = 0, bpm: int = 0) -> None:
        ticks, bpm = to_int(ticks), to_int(bpm)
        self._ticks = ticks & 0xFFFF or self._ticks
        self._bpm = bpm & 0xFFFF or self._bpm

    @function
    def get_tempo(self) -> tuple[int, int]:
        return self._bpm, self._ticks

    @function
    def play(self, music: Any, pin: Any = ..., wait: bool = True, loop: bool = False) -> None:
        self._octave = self._length = 4
        notes = (music,) if isinstance(music, str | bytes) else to_items(music, self._v1)
        self._take_pin(pin)
        self._notes, self._position, self._loop = notes, 0, loop
        self._after(0, self._next_note)
        self._finish(wait)

    @function
    def pitch(self, frequency: int, duration: int = -1, pin: Any = ..., wait: bool = True) -> None:
        frequency, duration = to_int(frequency), to_int(duration)
        self._take_pin(pin)
        period = 1_000_000 // (frequency & 0xFFFF_FFFF) if frequency else 0
        if self._v1 and not 256 <= period <= 1_000_000:
            self._silence()
            self._output = None
            if frequency:
                raise ValueError("invalid pitch")
        else:
            self._sound(period if frequency else self._period_us)
        if duration >= 0:
            self._notes, self._loop = (), False
            self._after(duration, self._end_note)
            self._finish(wait)
        elif self._v1:
            self._output = None

    @function
    def stop(self, pin: Any = ..., /) -> None:
        self._take_pin(pin)
        self._silence()
        if self._v1:
            self._free_pin()

    def _finish(self, wait: bool) -> None:
        try:
            self._clock.wait_while(lambda: wait and self._timer.action)
        except Interrupt:
            self._timer.cancel()
            self._silence()
            raise

    def _take_pin(self, pin: object) -> None:
        self._timer.cancel()
        pins = self._connector.pins
        output = pins["pin0"] if pin is ... else None if pin is None else to_pin(pin)
        if output and output is pins.get("pin_speaker"):
            raise ValueError("pin_speaker not allowed")
        self._free_pin()
        if not self._v1:  # V2 counts the pin as its own even if it is refused, and frees it later.
            self._output = output
        if output:
            output._acquire("music")
            output._take_from_music = self._give_up_pin
        self._output = output

    def _give_up_pin(self) -> bool:
        """V2 lets go of its pin once it has stopped playing. V1 never does when asked."""
        if willing := not (self._v1 or self._timer.action):
            self._free_pin()
        return willing

    def _free_pin(self) -> None:
        if self._output:
            self._output._mode = "unused"
        self._output = None

    def _after(self, ms: int, action: Callable[[], None]) -> None:
        # V1 counts ticks, so its idea of the time is that of the last one.
        tick, clock = self._firmware.tick, self._clock
        start = clock.next_beat(tick) - tick[0] if self._v1 else clock.now - clock.uptime_us % 1000
        self._timer = clock.at(clock.next_beat(tick, start + ms * 1000), action)

    def _next_note(self) -> None:
        if self._loop and self._position >= len(self._notes):
            self._position = 0
        if self._position >= len(self._notes):
            if self._v1:
                self._free_pin()
            return
        note = self._notes[self._position]
        self._position += 1
        if not isinstance(note, str | bytes):
            self._serial.send(b"TypeError: expecting a str for note\r\n")
            return
        period = self._read_note(to_text(note))
        if period is None:
            self._silence()
        else:
            self._sound(period)
        ms = 60_000 // self._bpm // self._ticks * self._length
        self._after(max(ms - _GAP_MS, _GAP_MS), self._end_note)

    def _end_note(self) -> None:
        self._silence()
        self._after(_GAP_MS, self._next_note)

    def _read_note(self, note: bytes) -> int | None:
        """The period of NOTE[#|b][octave][:length], or None for a rest. Nothing is refused."""
        letter, rest = ((note or b"\0")[0] & 0x1F) - 1, note[1:]
        periods, shift = _NATURALS, 0
        if rest[:1] in (b"#", b"b"):
            if rest[:1] == b"b":
                letter = letter - 1 if letter else 6
                shift = -1 if letter == 1 else 0
            periods, rest = _SHARPS, rest[1:]
        if rest and rest[:1] != b":":
            self._octave, rest = rest[0] & 0xF, rest[1:]
        if rest[:1] == b":" and rest[1:]:
            self._length = rest[1] & 0xF
            if rest[2:]:
                self._length = self._length * 10 + (rest[2] & 0xF)
        if not 0 <= letter < len(periods):
            return None
        shift += self._octave - 4
        return periods[letter] >> shift if shift >= 0 else periods[letter] << -shift

    def _sound(self, period_us: int) -> None:
        if not self._v1:
            self._period_us = period_us
            if self._muted or not (self._output or self._speaker_on):
                period_us = 0
        else:  # V1 counts in 16 microseconds, and keeps its last period if it cannot make this.
            if period_us >= 256:
                self._connector.drive.set_period(period_us)
            period_us = self._connector.drive.period_us if self._output else 0
        hz = round(1_000_000 / period_us) if period_us else 0
        self._context.recorder.record_tone(self._clock.now // 1000, hz)

    def _silence(self) -> None:
        self._context.recorder.record_tone(self._clock.now // 1000, 0)
