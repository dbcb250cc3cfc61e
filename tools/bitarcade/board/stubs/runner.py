"""Runs a simulated board's program on a greenlet, so that the caller can own the clock."""

import ast
import sys
import threading
import warnings
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from types import FrameType
from typing import Any

from greenlet import GreenletExit, getcurrent, greenlet

from bitarcade.board.stubs import sim
from bitarcade.errors import BitarcadeError
from bitarcade.models import Model
from bitarcade.source.syntax import unsupported

Tracer = Callable[[FrameType, str, Any], Any]


class Runner:
    def __init__(
        self,
        model: Model,
        make_device: Callable[[Callable[[], None]], sim.Device],
        sources: Mapping[str, sim.ReadableCode],
        on_restart: Callable[[], None],
    ) -> None:
        self.device = make_device(self.suspend)
        self._new_program = partial(
            sim.Interpreter, self.device, sources, partial(_refused_line, model)
        )
        self.program = self._new_program()
        self.tracer: Tracer | None = None
        self._on_restart = on_restart
        self._greenlet: greenlet | None = None
        self._thread = 0
        self._closed = False
        self._tracing = False
        self._callers_tracer: Any = None
        self._laptops_tracer: Any = None

    @property
    def inside(self) -> bool:
        """True in the program, and in the hooks that it calls."""
        return self._greenlet is getcurrent()

    @property
    def frame(self) -> FrameType | None:
        """The innermost Python frame of the program's greenlet."""
        if self.inside:
            return sys._getframe()
        return self._greenlet.gr_frame if self._greenlet else None

    def advance(self, until_us: int) -> None:
        if self._closed:
            raise BitarcadeError("this board has been closed.", "Switch on a new one.")
        if self.inside:
            raise BitarcadeError("a board cannot be run from its own hook or listener.")
        if self._greenlet is None:
            self._greenlet, self._thread = greenlet(self._live), threading.get_ident()
            self._laptops_tracer = threading.gettrace() or sys.gettrace()
        elif self._thread != threading.get_ident():
            raise BitarcadeError(
                "this board was started on another thread.", "Run each board from one thread."
            )
        self.device.clock.set_limit(until_us)
        self._greenlet.parent = getcurrent()
        self._enter(self._greenlet.switch)

    def _enter(self, switch: Callable[[], object]) -> None:
        """Coverage and pdb follow one stack of calls, so the program's has a tracer of its own.

        It is the one that a new thread would get.
        """
        callers = sys.gettrace()
        if callers != self._laptops_tracer:
            sys.settrace(self._laptops_tracer)
        try:
            switch()
        finally:
            self._laptops_tracer = sys.gettrace()
            if callers != self._laptops_tracer:
                sys.settrace(callers)

    def suspend(self, error: BaseException | None = None) -> None:
        """Called by the program: go back to whoever is running the board, or raise there."""
        caller = getcurrent().parent
        assert caller is not None
        self._stop_tracing()
        try:
            caller.throw(error) if error else caller.switch()
        except GreenletExit:
            self._shut()
        self._start_tracing()

    def call_out(self, hook: Callable[..., object], *args: object) -> None:
        """Call the user's laptop code. What it raises goes to them, never to the program."""
        self._stop_tracing()
        try:
            hook(*args)
        except GreenletExit:  # The hook had switched away, and the board was closed meanwhile.
            self._shut()
        except BaseException as error:
            self.suspend(error)
        self._start_tracing()

    def reset(self) -> None:
        self.device.clock.halt()
        if not self.inside:
            self.advance(self.device.clock.now)

    def close(self) -> None:
        program, self._greenlet = self._greenlet, None
        self._shut()
        # On any other thread, greenlet itself ends the program when it next gets the chance.
        if program and program is not getcurrent() and self._thread == threading.get_ident():
            program.parent = getcurrent()
            self._enter(program.throw)

    def _shut(self) -> None:
        self._closed, self.tracer = True, None
        self.device.clock.halt()

    def _start_tracing(self) -> None:
        """A trace function belongs to the whole thread, so ours is set only while we run."""
        if self.tracer and not self._tracing:
            self._tracing, self._callers_tracer = True, sys.gettrace()
            sys.settrace(self.tracer)

    def _stop_tracing(self) -> None:
        if self._tracing:
            self._tracing = False
            sys.settrace(self._callers_tracer)

    def _live(self) -> None:
        self._start_tracing()
        try:
            while not self._closed:
                self.program.run()
                if not self._closed:
                    self._on_restart()
                    self.device.restart()
                    self.program = self._new_program()
        finally:
            self._stop_tracing()
            self._shut()


@lru_cache(maxsize=256)
def _refused_line(model: Model, code: bytes) -> int | None:
    text = code.decode("utf-8", "replace")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return next((found.line for found in unsupported(ast.parse(text), text, model)), None)
