"""Watches and pauses the program on a StubBoard, line by line, without changing its run."""

import sys
from collections.abc import Callable
from traceback import walk_stack
from types import FrameType, ModuleType
from typing import Any

from bitarcade.board.interface import Screen
from bitarcade.board.stubs.runner import Runner, Tracer
from bitarcade.errors import BitarcadeError

Hook = Callable[[FrameType, str, Any], object]
"""Takes a frame of board code, 'call', 'line' or 'return', and for a return its value."""


class Debugger:
    """A frame's lines are those of the source, and `__name__` in its globals names its module."""

    def __init__(self, runner: Runner) -> None:
        self.paused = False
        self._runner = runner
        self._hook: Hook | None = None

    @property
    def hook(self) -> Hook | None:
        """Called for each event in board code. It may be set at any time, and None is free."""
        return self._hook

    @hook.setter
    def hook(self, hook: Hook | None) -> None:
        self._hook = hook
        self._runner.tracer = self._trace if hook else None
        for frame in self.stack() if hook else ():
            frame.f_trace = self._trace

    def pause(self) -> None:
        """From the hook: stop the program here, and the board's clock, until `resume`."""
        if not self._runner.inside:
            raise BitarcadeError("a program can be paused only from its debugger's hook.")
        self.paused = True

    def resume(self) -> None:
        """Let the next `run` carry on."""
        self.paused = False

    def stack(self) -> list[FrameType]:
        """The board code's frames, outermost first. They are there during a sleep, too."""
        calls = walk_stack(innermost) if (innermost := self._runner.frame) else ()
        return [frame for frame, _ in calls if self._runner.program.owns(frame)][::-1]

    @property
    def modules(self) -> dict[str, ModuleType]:
        """The modules loaded from the board's files since its last reset. main.py is `__main__`."""
        return dict(self._runner.program.modules)

    @property
    def screen(self) -> Screen:
        """What the program has drawn so far. `Board.screen` follows once the LEDs show it."""
        return Screen(self._runner.device.screen)

    def _trace(self, frame: FrameType, event: str, value: Any) -> Tracer | None:
        if not self._runner.program.owns(frame):
            return None
        if self._hook and event != "exception" and not self._runner.device.clock.halted:
            # Inside a trace function the whole thread goes untraced, other boards included.
            sys.call_tracing(self._runner.call_out, (self._tell, self._hook, frame, event, value))
        return self._trace

    def _tell(self, hook: Hook, frame: FrameType, event: str, value: Any) -> None:
        hook(frame, event, value)
        if self.paused:
            self._runner.suspend()
