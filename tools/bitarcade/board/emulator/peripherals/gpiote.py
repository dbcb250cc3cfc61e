"""GPIOTE (nRF52833 Product Specification, 6.9).

The only IN event is that of a released pin drifting high, which is how touch is sensed. Task
mode drives no pin: V2's display reads these settings instead.
"""

from collections.abc import Callable
from functools import partial

from bitarcade.board.emulator.peripherals.base import Peripheral, Slot
from bitarcade.board.emulator.peripherals.gpio import Gpio

EVENTS_IN = 0x100
EVENTS_PORT = 0x17C
CONFIG = 0x510

CHANNELS = 8
MODE_EVENT, MODE_TASK = 1, 3


class Gpiote(Peripheral):
    def __init__(
        self,
        slot: Slot,
        gpio: Gpio,
        signal: Callable[[int], None] = lambda event: None,
        rise_time: Callable[[int], int | None] = lambda pin: None,
    ) -> None:
        super().__init__(slot)
        self.on_detect: Callable[[], None] = lambda: None
        self._signal = signal
        self._rise_time = rise_time
        gpio.on_detect = self._detected
        for channel in range(CHANNELS):
            self._add_channel(channel)

    def drives_pin(self, channel: int) -> bool:
        return self.registers[CONFIG + 4 * channel] & 3 == MODE_TASK

    def _add_channel(self, channel: int) -> None:
        offset, registers, alarms = CONFIG + 4 * channel, self.registers, self.clock.alarms
        risen = partial(self._risen, EVENTS_IN + 4 * channel)

        def configure(value: int) -> None:
            registers[offset] = value
            if value & 3 == MODE_EVENT and (ticks := self._rise_time(value >> 8 & 63)):
                self.clock.after(ticks, risen)
            elif risen in alarms:
                del alarms[risen]

        self.on_write[offset] = configure

    def _risen(self, event: int) -> None:
        self.fire(event)
        self._signal(self.address + event)

    def _detected(self) -> None:
        self.fire(EVENTS_PORT)
        self.on_detect()
