"""Runs the real V1 and V2 firmware on an emulated processor. See docs/emulator.md."""

from bitarcade.emulator.board import EmulatedBoard

__all__ = ["EmulatedBoard"]
