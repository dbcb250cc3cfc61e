"""`open` and `os`, over the board's storage. Nothing here can reach the laptop's files."""

from collections.abc import Iterator
from typing import Any

from ..core.context import PartContext
from ..core.storage import LONGEST_NAME, Storage, StorageFull, StoredFile
from .calls import Part, function, method, to_bytes, to_int, to_text, to_writable
from .formatting import Record, os_error

_REGULAR_FILE = 0x8000


class _File(Part):
    def __init__(self, os: "Os", file: StoredFile, writing: bool) -> None:
        super().__init__(os._context)
        self._storage, self._file = os._storage, file
        self._writing = writing
        self._open = True
        self._position = 0

    @method
    def name(self) -> str:
        return self._file.name

    @method
    def writable(self) -> bool:
        return self._writing

    @method
    def close(self) -> None:
        self._file.closed |= self._writing
        self._open = False

    @method
    def write(self, data: Any, /) -> int:
        data = to_bytes(data)
        if data:
            self._check(writing=True)
        try:
            self._storage.append(self._file, data)
        except StorageFull:
            self._open = False
            raise os_error("ENOSPC", self._v1) from None
        self._clock.spend(self._firmware.write_us * len(data))
        return len(data)

    @method
    def read(self, size: int | None = -1, /) -> str | bytes:
        return self._take(self._unread(), size)

    @method
    def readline(self, size: int = -1, /) -> str | bytes:
        line, end, _ = self._unread().partition(b"\n")
        return self._take(line + end, size)

    @method
    def readinto(self, buffer: bytearray, size: int = -1, /) -> int:
        view = to_writable(buffer)
        data = self._unread()[: len(view) if to_int(size) < 0 else min(size, len(view))]
        view[: len(data)] = data
        self._position += len(data)
        return len(data)

    def __enter__(self) -> "_File":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _check(self, writing: bool) -> None:
        if not self._open:
            raise ValueError("I/O operation on closed file")
        if writing != self._writing or self._file.removed:
            raise os_error("EBADF", self._v1)

    def _unread(self) -> bytes:
        self._check(writing=False)
        return self._file.readable()[self._position :]

    def _take(self, data: bytes, size: int | None) -> str | bytes:
        """Up to `size` characters of a text file, or bytes of a binary one."""
        end = None if size is None or to_int(size) < 0 else size
        if isinstance(self, TextIO):
            data = data.decode("utf-8", "surrogateescape")[:end].encode("utf-8", "surrogateescape")
            self._position += len(data)
            return data.decode("utf-8", "replace")
        self._position += len(data[:end])
        return data[:end]


class TextIO(_File):
    pass


class BytesIO(_File):
    pass


class FileIO(_File):
    """V2's name for a binary file."""


class Os(Part):
    def __init__(self, context: PartContext, storage: Storage) -> None:
        super().__init__(context)
        self._storage = storage

    @function
    def listdir(self) -> list[str]:
        return self._storage.names()

    @function
    def remove(self, filename: str, /) -> None:
        self._storage.remove(self._find(filename))

    @function
    def size(self, filename: str, /) -> int:
        return len(self._find(filename).data)

    @function
    def uname(self) -> Record:
        firmware = self._firmware
        build = f"v{firmware.release}+{firmware.build}"
        return Record(
            sysname="microbit",
            nodename="microbit",
            release=firmware.release,
            version=f"micro:bit {build}; MicroPython {firmware.python}",
            machine=f"micro:bit with {firmware.chip}",
        )

    @function
    def _open(self, filename: str, mode: str = "r", /) -> _File:
        letters = to_text(mode).decode("utf-8", "replace")
        ways, kinds = (sum(map(letters.count, pair)) for pair in ("rw", "bt"))
        if ways > 1 or kinds > 1 or ways + kinds < len(letters):
            raise ValueError("illegal mode")
        kind = TextIO if "b" not in letters else BytesIO if self._v1 else FileIO
        writing = "w" in letters and len(to_text(filename)) <= LONGEST_NAME
        try:
            file = self._storage.create(_name(filename)) if writing else self._find(filename)
        except StorageFull:
            full = OSError("no more storage space") if self._v1 else os_error("ENOSPC", False)
            raise full from None
        return kind(self, file, writing)

    def _find(self, filename: str) -> StoredFile:
        if file := self._storage.files.get(_name(filename)):
            return file
        raise OSError("file not found") if self._v1 else os_error("ENOENT", False)


class V2Os(Os):
    @function
    def ilistdir(self) -> Iterator[tuple[str, int, int]]:
        return ((name, _REGULAR_FILE, 0) for name in self._storage.names())

    @function
    def stat(self, filename: str, /) -> tuple[int, ...]:
        return (_REGULAR_FILE, 0, 0, 0, 0, 0, len(self._find(filename).data), 0, 0, 0)

    def _open(self, *args: Any, **ignored: object) -> _File:
        """V2 takes keywords and ignores them, `mode` included."""
        return super()._open(*args)


def _name(filename: object) -> str:
    return to_text(filename).decode("utf-8", "replace")
