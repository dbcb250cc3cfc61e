"""Reads the files out of a running board's flash, where they are less tidy than in a hex."""

from micropython_microbit_fs import FilesystemError, filesystem
from micropython_microbit_fs.filesystem import CHUNK_SIZE, ChunkMarker

from bitarcade.errors import BitarcadeError
from bitarcade.hexes.hexfile import Image
from bitarcade.hexes.storage import ImageReader, find_layout

_END_OFFSET = 1  # In a file's first chunk: where the data ends in its last.


class LiveFiles:
    def __init__(self, flash: bytearray, settings: Image, page_bytes: int) -> None:
        self._flash, self._page_bytes = flash, page_bytes
        self._last: tuple[bytearray, dict[str, bytes]] | None = None
        try:
            self._layout = find_layout({0: bytes(flash), **settings})
        except FilesystemError as error:
            raise BitarcadeError("this firmware is not MicroPython, so it has no files.") from error

    def read(self) -> dict[str, bytes]:
        start = filesystem.get_fs_start_address(self._layout)
        area = self._flash[start : filesystem.get_fs_end_address(self._layout)]
        if self._last is None or self._last[0] != area:
            self._last = area, self._parse(bytearray(area), start)
        return dict(self._last[1])

    def _parse(self, area: bytearray, start: int) -> dict[str, bytes]:
        if area[0] == ChunkMarker.PERSISTENT_DATA:
            # Each sweep of freed chunks moves the spare page to the other end.
            del area[: self._page_bytes]
        for chunk in range(0, len(area), CHUNK_SIZE):
            if area[chunk : chunk + 2] == bytes([ChunkMarker.FILE_START, ChunkMarker.UNUSED]):
                area[chunk + _END_OFFSET] = 0  # Never closed: the firmware skips its last chunk.
        try:
            return filesystem.read_files_from_hex(ImageReader({start: bytes(area)}), self._layout)
        except (FilesystemError, UnicodeDecodeError) as error:
            raise BitarcadeError(
                f"the board's files cannot be read just now: {error}",
                "It may be in the middle of writing one. Let it run a little, and ask again.",
            ) from error
