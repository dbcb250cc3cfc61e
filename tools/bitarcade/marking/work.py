"""One pupil's program, built once and loaded once for all the tests.

Most of a short test's time would go on compiling. So each gets the same board, put back to just
after it was loaded, which is what a fresh one would be.
"""

from pathlib import Path

from bitarcade.board import Snapshot
from bitarcade.bundling import Bundle, bundle_targets
from bitarcade.errors import BitarcadeError
from bitarcade.program.targets import is_hex
from bitarcade.testing.failures import BoardError
from bitarcade.testing.link import Link
from bitarcade.testing.program import read_program


class CachedProgram:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.link: Link | None = None
        self._bundles: dict[str, Bundle] = {}
        self._loaded_with: tuple[str, int, float] | None = None
        self._just_loaded: Snapshot | None = None

    def bundle(self, on: str) -> Bundle | Path:
        """Only a V1 needs the trials that find how far to shrink it."""
        if is_hex(self.path):
            return self.path
        if on not in self._bundles:
            self._bundles[on] = bundle_targets([self.path], trials=on == "v1")
        return self._bundles[on]

    def loaded(self, on: str, seed: int, within_ms: float) -> Link | None:
        """None if it does not load. The test then tries for itself, and so sees why."""
        if self._loaded_with == (on, seed, within_ms):
            if self.link:
                self.link.restore(self._just_loaded)
                self.link.device.on_serial = None
            return self.link
        self.close()
        self._loaded_with = on, seed, within_ms
        try:
            self.link = Link(read_program(self.path), on, seed, within_ms)
            self.link.load()
            self._just_loaded = self.link.snapshot()
        except (AssertionError, BoardError, BitarcadeError):
            self.close()
        return self.link

    def close(self) -> None:
        if self.link:
            self.link.device.close()
        self.link = self._just_loaded = None
