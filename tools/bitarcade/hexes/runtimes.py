"""The pinned MicroPython runtimes, from the micropython-microbit-fs package."""

import hashlib
import json
import re
from functools import cache

from micropython_microbit_fs import HexNotFoundError, get_bundled_hex

from bitarcade.errors import BitarcadeError
from bitarcade.hexes.hexfile import Image, parse_image
from bitarcade.models import MODELS, Model
from bitarcade.paths import FIRMWARE


def _pin(model: Model) -> dict[str, str]:
    pin: dict[str, str] = json.loads((FIRMWARE / "runtimes.json").read_bytes())[model]
    return pin


def runtime_version(model: Model) -> str:
    return _pin(model)["version"]


@cache
def runtime_hex(model: Model) -> str:
    """The runtime as Intel Hex, checked against its pinned SHA-256."""
    pin = _pin(model)
    try:
        text = get_bundled_hex(int(model[1]), pin["version"]).content
    except (HexNotFoundError, OSError):
        text = ""
    if hashlib.sha256(text.encode()).hexdigest() != pin["sha256"]:
        raise BitarcadeError(
            f"MicroPython {pin['version']} for {model.upper()} is missing or damaged.",
            "Run: pip install --force-reinstall micropython-microbit-fs==0.1.2",
        )
    return text


@cache
def runtime_image(model: Model) -> Image:
    return parse_image(runtime_hex(model).encode(), model, "MicroPython")


@cache
def firmware_names() -> frozenset[str]:
    """Every identifier built into either runtime: its modules, methods, keywords and so on.

    MicroPython stores each as a hash, a length byte, the text and a NUL.
    """
    names: set[str] = set()
    for model in MODELS:
        # Decoding all the records at once is much quicker than parsing the hex.
        data = bytes.fromhex("".join(line[9:-2] for line in runtime_hex(model).split()))
        # Searching backwards lets the pattern start with a literal, which is far quicker.
        for text, length in re.findall(rb"\0(\w+)([\x01-\x2f])", data[::-1]):
            if length[0] == len(text):
                names.add(text[::-1].decode())
    return frozenset(names)
