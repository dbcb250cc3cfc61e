"""The board's flat storage: files in chunks of flash, kept in memory and over resets."""

from dataclasses import dataclass, field

from .entropy import Entropy
from .firmware import Firmware

CHUNK_BYTES = 126
LONGEST_NAME = 120


class StorageFull(Exception):
    """No chunk is left."""


@dataclass
class StoredFile:
    name: str
    chunks: list[int] = field(default_factory=list)
    data: bytearray = field(default_factory=bytearray)
    closed: bool = False
    removed: bool = False

    @property
    def header(self) -> int:
        return 2 + len(self.name.encode("utf-8"))

    def readable(self) -> bytes:
        """Until a file is closed its length is not written, so its last chunk cannot be read."""
        whole_chunks = max((len(self.chunks) - 1) * CHUNK_BYTES - self.header, 0)
        return bytes(self.data if self.closed else self.data[:whole_chunks])


class Storage:
    """Chunks are handed out as the firmware does it, which decides the order of `listdir`."""

    def __init__(self, firmware: Firmware, entropy: Entropy, files: dict[str, bytes]) -> None:
        self.files: dict[str, StoredFile] = {}
        self._firmware = firmware
        self._entropy = entropy
        self._erased = set(range(firmware.chunks))
        self._freed: set[int] = set()
        self._start = 0
        for name, data in files.items():
            self.put(name, data)

    def put(self, name: str, data: bytes) -> None:
        file = self.create(name)
        self.append(file, data)
        file.closed = True

    def mount(self) -> None:
        """Choose where to look for chunks first, at random so as to spread the wear."""
        count = self._firmware.chunks
        if self._firmware.model == "v2":
            self._start = self._entropy.word() % count
            return
        self._start = self._entropy.byte()
        while self._start >= count:
            self._start = self._entropy.byte()

    def names(self) -> list[str]:
        return sorted(self.files, key=lambda name: self.files[name].chunks[0])

    def contents(self) -> dict[str, bytes]:
        return {name: self.files[name].readable() for name in self.names()}

    def create(self, name: str) -> StoredFile:
        if name in self.files:
            self.remove(self.files[name])
        self.files[name] = StoredFile(name, [self._take_chunk()])
        return self.files[name]

    def append(self, file: StoredFile, data: bytes) -> None:
        """A file that outgrows the storage is lost whole."""
        try:
            while file.header + len(file.data) + len(data) >= len(file.chunks) * CHUNK_BYTES:
                file.chunks.append(self._take_chunk())
        except StorageFull:
            self.remove(file)
            raise
        file.data += data

    def remove(self, file: StoredFile) -> None:
        file.removed = True
        self._freed.update(file.chunks)
        del self.files[file.name]

    def _take_chunk(self) -> int:
        if not self._erased:
            self._erase_some()
        chunk = min(self._erased, key=self._distance)
        self._erased.remove(chunk)
        return chunk

    def _distance(self, chunk: int) -> int:
        return (chunk - self._start) % self._firmware.chunks

    def _erase_some(self) -> None:
        """Erase one page that holds nothing in use, or failing that sweep them all."""
        if not self._freed:
            raise StorageFull
        size = self._firmware.chunks_per_page
        for first in sorted(range(0, self._firmware.chunks, size), key=self._distance):
            if (page := set(range(first, first + size))) <= self._freed:
                self._erased, self._freed = page, self._freed - page
                return
        self._erased, self._freed = self._freed, set()
        self.mount()
