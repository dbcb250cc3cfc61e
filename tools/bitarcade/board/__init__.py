"""One Board interface over the stubs and both real firmwares."""

from bitarcade.board.base import Board
from bitarcade.board.events import BLANK, Frame, Note, Packet, ProgramError, Screen, Snapshot, Tone
from bitarcade.board.outputs import Heard, PinOutput, Sent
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
    "power_on",
]
