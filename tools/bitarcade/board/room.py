"""Several boards on one clock, within radio range of each other."""

import random
from collections.abc import Iterable
from functools import partial

from bitarcade.board.base import Board
from bitarcade.board.interface import Packet

SLICE_MS = 4


class Room:
    """Runs its boards in turn, a slice at a time, and carries packets between slices.

    Stubs, V1 and V2 mix freely. `loss` is the chance, from 0 to 1, that a board misses a packet.
    """

    def __init__(self, boards: Iterable[Board] = (), *, loss: float = 0, seed: int = 0) -> None:
        self.boards: list[Board] = []
        self.loss = loss
        self._chance = random.Random(seed)
        self._in_the_air: list[tuple[Board, Packet]] = []
        for board in boards:
            self.add(board)

    def add(self, board: Board) -> None:
        self.boards.append(board)
        board.on_packet = partial(self._sent, board)

    def remove(self, board: Board) -> None:
        """Carry a board out of range."""
        self.boards.remove(board)
        board.on_packet = None

    def run(self, ms: float) -> None:
        """Let `ms` pass on every board."""
        while ms > 0:
            step = min(ms, SLICE_MS)
            for board in self.boards:
                board.run(step)
            self._carry()
            ms -= step

    def _sent(self, sender: Board, packet: Packet) -> None:
        self._in_the_air.append((sender, packet))

    def _carry(self) -> None:
        packets, self._in_the_air = self._in_the_air, []
        for sender, packet in packets:
            for board in self.boards:
                if board is not sender and self._chance.random() >= self.loss:
                    board.deliver(packet)
