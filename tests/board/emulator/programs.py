"""Puts a few lines of MicroPython on an emulated board."""

from textwrap import dedent

import pytest

from bitarcade.board import power_on
from bitarcade.bundling import bundle_sources

on_both = pytest.mark.parametrize("model", ["v1", "v2"])

BOOT_MS = 250
"""By now a short program has started on either board."""

AFTER_A_BEEP = """
import music, utime
display.show(Image("12345:67890:00000:90909:00500"))
music.pitch(660, 20)
sleep(150)
"""
"""Leaves a dim picture and a silent speaker, so that every shortcut is at work."""


def bundle(code):
    source = "from microbit import *\n" + dedent(code).strip("\n") + "\n"
    return bundle_sources({"main.py": source}, shrink=False)


def start(model, code, seed=0):
    return power_on(bundle(code), model, seed=seed)


def finish(board, within_ms=5000):
    """Run until the program ends, and return what it printed."""
    end = board.now_ms + within_ms
    while not (board.finished or board.error) and board.now_ms < end:
        board.run(20)
    assert board.error is None
    assert board.finished, board.printed
    return board.printed
