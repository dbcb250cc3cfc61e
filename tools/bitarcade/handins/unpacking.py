"""A temporary folder for what is in zips, and the way back to the names that the user knows."""

import contextlib
import itertools
import os
import re
import shutil
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path

from bitarcade import disk, limits
from bitarcade.errors import BitarcadeError
from bitarcade.faults import stop_if_disk_full, temporary_folder_error
from bitarcade.workers import temporary_folder

CLUTTER = re.compile(
    r"""__pycache__|__MACOSX|\._.*|\.DS_Store|thumbs\.db|desktop\.ini|~\$.*
    |\.(git|gitignore|gitattributes|idea|vscode|typings|coverage|\w+_cache)""",
    re.IGNORECASE | re.VERBOSE,
)
"""What computers and editors leave in a folder by themselves. This alone goes unmentioned."""

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError)
_LOCKED, _UTF_8 = 0x1, 0x800  # An entry's flags.
_DEEPEST_FOLDER = 30


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)


@contextlib.contextmanager
def unpacking() -> Iterator["Unpacker"]:
    with temporary_folder() as scratch:
        yield Unpacker(scratch)


class Unpacker:
    """The limits on size and count hold for all of its zips together."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.lost: dict[Path, str] = {}
        """Each file that could not be taken out of its zip, and why."""
        self.unread: set[Path] = set()
        """Those of `lost` that are the computer's fault, and each zip that is past our limits."""
        self._ours = re.compile(re.escape(f"{scratch}{os.sep}") + r"\d{5}")
        self._names: dict[str, dict[str, str]] = {}
        self._nesting: dict[str, int] = {}
        self._bytes = self._entries = 0

    def shown(self, text: str) -> str:
        """The text, with each path of ours as the user would give it: year8.zip/ada/main.py."""
        for place in set(self._ours.findall(text)):
            for real, name in self._names[place].items():
                text = text.replace(real, name)
        return text

    def unzip(self, path: Path) -> Path:
        """A folder with the zip's files. Nothing is written if it is past a limit."""
        nesting = self._nesting_of(path) + 1
        if nesting > limits.ZIP_NESTING:
            raise self._past(path, f"is nested more than {limits.ZIP_NESTING} zips deep")
        try:
            with zipfile.ZipFile(path) as archive:
                entries = self._within_limits(path, archive.infolist())
                folder = self._new_folder(nesting, {"": path})
                for parts, entry in entries:
                    self._take_out(archive, entry, folder.joinpath(*parts))
        except (*_DAMAGE, OSError) as error:
            raise BitarcadeError(
                f"this zip cannot be opened ({getattr(error, 'strerror', None) or error}).",
                "Download it again, or ask for it again.",
                file=self.shown(str(path)),
            ) from error
        return folder

    def gather(self, files: Mapping[str, Path]) -> Path:
        """A folder with a copy of each file under this name. It is shown as its main.py."""
        first = files.get("main.py") or next(iter(files.values()))
        folder = self._new_folder(self._nesting_of(first), {**files, "": first})
        for name, file in files.items():
            try:
                shutil.copyfile(file, folder / name)
            except OSError as error:
                stop_if_disk_full(error)
                self.unread.add(folder / name)
                self.lost[folder / name] = f"it cannot be read ({error.strerror})."
        return folder

    def _nesting_of(self, path: Path) -> int:
        place = self._ours.match(str(path))
        return self._nesting[place[0]] if place else 0

    def _new_folder(self, nesting: int, origins: Mapping[str, Path]) -> Path:
        place = self.scratch / f"{len(self._names):05}"
        folder = place / "work"  # A program is named after its folder, so they all get the same.
        try:
            folder.mkdir(parents=True)
        except OSError as error:
            raise temporary_folder_error(error) from error
        self._nesting[str(place)] = nesting
        self._names[str(place)] = {
            str(folder / name): self.shown(str(origins[name]))
            for name in sorted(origins, key=len, reverse=True)
        }
        return folder

    def _within_limits(
        self, path: Path, entries: list[zipfile.ZipInfo]
    ) -> list[tuple[tuple[str, ...], zipfile.ZipInfo]]:
        kept, names = [], set[tuple[str, ...]]()
        for entry in entries:
            parts = _parts(entry)
            if len(parts) > _DEEPEST_FOLDER:
                raise self._past(path, f"has folders more than {_DEEPEST_FOLDER} deep")
            if parts and not any(map(CLUTTER.fullmatch, parts)):
                kept.append((parts, entry))
                names.update(parts[: end + 1] for end in range(len(parts)))
            if self._entries + max(len(names), len(kept)) > limits.ENTRIES:
                raise self._past(path, f"makes more than {limits.ENTRIES:,} files and folders")
        size = sum(entry.file_size for _, entry in kept)  # zipfile never gives more than this.
        if self._bytes + size > limits.UNPACKED_BYTES:
            raise self._past(path, f"makes more than {limits.UNPACKED_BYTES:,} bytes")
        self._bytes += size
        self._entries += max(len(names), len(kept))
        return kept

    def _take_out(self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, to: Path) -> None:
        try:
            if entry.filename.endswith(("/", "\\")):
                to.mkdir(parents=True, exist_ok=True)
                return
            to.parent.mkdir(parents=True, exist_ok=True)
            # Google Drive lets two files have one name.
            again = (to.with_stem(f"{to.stem} ({n})") for n in itertools.count(2))
            to = next(one for one in itertools.chain([to], again) if not os.path.lexists(one))
            if entry.flag_bits & _LOCKED:
                raise ValueError("it has a password")
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("it is packed in an unusual way")
            with archive.open(entry) as packed, open(to, "xb") as file:
                shutil.copyfileobj(packed, file)
        except (*_DAMAGE, OSError) as error:
            stop_if_disk_full(error)
            with contextlib.suppress(OSError):
                to.unlink()
            if isinstance(error, OSError):
                self.unread.add(to)
            why = getattr(error, "strerror", None) or error
            self.lost[to] = f"it cannot be taken out of its zip ({why})."

    def _past(self, path: Path, what: str) -> BitarcadeError:
        self.unread.add(path)
        return BitarcadeError(
            f"this zip {what}, which is past the limit.",
            "Unpack it yourself, and keep only the programs.",
            file=self.shown(str(path)),
        )


def _parts(entry: zipfile.ZipInfo) -> tuple[str, ...]:
    """Its path, as names that every system allows and that cannot lead up or to another drive."""
    name = entry.filename
    if not entry.flag_bits & _UTF_8:
        with contextlib.suppress(UnicodeError):  # A Mac writes UTF-8, and does not say so.
            name = name.encode("cp437").decode()
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", name))
    return tuple(filter(None, map(disk.allowed_name, parts)))
