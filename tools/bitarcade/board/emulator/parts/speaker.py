"""V2's speaker, fed by CODAL's mixer through PWM. Only square waves are heard, as notes."""

from array import array
from collections.abc import Callable

from bitarcade.board.devices import AUDIO_NOTICE
from bitarcade.board.emulator.clock import MS, US
from bitarcade.board.emulator.parts.pitch import SECOND, PitchMeter

_SAMPLE_RATE = 44_100  # What the mixer assumes. The PWM's divider comes within a quarter percent.
_MOST_LEVELS = 3  # A square wave has two, and silence a third.
_NOISE_LINGERS = 30 * MS  # The quiet moments of speech can look square.


class Speaker:
    def __init__(self, sound: Callable[[int, int], None], notice: Callable[[str], None]) -> None:
        self.pitch = PitchMeter(sound, jitter=48 * US, step=1)
        self._notice = notice
        self._level = 0
        self._edge = 0
        self._noisy_until = 0

    def play(self, start: int, sample_time: int, data: bytes) -> None:
        samples = array("H", data)
        if not samples or data == self._level.to_bytes(2, "little") * len(samples):
            return
        level, self._level = self._level, samples[-1]
        if len(set(samples)) > _MOST_LEVELS:
            self._notice(AUDIO_NOTICE)
            self._noisy_until = start + _NOISE_LINGERS
        if start < self._noisy_until:
            return
        self.pitch.speed = SECOND / _SAMPLE_RATE / max(sample_time, 1)
        for index, sample in enumerate(samples):
            if sample > level:
                edge = start + index * sample_time
                self.pitch.cycle(self._edge, edge)
                self._edge = edge
            level = sample
