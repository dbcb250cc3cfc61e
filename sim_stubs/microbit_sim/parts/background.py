"""What carries on between a program's calls: an animation, a tune, and `run_every`."""

from collections.abc import Callable

from ..core.context import PartContext
from .calls import Part
from .display import MicroBitDisplay
from .music import Music


class Background:
    def __init__(self, display: MicroBitDisplay, music: Music) -> None:
        self.display, self.music = display, music
        self.repeaters: list[Repeater] = []
        self.in_callback = False

    def stop_repeaters(self) -> None:
        for repeater in self.repeaters:
            repeater._timer.cancel()

    def stop(self) -> None:
        self.stop_repeaters()
        self.display._stop()
        self.music._timer.cancel()
        self.music._silence()


class CallbackFailed(SystemExit):
    """Carries an exception out of a `run_every` callback, past any `except Exception`."""

    def __init__(self, error: Exception) -> None:
        super().__init__(None, error)
        self.error = error


class Repeater(Part):
    """What `run_every` returns, which is also its decorator."""

    def __init__(self, context: PartContext, background: Background, period_ms: int) -> None:
        super().__init__(context)
        self._background = background
        self._period_us = max(period_ms, 1) * 1000

    def __call__(self, callback: Callable[[], object]) -> "Repeater":
        self._callback = callback
        self._due = self._clock.now - self._clock.uptime_us % 1000 + self._period_us
        self._background.repeaters.append(self)
        self._plan()
        return self

    def _plan(self) -> None:
        due = self._clock.next_beat(self._firmware.tick, self._due)
        self._timer = self._clock.at(due, self._run)

    def _run(self) -> None:
        if not self._background.in_callback:  # One callback never interrupts another.
            self._background.in_callback = True
            began = self._clock.now
            try:
                while self._due <= began:
                    self._due += self._period_us
                    self._callback()
            except Exception as error:
                raise CallbackFailed(error) from None
            finally:
                self._background.in_callback = False
            self._due = max(self._due, self._clock.now - self._period_us)
        self._plan()
