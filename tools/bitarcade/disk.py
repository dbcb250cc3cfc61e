"""Reading and writing the user's files, with errors that say what to try."""

import contextlib
import os
import stat
from pathlib import Path

from bitarcade.errors import BitarcadeError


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
        real.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(data)
        draft.replace(real)
    except OSError as error:
        raise cannot("write", path, error) from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def cannot(verb: str, path: Path, error: OSError) -> BitarcadeError:
    return BitarcadeError(
        f"cannot {verb} it ({error.strerror or error}).",
        f"Check the path, and that you are allowed to {verb} there.",
        file=str(path),
    )
