"""Lets tests import board code by its flat names, with the stubs standing in for the firmware."""

import sys

from bitarcade.paths import GAMES, LIB, SIM_STUBS

sys.path += [str(folder) for folder in (LIB, GAMES, SIM_STUBS) if str(folder) not in sys.path]
