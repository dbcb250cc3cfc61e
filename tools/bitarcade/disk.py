"""Reading and writing the user's files, with errors that say what to try."""

import contextlib
import itertools
import os
import re
import stat
from collections.abc import Iterable, Mapping
from pathlib import Path
from urllib.parse import unquote

from bitarcade.errors import BitarcadeError

_LONGEST_NAME = 240  # In bytes. File systems allow 255, and a clash adds a few.
_KEPT_ENDING = 20
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def read_bytes(path: Path, limit: int) -> bytes:
    """A whole file, refused unread if it is larger than `limit` bytes."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise BitarcadeError("this is not a file.", "Check the name.", file=str(path))
        if status.st_size > limit:
            raise BitarcadeError(
                f"the file is too large: {status.st_size:,} bytes, and the limit is {limit:,}.",
                "Nothing that large fits on a micro:bit. Check that it is the right file.",
                file=str(path),
            )
        return path.read_bytes()
    except OSError as error:
        raise cannot("read", path, error) from error


def write_bytes(path: Path, data: bytes) -> None:
    """Write the whole file, or leave what was there untouched."""
    if os.path.isdir(path):
        raise BitarcadeError("this is a folder.", "Give a file name.", file=str(path))
    real = Path(os.path.realpath(path))
    draft = real.with_name(f".bitarcade-{os.urandom(4).hex()}.tmp")
    try:
        if path.exists() and not path.is_file():  # A device or pipe must not be replaced.
            path.write_bytes(data)
            return
        # Renaming over a file ignores its permissions, and so does root.
        if real.exists() and not (os.access(real, os.W_OK) and real.stat().st_mode & stat.S_IWUSR):
            raise BitarcadeError(
                "this file is read-only, so it was not replaced.",
                "Choose another name, or allow writing to it.",
                file=str(path),
            )
        real.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(data)
        with contextlib.suppress(OSError):  # It is new, or the disk keeps no permissions.
            draft.chmod(real.stat().st_mode)
        draft.replace(real)
    except OSError as error:
        raise cannot("write", path, error) from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def write_new(files: Mapping[Path, bytes], advice: str) -> None:
    """Write all these files, or none: if one cannot be written, or would change an old one."""
    try:
        for path, data in files.items():
            if os.path.lexists(path) and not (path.is_file() and path.read_bytes() == data):
                raise BitarcadeError(
                    "this already exists, so nothing was written.", advice, file=str(path)
                )
    except OSError as error:
        raise cannot("read", path, error) from error
    new = {one for path in files for one in (path, *path.parents) if not os.path.lexists(one)}
    try:
        for path in filter(new.__contains__, files):
            write_bytes(path, files[path])
    except BaseException:  # Ctrl-C too.
        for path in sorted(new, reverse=True):  # A folder's contents go before it does.
            with contextlib.suppress(OSError):
                path.unlink() if path in files else path.rmdir()
        raise


def local_names(names: Iterable[str], taken: Iterable[str] = ()) -> dict[str, str]:
    """A different, harmless file name for each name on a board, the same on every system."""
    chosen: dict[str, str] = {}
    used = {name.lower() for name in taken}
    # Ordinary names choose first, and main.py before Main.py.
    for name in sorted(names, key=lambda name: (_escape(name) != name, name.swapcase())):
        first = _escape(name)
        stem, extension = os.path.splitext(first)
        options = itertools.chain([first], (f"{stem}~{n}{extension}" for n in itertools.count(2)))
        chosen[name] = next(option for option in options if option.lower() not in used)
        used.add(chosen[name].lower())
    return chosen


def allowed_name(name: str) -> str:
    """The nearest name that every system allows for one file. Empty for "." and ".."."""
    plain = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", name).rstrip(". ")
    return f"_{plain}" if _WINDOWS_DEVICE.match(plain) else plain


def board_name(local: str) -> str:
    """The name on a board that `local_names` spells this way, or else the same name."""
    name = unquote(local)
    return name if _escape(name) == local else local


def _escape(name: str) -> str:
    def percent(found: re.Match[str]) -> str:
        return "".join(f"%{byte:02X}" for byte in found[0].encode("utf-8", "surrogateescape"))

    safe = re.sub(r"[^\w .()\-]", percent, name)
    if len(spelt := safe.encode()) > _LONGEST_NAME:
        cut = spelt[: _LONGEST_NAME - _KEPT_ENDING] + spelt[-_KEPT_ENDING:]
        safe = cut.decode(errors="ignore")
    safe = re.sub(r"^[. ]|[. ]$", percent, safe)
    return re.sub("^.", percent, safe) if _WINDOWS_DEVICE.match(safe) else safe or "%"


def cannot(verb: str, path: Path, error: OSError) -> BitarcadeError:
    return BitarcadeError(
        f"cannot {verb} it ({error.strerror or error}).",
        f"Check the path, and that you are allowed to {verb} there.",
        file=str(path),
    )
