"""`audio`, `Sound` and `SoundEvent`. A sound is reported by name, and takes its time in silence."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..core.clock import Alarm
from ..core.context import PartContext
from .calls import Part, Sealed, Unhashable, function, to_int
from .pins import EdgeConnector

_FRAME_SAMPLES = 32
_FRAME_US = 4096
_SOUND_MS = {
    "giggle": 1491,
    "happy": 1259,
    "hello": 506,
    "mysterious": 4181,
    "sad": 1644,
    "slide": 1133,
    "soaring": 8039,
    "spring": 2326,
    "twinkle": 6722,
    "yawn": 2812,
}


class _Named(Unhashable):
    __slots__ = ("_kind", "_name")

    def __init__(self, kind: str, name: str) -> None:
        self._kind, self._name = kind, name

    def __repr__(self) -> str:
        return f"{self._kind}('{self._name}')"


def _constants(kind: str, names: str) -> type:
    members = {name.upper(): _Named(kind, name) for name in names.split()}
    return Sealed(f"MicroBit{kind}", (), members)


Sound = _constants("Sound", " ".join(_SOUND_MS))
SoundEvent = _constants("SoundEvent", "loud quiet")


class SoundEffect(Unhashable):
    WAVEFORM_SINE, WAVEFORM_SAWTOOTH, WAVEFORM_TRIANGLE, WAVEFORM_SQUARE, WAVEFORM_NOISE = range(5)
    SHAPE_LINEAR, SHAPE_CURVE, SHAPE_LOG = 1, 2, 18
    FX_NONE, FX_VIBRATO, FX_TREMOLO, FX_WARBLE = range(4)

    def __init__(
        self,
        freq_start: int = 500,
        freq_end: int = 2500,
        duration: int = 500,
        vol_start: int = 255,
        vol_end: int = 0,
        waveform: int = WAVEFORM_SQUARE,
        fx: int = FX_NONE,
        shape: int = SHAPE_LOG,
    ) -> None:
        self.freq_start, self.freq_end = _up_to(9999, freq_start), _up_to(9999, freq_end)
        self.duration = _up_to(9999, duration)
        self.vol_start, self.vol_end = _up_to(255, vol_start), _up_to(255, vol_end)
        self.waveform, self.fx, self.shape = _up_to(9, waveform), _up_to(99, fx), _up_to(99, shape)

    def copy(self) -> SoundEffect:
        return SoundEffect(**vars(self))

    def __repr__(self) -> str:
        return f"SoundEffect{tuple(vars(self).values())}"


class AudioFrame(Unhashable):
    def __init__(self) -> None:
        self._samples = bytearray([128]) * _FRAME_SAMPLES

    def __len__(self) -> int:
        return _FRAME_SAMPLES

    def __iter__(self) -> Iterator[int]:
        return iter(self._samples)

    def __getitem__(self, index: int) -> int:
        return self._samples[self._index(index)]

    def __setitem__(self, index: int, value: int) -> None:
        if not 0 <= to_int(value) <= 255:
            raise ValueError("value out of range")
        self._samples[self._index(index)] = value

    def copyfrom(self, other: Any) -> None:
        samples = bytes(other._samples if isinstance(other, AudioFrame) else other)
        self._samples[: len(samples)] = samples[:_FRAME_SAMPLES]

    def _index(self, index: int) -> int:
        if not 0 <= to_int(index) < _FRAME_SAMPLES:
            raise ValueError("index out of bounds")
        return index


class Audio(Part):
    def __init__(self, context: PartContext, connector: EdgeConnector) -> None:
        super().__init__(context)
        self._connector = connector
        self._timer = Alarm()

    @function
    def play(
        self, source: Any, wait: bool = True, pin: object = ..., return_pin: object = None
    ) -> None:
        self._timer.cancel()
        self._connector.carry_audio(pin)
        self._play_next(iter([source] if isinstance(source, _Named | SoundEffect) else source))
        self._clock.wait_while(lambda: wait and self._timer.action)

    @function
    def is_playing(self) -> bool:
        return self._timer.action is not None

    @function
    def stop(self) -> None:
        self._timer.cancel()

    def _play_next(self, sounds: Iterator[object], last: str = "") -> None:
        sound = next(sounds, None)
        if sound is None:
            return
        if isinstance(sound, SoundEffect):
            name, us = "SoundEffect", max(sound.duration, 1) * 1000
        elif isinstance(sound, _Named) and sound._name in _SOUND_MS:
            name, us = sound._name, _SOUND_MS[sound._name] * 1000
        elif isinstance(sound, AudioFrame):
            name, us = "AudioFrame", _FRAME_US
        else:
            raise TypeError("not an AudioFrame")
        if not name == last == "AudioFrame":  # A run of frames is one sound.
            self._context.recorder.record_sound(self._clock.now // 1000, name)
        self._timer = self._clock.at(self._clock.now + us, lambda: self._play_next(sounds, name))


def _up_to(most: int, value: int) -> int:
    if not 0 <= to_int(value) <= most:
        raise ValueError(f"maximum value is {most}")
    return value
