"""Lists every file in a download, with each zip as a folder. Only zips are unpacked so far."""

import os
import re
import shutil
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import chardet

from bitarcade import disk, limits
from bitarcade.errors import BitarcadeError
from bitarcade.faults import os_error_behind, stop_if_disk_full

ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError)
_CLUTTER = re.compile(
    r"""__pycache__|__MACOSX|\._.*|\.DS_Store|thumbs\.db|desktop\.ini|~\$.*
    |\.(git|gitignore|gitattributes|idea|vscode|typings|coverage|\w+_cache)""",
    re.IGNORECASE | re.VERBOSE,
)
"""What computers and editors leave in a folder by themselves. This alone goes unmentioned."""
_LOCKED, _UTF_8 = 0x1, 0x800  # A zip entry's flags.
_ZIP_ENCODINGS = (
    *("utf-8", "cp437", "cp850", "cp852", "cp857", "cp866", "cp737", "cp775", "cp862"),
    *("cp874", "cp932", "cp949", "gb18030", "big5hkscs"),
)
_MOST_NAMED = 5
_EMPTY = "this folder is empty."

Parts = tuple[str, ...]


@dataclass(eq=False)
class File:
    parts: Parts
    """Its path in the download. The last part is empty for a folder or zip that was not opened."""
    source: Path = Path()
    """Where it is on the disk, or where its zip is."""
    entry: zipfile.ZipInfo | None = None
    size: int = 0
    skipped: str = ""
    """Why it is not run."""
    may_be_work: bool = True
    """False for what goes with a program and is not one, such as its tests or a picture."""
    unread: bool = False
    """True if bitarcade or the computer is why, and nothing is known to be wrong with it."""
    superseded: bool = False
    """True if the layout shows that it is not what was handed in, as for a draft."""

    @property
    def name(self) -> str:
        return self.parts[-1]

    def __str__(self) -> str:
        return "/".join(filter(None, self.parts)) or "."

    def supersede(self, why: str) -> None:
        self.skipped, self.superseded, self.may_be_work, self.unread = why, True, False, False

    def fail(self, what: str, error: Exception) -> "File":
        stop_if_disk_full(error)
        cause = os_error_behind(error)
        self.skipped, self.unread = f"{what} ({cause.strerror if cause else error}).", bool(cause)
        return self


def by_reason(files: Sequence[File], name: Callable[[File], str] = str) -> Iterator[str]:
    """A sentence for each reason that these were skipped, with the first few files."""
    for why in dict.fromkeys(file.skipped for file in files):
        names = [name(file) for file in files if file.skipped == why]
        more = f" and {len(names) - _MOST_NAMED:,} more" if names[_MOST_NAMED:] else ""
        yield f"{', '.join(names[:_MOST_NAMED])}{more}: {why}"


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)


def copy_from_zip(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, to: Path) -> None:
    if entry.flag_bits & _LOCKED:
        raise ValueError("it has a password")
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is packed in an unusual way")
    with archive.open(entry) as packed, open(to, "xb") as file:
        shutil.copyfileobj(packed, file)  # zipfile never gives more than the entry's stated size.


