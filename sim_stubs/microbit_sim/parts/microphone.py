"""V2's `microbit.microphone`. It is off, and so hears no event, until the program first uses it."""

from ..core.clock import Alarm
from ..core.context import PartContext
from .audio import SoundEvent
from .calls import Part, method, to_int

_LOUD, _QUIET = vars(SoundEvent)["LOUD"], vars(SoundEvent)["QUIET"]
_LOUD_FROM, _QUIET_UP_TO = 145, 115
_WARM_UP_US = 30_000
_HISTORY = 8
_SOON_US = 400_000
_FIRST_READING = (
    "On a real V2, the first microphone.sound_level() gives 0, since it only starts the measuring. "
    "Call it once at the top of the program, and sleep(50) before you rely on it."
)


class MicroBitMicrophone(Part):
    def __init__(self, context: PartContext) -> None:
        super().__init__(context)
        self._listening_from: int | None = None
        self._warning: Alarm | None = None  # Until the level is first read.
        self._latest: object = None
        self._history: list[object] = []
        self._unread_events = [False, False]  # Quiet, then loud.

    @method
    def sound_level(self) -> int:
        """The firmware's first reading is 0. That matters only if no other soon follows."""
        self._switch_on()
        if self._warning:
            self._warning.cancel()
        elif self._surroundings.sound:
            self._warning = self._clock.at(
                self._clock.now + _SOON_US,
                lambda: self._context.recorder.record_notice(_FIRST_READING),
            )
        else:
            self._warning = Alarm()
        return self._surroundings.sound

    @method
    def current_event(self) -> object:
        self._switch_on()
        return self._latest or _QUIET

    @method
    def is_event(self, event: object, /) -> bool:
        self._switch_on()
        return _is_loud(event) == (self._latest is _LOUD)

    @method
    def was_event(self, event: object, /) -> bool:
        self._switch_on()
        loud = _is_loud(event)
        happened, self._unread_events[loud] = self._unread_events[loud], False
        self._history.clear()
        return happened

    @method
    def get_events(self) -> tuple[object, ...]:
        self._switch_on()
        history, self._history = self._history, []
        return tuple(history)

    @method
    def set_threshold(self, event: object, value: int, /) -> None:
        """The firmware sets the thresholds of one detector, and takes its events from another."""
        _is_loud(event)
        to_int(value)
        self._switch_on()
        self._context.recorder.record_notice(
            f"microphone.set_threshold() changes nothing in MicroPython {self._firmware.release}. "
            "For a threshold of your own, compare microphone.sound_level() with it."
        )

    def _switch_on(self) -> None:
        if self._listening_from is None:
            self._listening_from = self._clock.now + _WARM_UP_US
            self._clock.at(self._listening_from, self._hear)

    def _hear(self) -> None:
        """The sound may have changed."""
        if self._listening_from is None or self._clock.now < self._listening_from:
            return
        level = self._surroundings.sound
        event = _LOUD if level >= _LOUD_FROM else _QUIET if level <= _QUIET_UP_TO else self._latest
        if event is not self._latest:
            self._latest = event
            self._unread_events[event is _LOUD] = True
            self._history = [*self._history, event][:_HISTORY]


def _is_loud(event: object) -> bool:
    if event is not _LOUD and event is not _QUIET:
        raise ValueError("invalid sound")
    return event is _LOUD
