"""Flash and RAM, shared between the CPU and the peripherals that reach them directly."""

from collections.abc import Mapping

RAM = 0x2000_0000
FICR = 0x1000_0000
UICR = 0x1000_1000
_INFORMATION_SIZE = 0x2000
ERASED = b"\xff"


class Memory:
    """Reads outside it give zeros and writes are lost, as a stray DMA pointer's would be."""

    def __init__(self, flash_bytes: int, page_bytes: int, ram_bytes: int) -> None:
        self.page_size = page_bytes
        self.flash = bytearray(ERASED * flash_bytes)
        self.information = bytearray(ERASED * _INFORMATION_SIZE)
        """The factory's (FICR) and the user's (UICR) configuration registers."""
        self.ram = bytearray(ram_bytes)
        self._regions = ((RAM, self.ram), (0, self.flash), (FICR, self.information))

    def holds(self, address: int, size: int) -> bool:
        return self._find(address, size) is not None

    def read(self, address: int, size: int) -> bytes:
        found = self._find(address, size)
        return bytes(size if found is None else found)

    def word(self, address: int) -> int:
        return int.from_bytes(self.read(address, 4), "little")

    def write(self, address: int, data: bytes) -> None:
        """Write to RAM, which is all that DMA can reach."""
        if RAM <= address <= RAM + len(self.ram) - len(data):
            self.ram[address - RAM : address - RAM + len(data)] = data

    def load(self, image: Mapping[int, bytes]) -> None:
        """Write anywhere, as a programmer does."""
        for address, data in image.items():
            found = self._find(address, len(data))
            if found is not None:
                found[:] = data

    def whole(self) -> dict[int, bytes]:
        return {start: bytes(region) for start, region in self._regions}

    def _find(self, address: int, size: int) -> memoryview | None:
        for start, region in self._regions:
            if start <= address and address + size <= start + len(region):
                return memoryview(region)[address - start : address - start + size]
        return None
