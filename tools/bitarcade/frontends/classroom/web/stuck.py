"""Finds the line that a worker's program was on when the worker had to be ended.

Such a program may hold Python's lock for ever, so only `faulthandler`, which needs none, can look.
It writes the stack to the worker's stderr, where the server reads it.
"""

import contextlib
import faulthandler
import os
import re
from collections.abc import Iterator, Sequence

from bitarcade.frontends.classroom.messages import Json

_FRAME = re.compile(r'File "(.*)", line (\d+) in ')
_DUMP = re.compile(r"(?m)^(?:Timeout \(.*\)!|Stack wanted:)$")


@contextlib.contextmanager
def watchdog(seconds: float) -> Iterator[None]:
    """In a worker: dumps the stack each time that the block has taken this long."""
    faulthandler.dump_traceback_later(seconds, repeat=True)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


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
