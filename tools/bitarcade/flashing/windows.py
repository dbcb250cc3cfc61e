"""Looking for drives on Windows, without touching a network drive or raising a dialog."""

import ctypes
import string
import sys
from pathlib import Path
from typing import Any

KERNEL32: Any = None
"""None on every other system."""
if sys.platform == "win32":
    KERNEL32 = ctypes.WinDLL("kernel32")

ERROR_ACCESS_DENIED = 5
_DRIVE_REMOVABLE = 2
_SEM_FAILCRITICALERRORS = 1


def removable_drives() -> list[Path]:
    """psutil would ask every drive for its volume, and wait for each school server to answer."""
    in_use = KERNEL32.GetLogicalDrives()
    roots = [f"{name}:\\" for bit, name in enumerate(string.ascii_uppercase) if in_use >> bit & 1]
    return [Path(root) for root in roots if KERNEL32.GetDriveTypeW(root) == _DRIVE_REMOVABLE]


def forbid_dialogs() -> None:
    """From now on a drive that is away gives this process an error, and no 'Insert a disk' box."""
    if KERNEL32:
        KERNEL32.SetErrorMode(KERNEL32.GetErrorMode() | _SEM_FAILCRITICALERRORS)
