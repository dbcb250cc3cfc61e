"""Runs main.py as the firmware does: its own builtins and imports, then a traceback or the REPL."""

import contextlib
import functools
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple

from ..core.clock import NEVER, Halt, Interrupt
from ..device import Device
from ..interface.recorder import PAIRING, Stack
from ..parts.background import CallbackFailed
from ..parts.formatting import describe, show_repr
from ..parts.image import Image
from ..parts.serial import CTRL_C
from . import language, watchdog
from .compiler import compile_for_board, helpers
from .heap import Heap
from .modules import FirmwareModules, Names, python_builtins, sys_names

MAIN = "main.py"
_TOKEN = re.compile(rb"""#.*|"[^"]*"|'[^'\n]*'|\w+|\S""")
_DEEPEST = 40  # No board gets further, so a longer traceback is cut.

_Call = tuple[str, int | None, str | None]  # File, line and function.


class ReadableCode(NamedTuple):
    """The readable code behind a stored file. It is run for as long as the file is unchanged."""

    stored: bytes | None
    """None for a module that is not stored, because shrinking left nothing of it."""
    text: str
    source_line: Callable[[int], int]
    path: str | None = None
    """The file on the laptop that holds `text`, for debuggers and coverage."""


class Interpreter:
    """One run, from a reset until the next."""

    def __init__(
        self,
        device: Device,
        sources: Mapping[str, ReadableCode],
        refused_line: Callable[[bytes], int | None] = lambda code: None,
    ) -> None:
        """`refused_line` finds the first line of some code that only CPython understands."""
        self._refused_line = refused_line
        self.modules: dict[str, ModuleType] = {}
        """The program's own, by name."""
        self._device = device
        self._sources = sources
        self._v1 = v1 = device.firmware.model == "v1"
        heap = Heap(device.firmware.heap, self.modules, self.owns)
        self._names: dict[str, str] = {}
        """Each file's name on the board, by the name that the laptop's tools see."""
        self._builtins: Names = {
            **python_builtins(v1),
            "KeyboardInterrupt": Interrupt,
            "__build_class__": language.build_class,
            "__import__": self._import,
            "eval": lambda *args: self._evaluate("eval", *args),
            "exec": lambda *args: self._evaluate("exec", *args),
            "help": lambda *topic: device.context.unmodelled("help()"),
            "input": device.serial.input,
            "open": device.os._open,
            "print": device.serial.print,
            "repr": lambda value: show_repr(value, v1),
            "round": functools.partial(language.rounded, v1),
            **helpers(v1, heap),
        }
        self._watchdog = watchdog.Watchdog(device.clock, self._builtins, self._stack_of, heap)
        self._firmware = FirmwareModules(device, sys=self._sys, builtins=self._builtins.copy)

    def owns(self, frame: FrameType) -> bool:
        """Whether a frame is board code, and this board's."""
        return frame.f_builtins is self._builtins

    def run(self) -> None:
        """Returns when the clock is halted, and not before."""
        clock, serial = self._device.clock, self._device.serial
        with contextlib.suppress(Halt):
            clock.idle_until(clock.booted + self._device.firmware.boot_us)
            self._offer_pairing()
            serial.interrupt_byte = CTRL_C
            error = self._run_main()
            if self._watchdog.interrupted:
                raise KeyboardInterrupt
            self._device.background.stop_repeaters()
            if not self._report_endless_loop() and error and not clock.halted:
                self._crash(error)
            serial.interrupt_byte = -1
            serial.send_text(self._device.firmware.banner)
            while not clock.halted:
                try:
                    clock.idle_until(NEVER)
                except Exception as late:  # From an animation that outlived the program.
                    self._print_exception(late)
                except Halt:
                    self._report_endless_loop()

    def _offer_pairing(self) -> None:
        """A V2 that starts with A and B held fills its screen, then gives up on main.py."""
        device = self._device
        for lit in range(1, 26):
            if self._v1 or not all(button._contact.down for button in device.buttons.values()):
                return
            device.display._draw(bytes([9] * lit).ljust(25, b"\0"))
            device.clock.sleep(50)
        device.recorder.record_error("Pairing", PAIRING)
        device.clock.idle_until(NEVER)

    def _report_endless_loop(self) -> bool:
        stack, self._watchdog.stuck_at = self._watchdog.stuck_at, None
        if stack:
            self._device.clock.halted = False
            self._report(watchdog.KIND, watchdog.MESSAGE, [(*at, None) for at in stack])
        return bool(stack)

    def _run_main(self) -> BaseException | None:
        try:
            if MAIN in self._device.storage.files:
                self._load("__main__", MAIN)
        except CallbackFailed as failure:
            return failure.error
        except SystemExit as error:
            return error if self._v1 else None
        except KeyboardInterrupt:  # The laptop's Ctrl-C. The board's is another class.
            raise
        except BaseException as error:
            return error
        return None

    def _load(self, name: str, filename: str) -> ModuleType:
        code = self._compile(filename)
        module = self.modules[name] = ModuleType(name)
        vars(module)["__builtins__"] = self._builtins
        exec(code, vars(module))  # If this fails, the board keeps what there is of the module.
        return module

    def _compile(self, filename: str) -> CodeType:
        source = self._sources.get(filename)
        if source and source.stored is None:
            return self._code_of(source, filename)
        stored = self._device.storage.files[filename].readable()
        token_us, byte_us = self._device.firmware.compile_us
        self._device.clock.spend(token_us * len(_TOKEN.findall(stored)) + byte_us * len(stored))
        if not source or source.stored != stored:
            source = ReadableCode(stored, stored.decode("utf-8", "replace"), int)
        code = self._code_of(source, filename)
        if line := self._refused_line(stored):
            raise SyntaxError("invalid syntax", (filename, source.source_line(line), 0, ""))
        return code

    def _code_of(self, source: ReadableCode, filename: str) -> CodeType:
        seen_as = source.path or f"<{filename}>"
        self._names[seen_as] = filename
        return compile_for_board(source.text, seen_as, "exec", self._v1)

    def _import(
        self,
        name: str,
        scope: object = None,
        local: object = None,
        wanted: Iterable[str] | None = None,
        level: int = 0,
    ) -> ModuleType:
        if level:
            raise ValueError("cannot perform relative import")
        first = name.partition(".")[0]
        module = self.modules.get(first)
        source = self._sources.get(f"{first}.py")
        stored = f"{first}.py" in self._device.storage.files or (source and source.stored is None)
        # A file may take the place of a module only where the name is an alias, as `time` is.
        if not module and not (stored and self._firmware.is_alias(first)):
            module = self._firmware.get(first)
        if not module and stored:
            module = self._load(first, f"{first}.py")
        if not module or first != name:
            raise ImportError(f"no module named '{name if module and not self._v1 else first}'")
        for attribute in wanted or ():  # Left to CPython, `from os import path` would succeed.
            if attribute != "*" and not hasattr(module, attribute):
                verb = "cannot" if self._v1 else "can't"
                raise ImportError(f"{verb} import name {attribute}")
        return module

    def _evaluate(self, mode: str, source: str, scope: Any = None, local: Any = None) -> object:
        if scope is None:
            caller = sys._getframe(2)
            scope = caller.f_globals
            local = scope if caller.f_code.co_flags & 1 else caller.f_locals  # No function's.
        scope["__builtins__"] = self._builtins
        source = source.strip() if mode == "eval" else source
        return eval(compile_for_board(source, "<string>", mode, self._v1), scope, local)

    def _sys(self) -> Names:
        return sys_names(self._device, self.modules) | {"print_exception": self._print_exception}

    def _stack_of(self, frame: FrameType) -> Stack:
        calls = self._own_calls(traceback.walk_stack(frame))
        return [(filename, line) for filename, line, _ in reversed(calls)]

    def _own_calls(self, frames: Iterable[tuple[FrameType, int]]) -> list[_Call]:
        own = ((frame.f_code, line) for frame, line in frames if self.owns(frame))
        return [(self._on_board(code.co_filename), line, code.co_name) for code, line in own]

    def _on_board(self, seen_as: str) -> str:
        return self._names.get(seen_as, seen_as)

    def _calls_behind(self, error: BaseException) -> list[_Call]:
        calls = self._own_calls(traceback.walk_tb(error.__traceback__))[:_DEEPEST]
        if isinstance(error, SyntaxError) and error.filename:
            calls.append((self._on_board(error.filename), error.lineno, None))
        return calls

    def _print_exception(self, error: BaseException, file: object = None, /) -> None:
        self._print_traceback(*describe(error, self._v1), self._calls_behind(error))

    def _print_traceback(self, kind: str, message: str, calls: list[_Call]) -> None:
        lines = ["Traceback (most recent call last):"] if calls else []
        for filename, line, function in calls:
            name = "__main__" if self._v1 and filename == MAIN else filename
            lines.append(f'  File "{name}", line {line}' + (f", in {function}" if function else ""))
        self._device.serial.send_text("\n".join([*lines, f"{kind}: {message}\n"]))

    def _report(self, kind: str, message: str, calls: list[_Call]) -> None:
        stack = [(filename, line) for filename, line, _ in calls]
        if kind != "SystemExit":  # A V1 prints a traceback for it, but it is how programs end.
            self._device.recorder.record_error(kind, message, stack)
        self._print_traceback(kind, message, calls)

    def _crash(self, error: BaseException) -> None:
        kind, message = describe(error, self._v1)
        calls = self._calls_behind(error)
        display, clock = self._device.display, self._device.clock
        with contextlib.suppress(Interrupt):
            self._report(kind, message, calls)
            if isinstance(error, SystemExit | Interrupt):
                return
            if not self._v1:
                display._draw(bytes(vars(Image)["SAD"]._pixels))
                clock.sleep(1000)
            text = f"line {calls[-1][1]} " if calls else ""
            if type(error).__module__ not in self.modules:
                numbered = isinstance(error, OSError) or len(error.args) > 1
                detail = error.args[0] if numbered and error.args else message
                text += f"{kind} {message if isinstance(error, SyntaxError) else detail}"
            display.scroll(text)
