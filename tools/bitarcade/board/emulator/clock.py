"""Virtual time, counted in instructions, and the alarms that peripherals set on it."""

from collections.abc import Callable

US = 64
"""Ticks in a microsecond. A tick is one cycle of V2's processor, the fastest clock here."""
MS = 1000 * US
NEVER = 1 << 62

COUNTED, LIMIT = 0, 1

Callback = Callable[[], None]


class Clock:
    """`time` moves between bursts of the CPU; `now()` is exact during a burst too.

    `meter` is the CPU's own pair of words: instructions COUNTED in this burst, and their LIMIT.
    Lowering the limit ends the burst at an instruction boundary.
    """

    def __init__(self, meter: memoryview, ticks_per_instruction: int) -> None:
        self.time = 0
        self.next_due = NEVER
        """No alarm is due before this. It may be early, but is never late."""
        self.alarms: dict[Callback, int] = {}
        self.ticks_per_instruction = ticks_per_instruction
        self._meter = meter

    def now(self) -> int:
        return self.time + self._meter[COUNTED] * self.ticks_per_instruction

    def at(self, due: int, alarm: Callback) -> None:
        """Call `alarm` at this time, instead of at any time set for it before."""
        self.alarms[alarm] = due
        if due < self.next_due:
            self.next_due = due
            limit = -((self.time - due) // self.ticks_per_instruction)
            if limit < self._meter[LIMIT]:
                self._meter[LIMIT] = max(limit, 0)

    def after(self, ticks: int, alarm: Callback) -> None:
        self.at(self.now() + ticks, alarm)

    def cancel(self, alarm: Callback) -> None:
        self.alarms.pop(alarm, None)

    def cancel_all(self) -> None:
        self.alarms.clear()
        self.next_due = NEVER

    def end_burst(self) -> None:
        """Stop the CPU after this instruction, so that it can take an interrupt."""
        self._meter[LIMIT] = 0

    def skip_burst(self) -> None:
        """The CPU is only waiting for an alarm: count the rest of its burst as run."""
        self._meter[COUNTED] = max(self._meter[COUNTED], self._meter[LIMIT])

    def run_due(self) -> None:
        """Call the alarms that are due, earliest first."""
        alarms = self.alarms
        while alarms:
            due = min(alarms.values())
            if due > self.time:
                self.next_due = due
                return
            for alarm, its_due in alarms.items():  # noqa: B007 - the loop finds `alarm`
                if its_due == due:
                    break
            del alarms[alarm]
            alarm()
        self.next_due = NEVER
