"""A board's whole state at one moment: all that Python holds of it, and the processor's own."""

import ctypes
from collections.abc import Mapping
from dataclasses import dataclass, field

from bitarcade.board.emulator.cpu import Cpu, CpuState
from bitarcade.board.emulator.object_graph import GraphSaver, Saved
from bitarcade.board.events import Snapshot
from bitarcade.board.interface import Frame, PinOutput, Sent, Tone
from bitarcade.errors import BitarcadeError
from bitarcade.hexes.live_files import LiveFiles
from bitarcade.program.bundle import Bundle

_LEFT_OUT = (Cpu, ctypes.Array, LiveFiles, Bundle, Frame, Tone, PinOutput, Sent)
"""The Cpu saves itself and its arrays, LiveFiles is only a cache, and the rest never change."""
_CALLERS = ("on_packet", "on_serial")
_SCHEDULED = "_scheduled"
"""Its entries are saved, but not what their actions refer to, which may be the caller's."""


@dataclass(frozen=True, eq=False)
class _Snapshot(Snapshot):
    taken_by: "Snapshots" = field(repr=False)
    attributes: Mapping[str, object] = field(repr=False)
    scheduled: tuple[object, ...] = field(repr=False)
    contents: tuple[Saved, ...] = field(repr=False)
    processor: CpuState = field(repr=False)


class Snapshots:
    """Takes and restores the snapshots of one board."""

    def __init__(self, board: object, cpu: Cpu) -> None:
        self._board, self._cpu = board, cpu
        self._saver = GraphSaver((type(board), Snapshots, *_LEFT_OUT))

    def take(self, now_ms: float) -> Snapshot:
        attributes = {n: value for n, value in vars(self._board).items() if n not in _CALLERS}
        scheduled, processor = tuple(attributes.pop(_SCHEDULED)), self._cpu.save()
        contents, size = self._saver.save(attributes.values())
        size += sum(map(len, processor[0])) + 8 * len(scheduled)
        return _Snapshot(now_ms, size, self, attributes, scheduled, contents, processor)

    def restore(self, snapshot: Snapshot | None) -> None:
        if not isinstance(snapshot, _Snapshot) or snapshot.taken_by is not self:
            raise BitarcadeError(
                "that is not a snapshot of this board.",
                "Give restore() what this same board's snapshot() returned.",
            )
        attributes = vars(self._board)
        for name in attributes.keys() - snapshot.attributes.keys() - {*_CALLERS}:
            del attributes[name]
        attributes.update(snapshot.attributes, **{_SCHEDULED: list(snapshot.scheduled)})
        with self._cpu.restoring(snapshot.processor):
            self._saver.restore(snapshot.contents)
