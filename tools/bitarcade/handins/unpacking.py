"""Copies files that belong together to a folder of their own, where they can import no others."""

import contextlib
import itertools
import os
import re
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from bitarcade import disk, limits
from bitarcade.errors import BitarcadeError
from bitarcade.faults import temporary_folder_error
from bitarcade.handins.listing import ZIP_ERRORS, File, copy_from_zip
from bitarcade.program.targets import is_hex, split_ending
from bitarcade.source.parsing import module_name
from bitarcade.workers import temporary_folder


@contextlib.contextmanager
def unpacking(top: Path) -> Iterator["Unpacker"]:
    with temporary_folder() as scratch, contextlib.closing(Unpacker(top, scratch)) as unpacker:
        yield unpacker


def is_code(name: str) -> bool:
    return bool(module_name(name)) or is_hex(name)


def is_copied(file: File) -> bool:
    """False for what is too large to be part of any program, such as a video."""
    most = limits.HEX_BYTES if is_code(file.name) else limits.SOURCE_BYTES
    return not file.skipped and file.size <= most


class Unpacker:
    def __init__(self, top: Path, scratch: Path) -> None:
        self.top, self.scratch = top, scratch
        self._places = re.compile(re.escape(f"{scratch}{os.sep}") + r"\d{6}")
        self._originals: dict[str, dict[Path, Path]] = {}
        self._archive: zipfile.ZipFile | None = None

    def close(self) -> None:
        if self._archive:
            self._archive.close()

    def shown(self, text: str) -> str:
        """The text, with each path of ours as the user would give it: year8.zip/ada/main.py."""
        for place in set(self._places.findall(text)) & self._originals.keys():
            originals = self._originals[place]
            for copy in sorted(originals, reverse=True):  # A name before any that it starts with.
                text = text.replace(str(copy), str(originals[copy]))
        return text

    def copy(self, names: Mapping[File, str]) -> dict[Path, File]:
        """Copy files of one folder under these names. One that cannot be is marked as skipped."""
        place = self.scratch / f"{len(self._originals):06}"
        folder = place / "work"  # A program is named after its folder, so they all get the same.
        try:
            folder.mkdir(parents=True)
        except OSError as error:
            raise temporary_folder_error(error) from error
        copies = {}
        originals = self._originals[str(place)] = {}
        for file, name in names.items():
            to = folder / name
            # Google Drive lets two files have one name.
            stem, ending = split_ending(name)
            again = (folder / f"{stem} ({n}){ending}" for n in itertools.count(2))
            to = next(one for one in itertools.chain([to], again) if not os.path.lexists(one))
            if name == file.name:
                file.parts = (*file.parts[:-1], to.name)
            if is_copied(file) and self._copied(file, to):
                copies[to] = file
                originals[to] = self.top.joinpath(*file.parts)
                originals[folder] = originals[to].parent
            elif not file.skipped:
                file.may_be_work = is_code(name)
                kind = "" if is_code(name) else "is not a .py file or a hex, and "
                file.skipped = f"it {kind}is too large for a board."
        return copies

    def _copied(self, file: File, to: Path) -> bool:
        try:
            if not file.entry:
                disk.write_bytes(to, file.source.read_bytes())
                return True
            if not self._archive or self._archive.filename != str(file.source):
                self.close()
                self._archive = zipfile.ZipFile(file.source)
            copy_from_zip(self._archive, file.entry, to)
        except (*ZIP_ERRORS, BitarcadeError) as error:
            file.fail("it cannot be read", error)
            with contextlib.suppress(OSError):
                to.unlink()
        return not file.skipped
