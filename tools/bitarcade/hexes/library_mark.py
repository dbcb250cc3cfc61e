"""The first line of our modules in a hex for the Python Editor, and how to recognise it.

It is the Editor's own mark for a library, with a checksum of the code as the version. Pupils keep
such hexes, so the checksum must never change. docs/internals/hexes.md has the format.
"""

import base64
import os
import zlib
from collections.abc import Mapping

from bitarcade.paths import BOARD_CODE


def mark(name: str, code: str) -> str:
    """The line to put above the module's code. Comment lines and line endings do not count."""
    lines = (line.rstrip() for line in code.splitlines())
    counted = [line for line in lines if line and not line.lstrip().startswith("#")]
    checksum = zlib.crc32("\n".join([name, *counted]).encode())
    version = base64.b64encode(checksum.to_bytes(4, "big")[1:]).decode()
    return f"# microbit-module:{name}@{version}"


def marked_modules(files: Mapping[str, bytes]) -> set[str]:
    """The files that are modules of ours, from any release, with their code unchanged."""
    found = set()
    for file, data in files.items():
        name, text = file.removesuffix(".py"), data.decode("utf-8-sig", "replace")
        is_ours = any(os.path.isfile(folder / file) for folder in BOARD_CODE)
        if is_ours and mark(name, text) in map(str.rstrip, text.splitlines()):
            found.add(file)
    return found
