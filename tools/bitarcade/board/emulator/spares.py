"""Keeps the processors of closed boards for the next ones.

Translating the firmware is nearly half of a short run, and a test or a hand-in needs several. Only
the pinned builds share them, since any other hex would replace all that was translated.
"""

from collections import deque
from contextlib import suppress

from bitarcade.board.emulator.cpu import Cpu
from bitarcade.board.emulator.memory import Memory
from bitarcade.models import MODELS, Model

_MOST = 2
_MOST_RELOADS = 6
"""Each can make Unicorn double its table of pages (the TLB), which soon takes tens of megabytes."""
_spares = {model: deque[Cpu]() for model in MODELS}


def take(model: Model, contents: Memory) -> Cpu | None:
    """Its own `memory` has a copy of the contents."""
    with suppress(IndexError):
        cpu = _spares[model].pop()
        cpu.reload(contents)
        return cpu
    return None


def keep(model: Model, cpu: Cpu) -> None:
    if len(_spares[model]) >= _MOST or cpu.reloads >= _MOST_RELOADS:
        cpu.close()  # The garbage collector would be a long time coming for its megabytes.
        return
    cpu.unwire()
    _spares[model].append(cpu)
