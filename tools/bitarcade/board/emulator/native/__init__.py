"""Runs programs compiled for the processor, as MakeCode's are, with no MicroPython beneath them.

The hardware is the same. What differs is how their run-times, microbit-dal on V1 and CODAL on
V2, start and use it. See docs/internals/emulator.md.
"""
