"""`button_a` and `button_b`, and the debouncing that they share with the touch pins."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from .calls import Part, method
from .clock import Timer

if TYPE_CHECKING:
    from .device import Device

_FULL = 12


class Debouncer:
    """A count that climbs on each beat while a contact is closed, and falls while it is open."""

    def __init__(self, device: Device, closed: Callable[[], bool]) -> None:
        self.down = False
        self.presses = 0
        self.was_pressed = False
        self._device = device
        self._closed = closed
        v1 = device.firmware.model == "v1"
        self._count = 7 if v1 else 0
        self._down_at, self._up_at = (10, 4) if v1 else (9, 1)
        self._timer = Timer()
        self.wake()

    def wake(self) -> None:
        """The contact may have changed. Between changes the count needs no timer."""
        if not self._timer.action:
            clock, firmware = self._device.clock, self._device.firmware
            self._timer = clock.at(clock.next_beat(firmware.button_beat), self._beat)

    def _beat(self) -> None:
        count = self._count + (1 if self._closed() else -1)
        if not 0 <= count <= _FULL:
            return
        self._count = count
        if count >= self._down_at and not self.down:
            self.down = self.was_pressed = True
            self.presses += 1
        elif count <= self._up_at:
            self.down = False
        self.wake()


class MicroBitButton(Part):
    def __init__(self, device: Device, name: str) -> None:
        super().__init__(device)
        self._name = name
        self._contact = Debouncer(device, self._grounded)

    def _grounded(self) -> bool:
        return self._name in self._device.held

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
