"""Physical boards: find them, save their files, and flash them. Nothing here prints."""

from bitarcade.flashing.backup import BACKUPS
from bitarcade.flashing.copying import Timing
from bitarcade.flashing.discovery import Attached, find_boards
from bitarcade.flashing.flasher import flash, flash_as_plugged
from bitarcade.flashing.job import Progress, Result

__all__ = [
    "BACKUPS",
    "Attached",
    "Progress",
    "Result",
    "Timing",
    "find_boards",
    "flash",
    "flash_as_plugged",
]
