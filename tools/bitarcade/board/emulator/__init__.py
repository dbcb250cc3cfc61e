"""Runs the real V1 and V2 firmware on an emulated processor. See docs/internals/emulator.md."""

from bitarcade.board.emulator.board import EmulatedBoard

__all__ = ["EmulatedBoard"]
