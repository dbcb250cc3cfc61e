"""The inputs and outputs that every board has: the stand-alone one, and bitarcade's two back ends.

It imports nothing else of microbit_sim, so that bitarcade can load it alone.
"""

from . import compass, motion, neopixels, sensors
from .controls import PRESS_MS, Controls, InputKind
from .font import FONT
from .outputs import BLANK, Colour, Frame, Heard, Packet, PinMode, PinOutput, Screen, Sent, Tone
from .recorder import PAIRING, Recorder, Stack
from .surroundings import BUTTON_PINS, Surroundings

__all__ = ["BUTTON_PINS", "PRESS_MS", "Controls", "InputKind", "Surroundings", "motion", "sensors"]
__all__ += ["BLANK", "Colour", "Frame", "Heard", "Packet", "PinMode", "PinOutput", "Recorder"]
__all__ += ["FONT", "PAIRING", "Screen", "Sent", "Stack", "Tone", "compass", "neopixels"]
