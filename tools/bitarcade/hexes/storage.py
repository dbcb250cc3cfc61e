"""The board's flat file storage: what fits, and files into and out of flash."""

import io
from collections.abc import Mapping

from intelhex import IntelHex
from micropython_microbit_fs import FilesystemError, filesystem
from micropython_microbit_fs.device_info import DeviceInfo
from micropython_microbit_fs.flash_regions import get_device_info_from_flash_regions
from micropython_microbit_fs.uicr import get_device_info_from_uicr

from bitarcade.errors import BitarcadeError
from bitarcade.hexes.hexfile import Image
from bitarcade.models import FACTS, Model

ROOM = min(facts.storage_chunks for facts in FACTS.values())
"""The chunks that a bundle has, since both boards get the same files."""
MAIN = "main.py"
"""The file that a board runs when it starts."""
SPARE_CHUNKS = 6
"""Left free where we can, for high scores and other saved files."""
NAME_BYTES = 120


class TooLarge(BitarcadeError):
    """The files overflow the storage."""

    chunks = 0
    """How many they need."""


def chunks(name: str, size: int) -> int:
    """How many 128-byte chunks a file takes."""
    return (len(name.encode(errors="surrogateescape")) + size + 2) // 126 + 1


def chunks_used(files: Mapping[str, bytes]) -> int:
    return sum(chunks(name, len(data)) for name, data in files.items())


def check_name(name: str, path: str | None = None) -> None:
    """Refuse a file name that the board cannot store. `path` is where the file came from."""
    if not name or not name.isprintable() or "/" in name or "\\" in name:
        why = "it is empty, or has a slash or an invisible character"
    elif len(name.encode()) > NAME_BYTES:
        why = f"the name is {len(name.encode())} bytes long, and the limit is {NAME_BYTES}"
    else:
        return
    raise BitarcadeError(
        f"a micro:bit cannot store a file called {name!r}: {why}.",
        "Rename it.",
        file=path and ascii(path)[1:-1],
    )


def check_fits(files: Mapping[str, bytes]) -> None:
    """Refuse files that overflow the smaller storage, which is V2's."""
    used = chunks_used(files)
    if used > ROOM:
        sizes = sorted(((chunks(name, len(data)), name) for name, data in files.items()))
        largest = ", ".join(f"{name} ({size})" for size, name in sizes[:-4:-1])
        error = TooLarge(
            f"this is too large for the board's storage: it needs {used} chunks of 128 bytes, "
            f"and a micro:bit V2 has {ROOM} (a V1 has {FACTS['v1'].storage_chunks}).",
            f"Leave out a game or a file, or make the largest smaller: {largest}.",
        )
        error.chunks = used
        raise error


def storage_image(files: Mapping[str, bytes], model: Model) -> Image:
    """The flash contents that put these files on a pinned runtime."""
    check_fits(files)
    start, total = FACTS[model].storage_start, FACTS[model].storage_chunks
    free = list(range(1, total + 1))
    area = bytearray()
    for name, data in files.items():
        check_name(name)
        # The library refuses an empty file, so give it one erased byte and take that off again.
        made, count = filesystem.build_file_chunks(name, data or b"\xff", free)
        first = len(area)
        area += b"".join(chunk for _, chunk in made)
        area[first + 1] -= not data
        del free[:count]
    spare_page = start + total * filesystem.CHUNK_SIZE
    return {start: bytes(area), spare_page: bytes([filesystem.ChunkMarker.PERSISTENT_DATA])}


def as_memory(image: Image) -> IntelHex:
    memory = IntelHex()
    for address, data in image.items():
        memory.frombytes(data, address)
    return memory


class ImageReader:
    """As much of an IntelHex as the library reads through. Filling a real one takes 50 ms."""

    def __init__(self, image: Image) -> None:
        self._image = image

    def __getitem__(self, address: int) -> int:
        for start, data in self._image.items():
            if 0 <= address - start < len(data):
                return data[address - start]
        return 0xFF

    def minaddr(self) -> int | None:
        return min(self._image, default=None)

    def maxaddr(self) -> int | None:
        return max((start + len(data) - 1 for start, data in self._image.items()), default=None)


def find_layout(image: Image) -> DeviceInfo:
    """Where the runtime keeps its files: a V2 says in a table in flash, and a V1 in the UICR."""
    # The library seeks the table on every page up to the last address: 65,000, if given the UICR.
    flash = {at: data for at, data in image.items() if at < FACTS["v2"].flash_bytes}
    in_table = get_device_info_from_flash_regions(ImageReader(flash))
    if layout := in_table or get_device_info_from_uicr(ImageReader(image)):
        return layout
    raise FilesystemError("MicroPython was not found in it, so it may be damaged.")


def add_file(image: Image, name: str, data: bytes) -> bytes:
    """The slow way to a hex, for any version of MicroPython. It serves this image's model alone."""
    memory = as_memory(image)
    try:
        filesystem.add_files_to_hex(memory, find_layout(image), {name: data})
    except FilesystemError as error:
        raise BitarcadeError(f"they cannot be added to this hex ({error}).") from error
    # Records of 32 bytes, so that V1's settings are one, as DAPLink 0241 to 0253 needs.
    memory.write_hex_file(text := io.StringIO(), byte_count=32)
    return text.getvalue().encode()


def read_files(image: Image) -> dict[str, bytes]:
    """The files in a MicroPython hex of any version."""
    try:
        return filesystem.read_files_from_hex(ImageReader(image), find_layout(image))
    except (FilesystemError, UnicodeDecodeError) as error:
        raise BitarcadeError(
            f"the files in this hex cannot be read: {error}",
            "Save the hex again from the editor that made it.",
        ) from error
