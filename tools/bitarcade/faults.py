"""Failures of bitarcade or of the computer, as distinct from those of the checked program."""

import errno
import tempfile
import traceback
from dataclasses import dataclass
from pathlib import Path

from bitarcade.errors import BitarcadeError

_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@dataclass(frozen=True)
class Fault:
    """Why a worker's job has no result. It is never held against the program."""

    what: str


def fault_from(error: BaseException) -> Fault:
    """Describe an unexpected exception. A full disk is raised instead, as every job would fail."""
    stop_if_disk_full(error)
    if cause := os_error_behind(error):
        name = f" at {Path(str(cause.filename)).name}" if cause.filename else ""
        return Fault(f"this computer failed{name} ({cause.strerror}). Try again.")
    frames = traceback.extract_tb(error.__traceback__)[-1:]
    where = "".join(f", in {Path(one.filename).name}, line {one.lineno}" for one in frames)
    summary = f"{type(error).__name__}: {error}".partition("\n")[0][:200]
    return Fault(f"bitarcade itself went wrong ({summary}{where}). Please report this.")


def os_error_behind(error: BaseException | None) -> OSError | None:
    """The operating system's error that this is, or that led to it."""
    while error is not None:
        if isinstance(error, OSError) and error.errno:
            return error
        error = error.__cause__ or error.__context__
    return None


def stop_if_disk_full(error: BaseException) -> None:
    if (cause := os_error_behind(error)) and cause.errno in _DISK_FULL:
        raise temporary_folder_error(cause) from cause


def temporary_folder_error(error: OSError) -> BitarcadeError:
    return BitarcadeError(
        f"cannot write in the temporary folder ({error.strerror or 'its disk may be full'}).",
        "Make room on its disk, or set TMPDIR to a folder on another, and try again.",
        file=tempfile.tempdir,
    )
