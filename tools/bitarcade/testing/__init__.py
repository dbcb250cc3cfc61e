"""What tests are given: a board to play on, and a program's functions to call."""

from bitarcade.testing.player import Player
from bitarcade.testing.screens import as_screen, side_by_side

__all__ = ["Player", "as_screen", "side_by_side"]
