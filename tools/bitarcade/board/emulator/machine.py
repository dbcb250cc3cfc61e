"""The main loop: run due alarms, take an interrupt, run a burst or skip the idle time."""

from collections.abc import Callable
from functools import partial

from bitarcade.board.emulator import nvic
from bitarcade.board.emulator.bus import Bus
from bitarcade.board.emulator.circuit import Circuit
from bitarcade.board.emulator.clock import COUNTED, LIMIT, MS, NEVER, Clock
from bitarcade.board.emulator.cpu import HANDLER_RETURN, PC, PRIMASK, Cpu, Fault
from bitarcade.board.emulator.memory import RAM
from bitarcade.board.emulator.shortcuts.base import Routine, Shortcuts
from bitarcade.board.emulator.shortcuts.dispatcher import ShortcutDispatcher
from bitarcade.board.emulator.world import World

CYCLES_PER_INSTRUCTION = 2
_FIRST_IRQ = 16
_UNMASK_POLL = 24
"""Unicorn cannot say when interrupts are unmasked, so we look after this many instructions."""
_WAKE_GAP = MS
"""Handlers run on time, but the main program leaves WFI at most once in this long. All it does
there is look at a millisecond clock, which would otherwise be a third of the emulator's work."""


class Machine:
    """A processor and the circuit around it.

    A burst ends at an alarm, an interrupt or a whole millisecond, and never where the caller's
    time does. So a run is the same however it is cut up.
    """

    def __init__(
        self,
        design: type[Circuit],
        cpu: Cpu,
        world: World,
        shortcuts: Shortcuts,
        on_reset: Callable[[], None],
    ) -> None:
        self.cpu, self.memory = cpu, cpu.memory
        self.instructions = 0
        """Those that a shortcut stood in for count too."""
        self.running = False
        self.clock = Clock(self.cpu.meter, design.TICKS_PER_CYCLE * CYCLES_PER_INSTRUCTION)
        self._design = design
        self._world = world
        self._shortcuts = shortcuts
        self._on_reset = on_reset
        self._buses = (
            Bus(0x4000_0000, 0x4_0000, 0x1000, lambda number: self.circuit.peripheral(number)),
            Bus(0x5000_0000, 0x1000, 0x1000, lambda _: self.circuit.gpio),
            Bus(nvic.BASE, nvic.SIZE, nvic.SIZE, lambda _: self._nvic),
        )
        for bus in self._buses:
            self.cpu.map_registers(bus.base, bus.size, bus.readers, bus.writers)
        self.cpu.on_flash_write(lambda address, data: self.circuit.nvmc.program(address, data))
        self.cpu.on_supervisor_call(lambda call: self.circuit.supervisor_call(self.cpu, call))
        for address, method in design.watched_calls(self.memory).items():
            self.cpu.on_call(address, partial(self._tell_circuit, method))
        for kind in shortcuts:
            if issubclass(kind, Routine):
                self.cpu.on_call(kind.ADDRESS, partial(self._skip_routine, kind.ADDRESS))
        self._vectors = [memoryview(one).cast("I") for one in (cpu.memory.flash, cpu.memory.ram)]
        self._power_on()

    def reset(self) -> None:
        if self.running:  # Asked for by whoever is listening to the serial port or the radio.
            self._request_reset()
        else:
            self._restart()

    def freeze_after(self, ticks: int) -> None:
        """Stop the processor then, until a reset, and keep what the display shows."""
        self.clock.after(ticks, self._freeze)

    def run_until(self, end: int) -> None:
        """Run to this time, or to the end of a burst less than a millisecond after it."""
        self.running = True
        try:
            while self.clock.time < end:
                if self._reset_requested:
                    self._restart()
                elif self._halted:
                    self.clock.time = end
                else:
                    self._run_or_fault(end)
            self.circuit.report()
        finally:
            self.running = False

    def _run_or_fault(self, end: int) -> None:
        try:
            self._run(end)
        except Fault as fault:
            self.cpu.meter[COUNTED] = 0
            self.halt()
            self._world.recorder.record_error("HardFault", f"the processor {fault}")

    def _restart(self) -> None:
        self.circuit.power_down()
        self._on_reset()
        self._power_on()

    def _power_on(self) -> None:
        self.clock.cancel_all()
        self.memory.ram[:] = bytes(len(self.memory.ram))
        design, start = self._design, self._design.vector_table(self.memory)
        self._nvic = nvic.Nvic(self.clock, start, self._request_reset, armv6=not design.CORTEX_M4)
        self.circuit = design(self.clock, self._nvic, self.memory, self._world)
        self.circuit.power.on_off = self.halt
        for bus in self._buses:
            bus.forget()
        self.cpu.reset(start)
        self._reset_requested = self._halted = False
        self._at_wfi = False  # The main program is, whatever handlers are running.
        self._at_wfe = False  # The main program is, and only background handlers have run.
        self._event = False  # A handler has run since the last WFE.
        self._asleep_until = self._next_wake = self._masked_for = 0
        self._held_up_until = 0  # The main program is, for as long as skipped handlers would take.
        self._dispatcher = ShortcutDispatcher(self._shortcuts, self.cpu, self.circuit)

    def _tell_circuit(self, method: Callable[[Circuit, Cpu], None]) -> None:
        method(self.circuit, self.cpu)

    def _skip_routine(self, address: int) -> None:
        self._dispatcher.skip_routine(address)

    def _request_reset(self) -> None:
        self._reset_requested = True
        self.halt()

    def _freeze(self) -> None:
        self.circuit.frames.hold()
        self.halt()

    def halt(self) -> None:
        self._halted = True
        self.clock.end_burst()

    def _run(self, end: int) -> None:
        clock, cpu, controller, dispatcher = self.clock, self.cpu, self._nvic, self._dispatcher
        meter, state, pace = cpu.meter, cpu.state, clock.ticks_per_instruction
        dispatcher.watch()
        while (time := clock.time) < end and not self._halted:
            if clock.next_due <= time:
                clock.run_due()
                if self._halted:
                    return
            irq = controller.ready() if controller.pending & controller.enabled else None
            if irq is None and time < self._asleep_until:
                clock.time = min(clock.next_due, self._asleep_until, end)
                continue

            stop = time - time % MS + MS
            if clock.next_due < stop:
                stop = clock.next_due
            instructions = -((time - stop) // pace)
            self._asleep_until = 0
            if irq is not None and not state[PRIMASK]:
                self._masked_for = 0
                controller.begin(irq)
                if skipped := dispatcher.skip_handler(irq):
                    self.instructions += skipped
                    self._held_up_until = max(self._held_up_until, time) + skipped * pace
                    self._finish_handler()
                    continue
                cpu.enter(_FIRST_IRQ + irq, self._handler(irq))
            else:
                if irq is not None:
                    instructions = min(instructions, _UNMASK_POLL + self._masked_for // 4)
                    self._masked_for += instructions
                if self._at_wfi and not controller.active:
                    self._next_wake = time + _WAKE_GAP
                    if skipped := dispatcher.skip_sleep_round():
                        self.instructions += skipped
                        self._sleep_from(time + skipped * pace)
                        continue
                    self._at_wfi = False

            waits_for_event = cpu.run(instructions)
            counted = meter[COUNTED]
            meter[COUNTED] = 0
            stopped = counted > meter[LIMIT]  # Then the last was counted but not run.
            clock.time = time + (counted - stopped) * pace
            self.instructions += counted - stopped
            dispatcher.watch()
            if stopped:
                continue
            if state[PC] == HANDLER_RETURN + 2 and controller.active:
                cpu.leave()
                self._finish_handler()
            elif waits_for_event:
                self._at_wfe = not (self._event or controller.active)
                self._asleep_until, self._event = 0 if self._event else NEVER, False
            elif state[PC]:
                self._asleep_until, self._at_wfi = NEVER, not controller.active
                if self._at_wfi:
                    dispatcher.fall_asleep()
                    self._sleep_from(clock.time)
            else:
                raise Fault("jumped to an address where there is no code")

    def _finish_handler(self) -> None:
        irq = self._nvic.active[-1][0]
        self._nvic.finish()
        if self._at_wfe and irq in self._design.BACKGROUND_IRQS:
            self._asleep_until = 0 if self._nvic.active else NEVER
            return
        self._event, self._at_wfe = True, False
        if not self._nvic.active:
            self._asleep_until = max(self._held_up_until, self._next_wake if self._at_wfi else 0)

    def _sleep_from(self, time: int) -> None:
        self._asleep_until = max(self._dispatcher.next_suppressed(time), self._next_wake)

    def _handler(self, irq: int) -> int:
        table = self._nvic.vector_table
        try:
            return self._vectors[table >= RAM][table % RAM // 4 + _FIRST_IRQ + irq]
        except IndexError:
            raise Fault("lost its table of interrupt handlers") from None
