"""Runs a simulated board's program on a greenlet, so that the caller can own the clock."""

import sys
import threading
from collections.abc import Callable, Mapping
from types import FrameType
from typing import Any

from greenlet import GreenletExit, getcurrent, greenlet

from bitarcade.board.stub_loader import sim
from bitarcade.errors import BitarcadeError
from bitarcade.models import Model

Tracer = Callable[[FrameType, str, Any], Any]


class Runner:
    def __init__(
        self,
        model: Model,
        outside: sim.Outside,
        files: dict[str, bytes],
        sources: Mapping[str, sim.Source],
        on_restart: Callable[[], None],
        seed: int,
    ) -> None:
        self.device = sim.Device(model, outside, self.suspend, files, seed)
        self.program = sim.Program(self.device, sources)
        self.tracer: Tracer | None = None
        self._sources = sources
        self._on_restart = on_restart
        self._greenlet: greenlet | None = None
        self._thread = 0
        self._closed = False

    @property
    def frame(self) -> FrameType | None:
        """The innermost Python frame of the program's greenlet."""
        if self._greenlet is getcurrent():
            return sys._getframe()
        return self._greenlet.gr_frame if self._greenlet else None

    def advance(self, until_us: int) -> None:
        if self._closed:
            raise BitarcadeError("this board has been closed.", "Switch on a new one.")
        if self._greenlet is None:
            self._greenlet, self._thread = greenlet(self._live), threading.get_ident()
        elif self._thread != threading.get_ident():
            raise BitarcadeError(
                "this board was started on another thread.", "Run each board from one thread."
            )
        self.device.clock.set_limit(until_us)
        self._enter(self._greenlet)

    def suspend(self) -> None:
        """Called by the program: go back to whoever is running the board."""
        caller = getcurrent().parent
        assert caller is not None
        try:
            caller.switch()
        except GreenletExit:
            self._closed = True
            self.device.clock.halt()

    def reset(self) -> None:
        self.device.clock.halt()
        if self._greenlet is not getcurrent():
            self.advance(self.device.clock.now)

    def close(self) -> None:
        program, self._greenlet, self._closed = self._greenlet, None, True
        self.tracer = None
        self.device.clock.halt()
        # On any other thread, greenlet itself ends the program when it next gets the chance.
        if program and program is not getcurrent() and self._thread == threading.get_ident():
            self._enter(program)

    def _enter(self, program: greenlet) -> None:
        program.parent = getcurrent()
        if self.tracer is None:
            program.switch()
            return
        before = sys.gettrace()
        sys.settrace(self.tracer)
        try:
            program.switch()
        finally:
            sys.settrace(before)

    def _live(self) -> None:
        while not self._closed:
            self.program.run()
            if not self._closed:
                self._on_restart()
                self.device.restart()
                self.program = sim.Program(self.device, self._sources)
