"""The low-level modules: `machine`, `gc`, `micropython` and `power`."""

import operator
from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from ..core.clock import NEVER
from ..core.context import PartContext
from ..core.leds import DARK
from .background import Background
from .buttons import MicroBitButton
from .calls import Part, function, to_int
from .pins import to_pin
from .serial import Serial
from .system import MicrobitFunctions

_T = TypeVar("_T")


class MachineModule(Part):
    def __init__(
        self, context: PartContext, unique_id: bytes, functions: MicrobitFunctions
    ) -> None:
        super().__init__(context)
        self._unique_id = unique_id
        memories = {f"mem{bits}": defaultdict[int, int](int) for bits in (8, 16, 32)}
        vars(self).update(memories, reset=functions.reset)

    @function
    def unique_id(self) -> bytes:
        return self._unique_id

    @function
    def freq(self) -> int:
        return self._firmware.mhz * 1_000_000

    @function
    def disable_irq(self) -> bool:
        return True

    @function
    def enable_irq(self, state: object, /) -> None:
        pass

    @function
    def time_pulse_us(self, pin: object, level: int, timeout_us: int = 1_000_000, /) -> int:
        wire, clock = to_pin(pin), self._clock
        for timed_out, waiting_at in ((-2, not to_int(level)), (-1, bool(level))):
            start = clock.now
            while (wire._wired_level() is not None and not wire._grounded()) == waiting_at:
                if clock.now - start >= to_int(timeout_us):
                    return timed_out
                clock.spend(100)
        return clock.now - start


class Gc(Part):
    """The heap is not modelled here, so it always looks nearly empty."""

    _IN_USE = 1024
    _enabled = True
    _threshold = -1

    @function
    def collect(self) -> None:
        self._clock.spend(4000)

    @function
    def enable(self) -> None:
        self._enabled = True

    @function
    def disable(self) -> None:
        self._enabled = False

    @function
    def isenabled(self) -> bool:
        return self._enabled

    @function
    def mem_alloc(self) -> int:
        return self._IN_USE

    @function
    def mem_free(self) -> int:
        return self._firmware.heap - self._IN_USE

    @function
    def threshold(self, amount: int | None = None, /) -> int | None:
        if amount is None:
            return self._threshold
        self._threshold = max(to_int(amount), -1)
        return None


class MicroPython(Part):
    _level = 0

    def __init__(self, context: PartContext, serial: Serial) -> None:
        super().__init__(context)
        self._serial = serial

    @function
    def const(self, value: _T, /) -> _T:
        return value

    @function
    def opt_level(self, level: int | None = None, /) -> int | None:
        if level is None:
            return self._level
        self._level = to_int(level)
        return None

    @function
    def kbd_intr(self, byte: int, /) -> None:
        self._serial.interrupt_byte = to_int(byte)

    @function
    def stack_use(self) -> int:
        return 0

    @function
    def mem_info(self, verbose: object = None, /) -> None:
        self._context.unmodelled("the heap")

    qstr_info = heap_lock = heap_unlock = mem_info


class V2MicroPython(MicroPython):
    @function
    def schedule(self, callback: Callable[[_T], object], argument: _T, /) -> None:
        self._clock.at(self._clock.now, lambda: callback(argument))


class PowerModule(Part):
    def __init__(
        self, context: PartContext, background: Background, buttons: list[MicroBitButton]
    ) -> None:
        super().__init__(context)
        self._background, self._buttons = background, buttons

    @function
    def off(self) -> None:
        self._background.stop()
        self._background.display.off()
        self._clock.idle_until(NEVER)

    @function
    def deep_sleep(
        self, ms: int | None = None, wake_on: Any = None, run_every: bool = True
    ) -> None:
        sources = wake_on if isinstance(wake_on, list | tuple) else [wake_on] if wake_on else []
        if not all(hasattr(source, "_grounded") for source in sources):
            raise ValueError("expecting a pin or button")
        end = NEVER if ms is None else self._clock.now + to_int(ms) * 1000
        display = self._background.display
        display._leds.light(DARK)
        self._background.in_callback, busy = not run_every, self._background.in_callback
        down = [source._grounded() for source in sources]

        def is_asleep() -> bool:
            """It wakes as a contact closes, and not because one is still closed."""
            before, down[:] = list(down), (source._grounded() for source in sources)
            return self._clock.now < end and not any(map(operator.gt, down, before))

        for button in self._buttons:
            button._contact.sleep()
        try:
            self._clock.wait_while(is_asleep)
        finally:
            for button in self._buttons:
                button._contact.end_sleep(button in sources)
        self._background.in_callback = busy
        display._draw(display._levels)
