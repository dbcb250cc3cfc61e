"""V1's PWM, which the firmware makes in TIMER0's interrupt (its pwm.c and ticker.c).

A period ends with one write that lowers every pulsing pin. Each then rises in its own time. We
go by the times that the timer was set for, which a late interrupt cannot blur.
"""

from bitarcade.board.emulator.edge.pin_events import PinEvents
from bitarcade.board.emulator.peripherals.gpio import Gpio, pins_in
from bitarcade.board.emulator.peripherals.timer import CC, EVENTS_COMPARE, Timer

_CHANNEL = 2
_TICK_US = 16
_TIMER_WRAP = 1 << 24
_STEPS = 1024
_MUSIC_VALUE = 128


class SoftwarePwm:
    def __init__(self, timer: Timer, gpio: Gpio, events: PinEvents) -> None:
        self.in_interrupt = False
        self._timer, self._gpio, self._events = timer, gpio, events
        self._due = 0
        self._ticks = 0  # Since the period began.
        self._rose: dict[int, int] = {}
        self._asked: set[int] = set()
        self._awaited: dict[int, int] = {}  # How many more periods must end.
        event, compare = EVENTS_COMPARE + 4 * _CHANNEL, CC + 4 * _CHANNEL
        self._clear_event, self._set_compare = timer.writer(event), timer.writer(compare)
        timer.on_write |= {event: self._begin, compare: self._end}

    def expect(self, pin: int) -> None:
        """The program called `write_analog`. If no pulses come, it gave 0."""
        self._asked.add(pin)
        self._awaited.setdefault(pin, 2)

    def is_pulsing(self, pin: int) -> bool:
        return pin in self._asked and pin not in self._awaited

    def forget(self, pin: int) -> None:
        self._asked.discard(pin)
        self._awaited.pop(pin, None)
        self._rose.pop(pin, None)

    def written(self, named: int, before: int) -> None:
        if named & self._gpio.out:
            self._rose[named.bit_length() - 1] = self._ticks
            return
        rose, period = self._rose, self._ticks
        self._rose, self._ticks = {}, 0
        if all(pin in rose for pin in pins_in(named)):  # Else a pin left, and cut it short.
            for pin, ticks in rose.items():
                self._report(pin, ticks, period)
        for pin in pins_in(named & before):
            if pin not in rose:  # It has just left, and the firmware lowers it one last time.
                self._events.level(pin, 0)
        for pin in list(self._awaited):
            self._awaited[pin] -= 1
            if named >> pin & 1:
                del self._awaited[pin]
            elif not self._awaited[pin]:
                self.forget(pin)
                self._events.level(pin, self._gpio.out >> pin & 1)

    def _report(self, pin: int, low_ticks: int, period: int) -> None:
        if pin not in self._asked and low_ticks == (_STEPS - _MUSIC_VALUE) * period // _STEPS:
            self._events.sound(pin)
        elif period:
            self._asked.add(pin)
            # In a short period several values share a tick. Take the middle one, or the top.
            least, beyond = (-(-ticks * _STEPS // period) for ticks in (low_ticks, low_ticks + 1))
            low_steps = (least + beyond - 1) // 2 if low_ticks else 0
            self._events.pulses(pin, _STEPS - low_steps, period * _TICK_US)

    def _begin(self, value: int) -> None:
        self.in_interrupt, self._due = True, self._timer.compare[_CHANNEL]
        self._clear_event(value)

    def _end(self, next_due: int) -> None:
        if self.in_interrupt:
            wait = (next_due - self._due) % _TIMER_WRAP
            if wait % _TICK_US:  # It was too late for that, so it counted from the present.
                wait = (next_due - self._timer.compare[_CHANNEL]) % _TIMER_WRAP
            self._ticks += wait // _TICK_US
            self.in_interrupt = False
        self._set_compare(next_due)