class Lister:
    """Zips inside zips are copied to `scratch`. Without that, no zip is opened."""

    def __init__(self, top: Path, scratch: Path | None, leave_out: Collection[Path] = ()) -> None:
        self._top, self._scratch = top, scratch
        self._real_top = Path(os.path.realpath(top))
        self._leave_out = {os.path.realpath(path) for path in leave_out}
        self._seen = {self._real_top}
        self._entries = self._bytes = 0

    def files(self) -> list[File]:
        top = self._top
        files = list(self._zip((), top, 1) if is_zip(top) else self._folder((), top))
        if files and files[0].parts == ("",) and files[0].skipped != _EMPTY:
            advice = "Download it again, and try again."
            raise BitarcadeError(files[0].skipped, advice, file=str(top))
        builds = {(*file.parts[:-1], "build") for file in files if file.name.endswith(".py")}
        for file in files:
            if file.parts[:-1] in builds and file.name.endswith(".hex"):
                file.supersede("it was built from the programs beside its folder.")
        return files

    def _count(self, entries: int, size: int = 0) -> None:
        self._entries += entries
        self._bytes += size
        if self._entries > limits.DOWNLOAD_ENTRIES:
            raise too_much(self._top, f"{limits.DOWNLOAD_ENTRIES:,} files and folders")
        if self._bytes > limits.DOWNLOAD_BYTES:
            raise too_much(self._top, f"{limits.DOWNLOAD_BYTES:,} bytes of zips inside zips")

    def _folder(self, parts: Parts, folder: Path) -> Iterator[File]:
        try:
            names = sorted(name for name in os.listdir(folder) if not _CLUTTER.fullmatch(name))
        except OSError as error:
            yield File((*parts, "")).fail("it cannot be read", error)
            return
        self._count(len(names))
        if not names:
            yield File((*parts, ""), skipped=_EMPTY, may_be_work=False)
        for name in names:
            path, here = folder / name, (*parts, name)
            if self._leave_out and os.path.realpath(path) in self._leave_out:
                continue
            if os.path.isdir(path):
                is_venv = os.path.exists(path / "pyvenv.cfg")
                skipped = self._repeated(here, path) or _unopened(here, is_venv)
                yield from [skipped] if skipped else self._folder(here, path)
            elif not os.path.isfile(path):
                yield File(here, skipped="it is a link to nothing, or is not a file.")
            elif self._scratch and is_zip(path):
                yield from self._zip(here, path, 1)
            else:
                yield File(here, path, size=path.stat().st_size)

    def _repeated(self, parts: Parts, folder: Path) -> File | None:
        real, top = Path(os.path.realpath(folder)), self._real_top
        is_link = real != Path(os.path.realpath(folder.parent), folder.name)  # Or a junction.
        if is_link and real in (top, *top.parents):
            return File((*parts, ""), skipped="it is a link back to a folder that holds it.")
        if real in self._seen or (is_link and top in real.parents):
            why = "it is a link to a folder that is searched in its own place."
            return File((*parts, ""), skipped=why, may_be_work=False)
        self._seen.add(real)
        return None

    def _zip(self, parts: Parts, path: Path, nesting: int) -> Iterator[File]:
        try:
            archive = zipfile.ZipFile(path)
        except ZIP_ERRORS as error:
            yield File((*parts, "")).fail("this zip cannot be opened", error)
            return
        with archive:
            for file in _files_in_zip(parts, path, archive.infolist()):
                self._count(1)
                if file.entry and file.name.lower().endswith(".zip"):
                    yield from self._inner_zip(file.parts, archive, file.entry, nesting + 1)
                else:
                    yield file

    def _inner_zip(
        self, parts: Parts, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, nesting: int
    ) -> Iterator[File]:
        assert self._scratch
        if nesting > limits.ZIP_NESTING:
            yield past_limit(File((*parts, "")), f"{limits.ZIP_NESTING} zips inside one another")
        elif entry.file_size > limits.PUPIL_BYTES:
            yield past_limit(File((*parts, "")), f"{limits.PUPIL_BYTES:,} bytes")
        else:
            self._count(0, entry.file_size)
            copy = self._scratch / f"{self._entries}.zip"
            try:
                copy_from_zip(archive, entry, copy)
            except ZIP_ERRORS as error:
                yield File((*parts, "")).fail("it cannot be read", error)
            else:
                yield from self._zip(parts, copy, nesting)


def past_limit(file: File, limit: str) -> File:
    file.skipped = f"the hand-in is past the limit of {limit}. Keep only its programs."
    file.unread = True
    return file


def too_much(top: Path, limit: str) -> BitarcadeError:
    what = f"this holds more than {limit}, which is the limit."
    return BitarcadeError(what, "Take one class at a time.", file=str(top))


def _unopened(parts: Parts, is_venv: bool) -> File | None:
    """The stand-in for a folder whose files are not listed."""
    name, folder = parts[-1], (*parts, "")
    if is_venv or name == "node_modules":
        return File(folder, skipped="it holds installed packages.", may_be_work=False)
    if name == "bitarcade-backups":
        return File(folder, skipped="it holds backups of boards.", may_be_work=False)
    if name.startswith("."):
        return File(folder, skipped="this folder is hidden.", may_be_work=False)
    if len(parts) > limits.FOLDER_NESTING:
        return past_limit(File(folder), f"{limits.FOLDER_NESTING} folders inside one another")
    return None


def _files_in_zip(top: Parts, path: Path, entries: list[zipfile.ZipInfo]) -> list[File]:
    files = [
        File((*top, *parts), path, entry if parts[-1] else None, entry.file_size)
        for entry, parts in zip(entries, _entry_paths(entries), strict=True)
        if any(parts) and not any(map(_CLUTTER.fullmatch, parts))
    ]
    venvs = {file.parts[:-1] for file in files if file.name == "pyvenv.cfg"}
    kept, folders, filled = [], dict[Parts, File](), set[Parts]()
    for file in files:
        for end in range(len(top) + 1, len(file.parts)):
            folder = file.parts[:end]
            filled.add(folder[:-1])
            if skipped := _unopened(folder, folder in venvs):
                folders[folder] = skipped
                break
        else:
            if file.entry:
                kept.append(file)
                filled.add(file.parts[:-1])
            else:
                folders[file.parts[:-1]] = File(file.parts, skipped=_EMPTY, may_be_work=False)
    kept += [file for folder, file in folders.items() if folder not in filled]
    return kept or [File((*top, ""), skipped=_EMPTY, may_be_work=False)]


def _entry_paths(entries: list[zipfile.ZipInfo]) -> Iterator[Parts]:
    """As names that every system allows, and that cannot lead up or to another drive."""
    # Windows writes names in its DOS code page, a Mac in UTF-8, and neither says so.
    raw = {one: one.orig_filename.encode("cp437") for one in entries if not one.flag_bits & _UTF_8}
    sample = b"\n".join(name for name in raw.values() if not name.isascii())
    found = chardet.detect(sample, include_encodings=_ZIP_ENCODINGS, no_match_encoding="cp437")
    encoding = found["encoding"] or "cp437"
    for entry in entries:
        name = raw[entry].decode(encoding, "replace") if entry in raw else entry.filename
        *folders, last = map(disk.allowed_name, re.split(r"[/\\]", name))
        yield tuple(unicodedata.normalize("NFC", part) for part in (*filter(None, folders), last))
