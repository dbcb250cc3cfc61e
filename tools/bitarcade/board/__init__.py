"""One Board interface over the stubs and both real firmwares."""

from bitarcade.board.base import Board
from bitarcade.board.events import Note, ProgramError, Snapshot
from bitarcade.board.interface import (
    BLANK,
    Frame,
    Heard,
    Packet,
    PinOutput,
    Screen,
    Sent,
    Tone,
    motion,
)
from bitarcade.board.room import Room
from bitarcade.board.start import BACK_ENDS, default_back_end, power_on

__all__ = [
    "BACK_ENDS",
    "BLANK",
    "Board",
    "Frame",
    "Heard",
    "Note",
    "Packet",
    "PinOutput",
    "ProgramError",
    "Room",
    "Screen",
    "Sent",
    "Snapshot",
    "Tone",
    "default_back_end",
    "motion",
    "power_on",
]
