"""Watches calls inside the pinned firmware, for mistakes that raise no exception."""

import struct
from itertools import pairwise
from typing import NamedTuple

from bitarcade.board.base import Board
from bitarcade.board.console import blame
from bitarcade.board.emulator import bytecode
from bitarcade.board.emulator.clock import MS
from bitarcade.board.emulator.machine import Machine
from bitarcade.board.emulator.peripherals.radio import PCNF1
from bitarcade.board.emulator.runtimes import Runtime
from bitarcade.board.emulator.v1 import V1
from bitarcade.board.interface import Stack
from bitarcade.errors import Problem
from bitarcade.models import Model


class _Build(NamedTuple):
    radio_send: int
    animate: int
    delay_register: int
    was_pressed: int
    pop_top: int
    """The opcode that throws a result away."""
    in_vm: int
    """The return address in an nlr_buf_t that mp_execute_bytecode pushed..."""
    code_state: int
    """...and how far from that buffer it keeps its mp_code_state_t."""


_BUILDS: dict[Model, _Build] = {
    "v1": _Build(0x4090, 0xFCD8, 2, 0xF16C, 0x32, 0x1_2CEB, -44),
    "v2": _Build(0x2_E68C, 0x4_480C, 1, 0x5_6CE6, 0x59, 0x4_2D75, 24),
}
_V1_GESTURE, _V1_SHOW, _V1_SLEEP, _V1_IN_MALLOC_FAIL = 0x1_5630, 0xFD50, 0x335C, 0xDA71

_TIMES = 3  # How many times running a thing must happen, to be a habit of the program.
_AT_ONCE = 2 * MS
_MOST_ASKS = 2000  # Watching every one would slow a loop that never sleeps.
_SLOW_TICK_MS = 100
_SHAKE_GAP = 200 * MS  # A shake takes four samples, and lasts less than four of these.
_POSE_GAP = 600 * MS  # A pose takes six, but it lasts, so it is only felt late.
_V1_BUSY_PER_MS = 4000  # Instructions: half of what it can run.

_ENDLESS = Problem(
    "the display stopped responding: with a delay below 0, this never ends.",
    "Keep the delay at 0 or more, with max(delay, 0).",
    code="endless-scroll",
)
_SLOW_GESTURES = Problem(
    "this loop is too slow for a V1, which feels a gesture only while it is asked often.",
    "Ask every 50 ms or so: sleep for less, and scroll with wait=False.",
    code="slow-gestures",
)
_SLOW_TICKS = Problem(
    "on a V1 these ticks take over three times as long as they ask for.",
    "Do less in each: draw and move fewer sprites.",
    code="slow-ticks",
)


