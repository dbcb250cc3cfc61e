"""Programs that some tests need, and that pip cannot install."""

import ctypes
import os
import shutil

import pytest

UNDER_WINE = os.name == "nt" and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")


def require(*names):
    """The path of the first of these programs on the PATH. Skips without one, except in CI."""
    for name in names:
        if path := shutil.which(name):
            return path
    missing(f"{names[0]} is not installed")


def missing(why):
    if os.environ.get("BITARCADE_REQUIRE_TOOLS"):
        pytest.fail(f"{why}, and CI requires this test")
    pytest.skip(why)
