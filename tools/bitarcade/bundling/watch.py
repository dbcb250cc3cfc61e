"""Notices when the files of a TARGET are saved, and bundles it again."""

import contextlib
import os
from collections.abc import Callable, Sequence
from pathlib import Path

from bitarcade.bundling import bundle_targets
from bitarcade.program.bundle import Bundle

_Stamps = dict[str, tuple[int, int]]
_Targets = Sequence[str | Path]


class Watcher:
    """Call `build` once, then `poll` a few times a second. It starts no thread and never waits."""

    def __init__(
        self, targets: _Targets, build: Callable[[_Targets], Bundle] | None = None
    ) -> None:
        self._build = build or bundle_targets
        self.bundle: Bundle | None = None
        """The last bundle that built."""
        self._targets = list(targets)
        self._failed = False
        self._latest = self._stamps()
        self._built: _Stamps | None = None

    def build(self) -> Bundle:
        """Bundle the targets as they are now, or raise BitarcadeError."""
        self._built, self._failed = self._stamps(), True
        self.bundle = self._build(self._targets)
        self._failed = False
        return self.bundle

    def poll(self) -> Bundle | None:
        """A new bundle if a save has changed it, or has mended an error; otherwise None.

        A save that does not build raises BitarcadeError, once. Polling may carry on after it.
        """
        previous, self._latest = self._latest, self._stamps()
        # An editor saves in several steps, so wait until two looks agree.
        if self._latest != previous or self._latest == self._built:
            return None
        unchanged = None if self._failed else self.bundle
        return None if self.build() == unchanged else self.bundle

    def _stamps(self) -> _Stamps:
        """The time and size of the bundle's files, and of those that it might come to use."""
        paths = {file.path for file in self.bundle.files} if self.bundle else set()
        for target in map(Path, self._targets):
            if os.path.isdir(target):
                paths.update(map(str, target.glob("[!.]*")))
            else:  # Notepad may have added .txt.
                paths.update(map(str, target.parent.glob("[!.]*.[pP][yY]*")))
        stamps = {}
        for path in paths:
            with contextlib.suppress(OSError):  # Deleted in between, as a step of a save.
                if os.path.isfile(path):
                    status = os.stat(path)
                    stamps[path] = (status.st_mtime_ns, status.st_size)
        return stamps