class Symptoms:
    """Records each as a warning on the board, at the line of Python that was running."""

    def __init__(self, board: Board, machine: Machine, runtime: Runtime) -> None:
        self._board, self._machine, self._runtime = board, machine, runtime
        self._build = build = _BUILDS[board.model]
        self.restart()
        watch = machine.cpu.on_call
        watch(build.radio_send, self._sending)
        watch(build.animate, self._animating)
        watch(build.was_pressed, self._asking_button)
        if board.model == "v1":
            watch(_V1_GESTURE, self._asking_gesture)
            watch(_V1_SHOW, self._showing)
            watch(_V1_SLEEP, self._sleeping)

    def restart(self) -> None:
        self._last_ask: dict[int, tuple[int, int, Stack]] = {}  # By button: when, and by what.
        self._shadowed: dict[tuple[int, int], int] = {}  # By button and opcode; -1 once cleared.
        self._asks = 0
        self._gestures: list[tuple[int, int]] = []  # The time and samples, at the first asks.
        self._shown = (0, 0)  # The time and instructions, at the last picture.
        self._busy_ticks_ms: list[int] = []

    def stack(self) -> Stack:
        """The Python calls under way, outermost first, as the stored files number them."""
        memory, model = self._machine.memory, self._board.model
        return [bytecode.place(memory, model, call)[:2] for call in self._calls()][::-1]

    def heap_overflowed_stack(self) -> bool:
        """A V1 with no heap left to word its MemoryError raises another, and so on for ever."""
        failures = self._machine.memory.ram[-4096:].count(struct.pack("<I", _V1_IN_MALLOC_FAIL))
        return self._board.model == "v1" and failures > 8

    def _calls(self) -> list[int]:
        """The mp_code_state_t of each, innermost first."""
        word, calls = self._machine.memory.word, []
        buffer, below = word(self._runtime.nlr_top), 0
        while buffer > below:
            if word(buffer + 8) == self._build.in_vm:
                calls.append(word(buffer + self._build.code_state))
            buffer, below = word(buffer), buffer
        return calls

    def _first_argument(self, call: int) -> int:
        """On a V1, if it is a small integer, and otherwise 0. It is the last word of the state."""
        memory = self._machine.memory
        words = memory.read(memory.word(memory.word(call) + 8), 1)[0]
        value = memory.word(call + 20 + 4 * (words - 1))
        return value >> 1 if value & 1 else 0

    def _uses_answer(self, call: int) -> bool:
        """Whether it keeps what its present call returns. If not, it asks only to clear events."""
        memory = self._machine.memory
        return memory.read(memory.word(call + 4) + 2, 1)[0] != self._build.pop_top

    def _sending(self) -> None:
        """It is given two pieces. For text, the first is a header."""
        first, second = self._machine.cpu.register(1), self._machine.cpu.register(3)
        room = self._machine.circuit.radio.registers[PCNF1] & 0xFF
        if 0 < room < first + second:
            self._board.record_cut_message(max(room - first, 0) if second else room, self.stack())

    def _animating(self) -> None:
        if self._machine.cpu.register(self._build.delay_register) >> 31:
            self._board.record_warning(_ENDLESS, self.stack())

    def _asking_button(self) -> None:
        """A was_pressed() that only ever comes straight after another has no press left to see."""
        self._asks += 1
        if self._asks > _MOST_ASKS or not (calls := self._calls()):
            return
        memory, now = self._machine.memory, self._machine.clock.now()
        button, opcode = self._machine.cpu.register(0), memory.word(calls[0] + 4)
        then, other, earlier = self._last_ask.get(button, (0, opcode, ()))
        times = self._shadowed.get((button, opcode), 0)
        follows = other != opcode and now - then < _AT_ONCE
        times = times + 1 if times >= 0 and follows and self._uses_answer(calls[0]) else -1
        self._shadowed[button, opcode] = times
        suspected = any(n > 0 for (one, _), n in self._shadowed.items() if one == button)
        self._last_ask[button] = now, opcode, self.stack() if suspected else ()
        if times == _TIMES and earlier:
            line = blame(self._board.bundle, "", "", earlier, shrunk=True).line
            what = f"line {line} uses up the press that this line wants."
            advice = "was_pressed() tells of a press only once. Keep its answer in a variable."
            self._board.record_warning(Problem(what, advice, code="press-used-up"), self.stack())

    def _asking_gesture(self) -> None:
        """Only the first few count: a quick loop may stop later, to scroll a score."""
        circuit = self._machine.circuit
        assert isinstance(circuit, V1)
        now, asks = self._machine.clock.now(), self._gestures
        if len(asks) > _TIMES or (asks and now - asks[-1][0] < 10 * MS):  # Or in the same pass.
            return
        if not all(map(self._uses_answer, self._calls()[:1])):
            return
        asks.append((now, circuit.accelerometer.samples_read))
        bundle = self._board.bundle
        gap = _SHAKE_GAP if bundle and "shake" in bundle.program.uses.strings else _POSE_GAP
        slow = [end - start > gap * max(m - n, 1) for (start, n), (end, m) in pairwise(asks)]
        if sum(slow) == _TIMES:
            self._board.record_warning(_SLOW_GESTURES, self.stack())

    def _showing(self) -> None:
        then, before = self._shown
        self._shown = now, done = self._machine.clock.now() // MS, self._machine.instructions
        busy = done - before > _V1_BUSY_PER_MS * (now - then)
        self._busy_ticks_ms = [*self._busy_ticks_ms, now - then][-_TIMES:] if busy else []

    def _sleeping(self) -> None:
        """lib/'s `wait` sleeps now and then however late it is. It is given the tick's length."""
        ticks = self._busy_ticks_ms
        if len(ticks) < _TIMES or min(ticks) < _SLOW_TICK_MS or not (stack := self.stack()):
            return
        caller = blame(self._board.bundle, "", "", stack[-1:], shrunk=True)
        asked_ms = self._first_argument(self._calls()[0])
        if caller.file == "lib/controls.py" and 0 < 3 * asked_ms < min(ticks):
            self._board.record_warning(_SLOW_TICKS, stack)
