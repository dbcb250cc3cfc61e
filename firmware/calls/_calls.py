"""The board's end of `board.load`. bitarcade.testing.link is the other, and has the format.

This is apart from main.py because a V1 never frees main.py's parse tree.
"""

import gc
import sys

from microbit import sleep, uart

kept = {}  # Results by slot, for later requests to name.


def request() -> tuple:
    line = b""
    while not line.endswith(b"\n"):
        if uart.any():
            line += uart.read(32)
            if line.endswith(b"\0"):
                line = line[:-1]
                print("\x06", end="")
        else:
            sleep(2)
    return eval(line, globals())


def reply(slot: int, result: object) -> None:
    kept[slot] = result
    kind = type(result)
    print("\x02=", "" if kind in (int, bool) else kind, [result], sep="", end="\x03")


def report(error: BaseException) -> None:
    print("\x02!", end="")
    sys.print_exception(error)  # type: ignore[attr-defined]
    print("\x03", end="")


def run_lines(name: str, first: int, last: int) -> None:
    """Run these lines of a module's text in that module, on their own line numbers."""
    with open(name + ".src") as file:
        for _ in range(first - 1):
            file.readline()
        text = "\n" * (first - 1)
        for _ in range(first, last + 1):
            gc.collect()  # Or the text ends up in the middle of the gap that compiling needs.
            text += file.readline()
    gc.collect()
    exec(text, __import__(name)._globals)
