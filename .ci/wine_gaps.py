"""Does without two functions that Wine lacks. .ci/windows installs this as sitecustomize."""

import _winapi
import ctypes

del _winapi.CopyFile2  # shutil then copies as it does on other systems.

_find = ctypes.CDLL.__getitem__


def _find_or_fill(library: ctypes.CDLL, name: str) -> object:
    # pyserial looks this up as it is imported, and calls it only for a real USB port.
    if name == "CM_MapCrToWin32Err":
        return lambda result, default: default
    return _find(library, name)


ctypes.CDLL.__getitem__ = _find_or_fill
