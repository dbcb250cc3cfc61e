"""Stands in for a second board that runs the same program, by sending each message back."""

from bitarcade.board.base import Board
from bitarcade.board.interface import Packet

_EVERY_MS = 100
_FIRST_MS = 50.5  # Never the moment of a scripted input, so their order cannot matter.
_MOST_AT_ONCE = 3  # As many as the radio's queue holds, unless the program makes it longer.


class Echo:
    """Give it a board at power-on. What the board hears does not depend on how `run` is cut up."""

    def __init__(self, board: Board) -> None:
        self.on = True
        self.waiting: list[Packet] = []
        self.answered = 0
        self._board = board
        board.on_packet = self._heard
        board.at(_FIRST_MS, self._answer)

    def _heard(self, packet: Packet) -> None:
        if self.on and len(self.waiting) < _MOST_AT_ONCE and packet not in self.waiting:
            self.waiting.append(packet)

    def _answer(self) -> None:
        packets, self.waiting = self.waiting, []
        self.answered += len(packets)
        for packet in packets:
            self._board.deliver(packet)
        self._board.at(self._board.now_ms + _EVERY_MS, self._answer)
