"""One pupil's program, built once for all the tests, and the boards that they share."""

from pathlib import Path

from bitarcade.bundling import Bundle, bundle_targets
from bitarcade.program.targets import is_hex
from bitarcade.testing.reuse import ReusableBoards


class CachedProgram:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.boards = ReusableBoards()
        self._bundles: dict[str, Bundle] = {}

    def bundle(self, on: str) -> Bundle | Path:
        """Only a V1 needs the trials that find how far to shrink it."""
        if is_hex(self.path):
            return self.path
        if on not in self._bundles:
            self._bundles[on] = bundle_targets([self.path], trials=on == "v1")
        return self._bundles[on]
