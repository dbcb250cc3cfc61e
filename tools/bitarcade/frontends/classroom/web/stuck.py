"""Finds the line that a worker's program was on when the worker had to be ended.

Such a program may hold Python's lock for ever, so only `faulthandler`, which needs none, can look.
It writes the stack to the worker's stderr, where the server reads it.
"""

import faulthandler
import os
import re
import time
from collections.abc import Sequence

from bitarcade.frontends.classroom.messages import Json

_FRAME = re.compile(r'File "(.*)", line (\d+) in ')
_DUMP = re.compile(r"(?m)^(?:Timeout \(.*\)!|Stack wanted:)$")
_RESET_SECONDS = 0.25


class Watchdog:
    """In a worker: dumps the stack if `reset` is not called for this long."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._reset_at = 0.0

    def reset(self) -> None:
        if time.monotonic() > self._reset_at + _RESET_SECONDS:  # Each time costs a thread.
            faulthandler.dump_traceback_later(self._seconds + _RESET_SECONDS, repeat=True)
            self._reset_at = time.monotonic()

    def cancel(self) -> None:
        """For our own slow work, such as a build."""
        faulthandler.cancel_dump_traceback_later()
        self._reset_at = 0.0


def dump_now() -> None:
    os.write(2, b"Stack wanted:\n")
    faulthandler.dump_traceback()


def place_in(stderr: str, files: Sequence[Json]) -> tuple[str, int] | None:
    """The innermost line of the program itself in the last dump. `files` is the page's listing."""
    paths = {
        name.encode("ascii", "backslashreplace").decode(): file["path"]
        for file in files
        if not file["library"]
        for name in file.get("runsAs", ())
    }
    frames = _FRAME.findall(_DUMP.split(stderr.replace("\r", ""))[-1])
    return next(((paths[name], int(line)) for name, line in frames if name in paths), None)
