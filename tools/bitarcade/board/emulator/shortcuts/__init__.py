"""Skips idle interrupts: Python stands in for the few firmware routines that run all the time.

A shortcut takes only the usual case, in which little or nothing happens, and leaves every other
to the processor. The addresses are those of the pinned builds, so no other firmware gets any.
"""

from collections.abc import Mapping

from bitarcade.board.emulator.shortcuts.base import Shortcuts
from bitarcade.board.emulator.shortcuts.v1_dimming import V1Dimming
from bitarcade.board.emulator.shortcuts.v1_display import V1Display
from bitarcade.board.emulator.shortcuts.v1_silence import V1Silence
from bitarcade.board.emulator.shortcuts.v1_sleep import V1Sleep
from bitarcade.board.emulator.shortcuts.v1_ticks import V1ClockTick, V1Tick
from bitarcade.board.emulator.shortcuts.v2_accelerometer import V2Accelerometer
from bitarcade.board.emulator.shortcuts.v2_display import V2Display
from bitarcade.board.emulator.shortcuts.v2_silence import V2Silence
from bitarcade.board.emulator.shortcuts.v2_sleep import V2Sleep
from bitarcade.board.emulator.shortcuts.v2_ticks import V2Ticks
from bitarcade.board.emulator.shortcuts.v2_touch import V2Touch
from bitarcade.board.emulator.shortcuts.v2_waits import V2Delay, V2SerialWait
from bitarcade.models import Model

PINNED: Mapping[Model, Shortcuts] = {
    "v1": (V1Dimming, V1Display, V1Silence, V1Tick, V1ClockTick, V1Sleep),
    "v2": (V2Display, V2Silence, V2Ticks, V2Touch, V2Sleep, V2Accelerometer, V2Delay, V2SerialWait),
}
