"""`button_a` and `button_b`, and the debouncing that they share with the touch pins."""

from collections.abc import Callable
from functools import partial

from ..core.clock import Alarm
from ..core.context import PartContext
from ..interface.surroundings import BUTTON_PINS
from .calls import Part, method

_FULL = 12


class Debouncer:
    """A count that climbs on each beat while a contact is closed, and falls while it is open."""

    def __init__(self, context: PartContext, closed: Callable[[], bool]) -> None:
        self.down = False
        self.presses = 0
        self.was_pressed = self._asleep = False
        self._clock, self._beats = context.clock, context.firmware.button_beat
        self._closed = closed
        self._count, self._down_at, self._up_at = context.firmware.debounce
        self._timer = Alarm()
        self.wake()

    def wake(self) -> None:
        """The contact may have changed. Between changes the count needs no timer."""
        if not self._timer.action:
            self._timer = self._clock.at(self._clock.next_beat(self._beats), self._beat)

    def sleep(self) -> None:
        """V2's deep sleep forgets a press, unless the program has asked about presses since."""
        if self.was_pressed and self.presses:
            self.was_pressed, self.presses = False, 0
        self.down, self._count, self._asleep = False, 0, True

    def end_sleep(self, may_wake: bool) -> None:
        """The press that wakes a V2 counts at once."""
        self._asleep = False
        if may_wake and self._closed():
            self._count, self.down, self.was_pressed = self._up_at + 2, True, True
            self.presses += 1
        self.wake()

    def _beat(self) -> None:
        count = self._count + (1 if self._closed() else -1)
        if self._asleep or not 0 <= count <= _FULL:
            return
        self._count = count
        if count >= self._down_at and not self.down:
            self.down = self.was_pressed = True
            self.presses += 1
        elif count <= self._up_at:
            self.down = False
        self.wake()


class MicroBitButton(Part):
    def __init__(self, context: PartContext, name: str) -> None:
        super().__init__(context)
        self._grounded = partial(context.surroundings.is_low, BUTTON_PINS[name])
        self._contact = Debouncer(context, self._grounded)

    @method
    def is_pressed(self) -> bool:
        return self._contact.down

    @method
    def was_pressed(self) -> bool:
        was_pressed, self._contact.was_pressed = self._contact.was_pressed, False
        return was_pressed

    @method
    def get_presses(self) -> int:
        presses, self._contact.presses = self._contact.presses, 0
        return presses
