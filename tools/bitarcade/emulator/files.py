"""Reads the files out of a running board's flash, where they are less tidy than in a hex."""

from intelhex import IntelHex
from micropython_microbit_fs import FilesystemError, filesystem
from micropython_microbit_fs.device_info import get_device_info_ih
from micropython_microbit_fs.filesystem import CHUNK_SIZE, ChunkMarker

from bitarcade.emulator.memory import FICR, Memory
from bitarcade.errors import BitarcadeError

_END_OFFSET = 1  # In a file's first chunk: where the data ends in its last.


class Files:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._last: tuple[bytes, dict[str, bytes]] | None = None
        whole = IntelHex()
        whole.frombytes(memory.flash)
        whole.frombytes(memory.information, FICR)
        try:
            self._layout = get_device_info_ih(whole)
        except FilesystemError as error:
            raise BitarcadeError("this firmware is not MicroPython, so it has no files.") from error

    def read(self) -> dict[str, bytes]:
        start = filesystem.get_fs_start_address(self._layout)
        area = self._memory.read(start, filesystem.get_fs_end_address(self._layout) - start)
        if self._last is None or self._last[0] != area:
            self._last = area, self._parse(bytearray(area), start)
        return dict(self._last[1])

    def _parse(self, area: bytearray, start: int) -> dict[str, bytes]:
        if area[0] == ChunkMarker.PERSISTENT_DATA:
            # Each sweep of freed chunks moves the spare page to the other end.
            del area[: self._memory.page_size]
        for chunk in range(0, len(area), CHUNK_SIZE):
            if area[chunk : chunk + 2] == bytes([ChunkMarker.FILE_START, ChunkMarker.UNUSED]):
                area[chunk + _END_OFFSET] = 0  # Never closed: the firmware skips its last chunk.
        storage = IntelHex()
        storage.frombytes(area, start)
        try:
            return filesystem.read_files_from_hex(storage, self._layout)
        except (FilesystemError, UnicodeDecodeError) as error:
            raise BitarcadeError(
                f"the board's files cannot be read just now: {error}",
                "It may be in the middle of writing one. Let it run a little, and ask again.",
            ) from error
