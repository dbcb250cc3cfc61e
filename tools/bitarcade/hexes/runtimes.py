"""The pinned MicroPython runtimes, from the micropython-microbit-fs package."""

import hashlib
import json
import re
from functools import cache

from micropython_microbit_fs import HexNotFoundError, get_bundled_hex

from bitarcade.errors import BitarcadeError
from bitarcade.hexes.hexfile import Image, joined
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
def runtime_records(model: Model) -> dict[int, list[str]]:
    """The data records of each 64 KB page, by the address of its first."""
    first, *rest = re.split(r":0200000([24])(....)..\n", runtime_hex(model))
    pages = [(0, first)] + [
        (int(base, 16) << (4 if form == "2" else 16), text)
        for form, base, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True)
    ]
    found = ((base, [one for one in text.split() if one[7:9] == "00"]) for base, text in pages)
    return {base + _offset(records[0]): records for base, records in found if records}


@cache
def runtime_image(model: Model) -> Image:
    """The SHA-256 vouches for every record, so they are decoded in bulk, which is far quicker."""
    pages = runtime_records(model).items()
    return joined(run for address, records in pages for run in _runs(address, records))


def _runs(address: int, records: list[str]) -> list[tuple[int, bytes]]:
    """Halves the records until no part has a gap."""
    data = bytes.fromhex("".join([record[9:-2] for record in records]))
    start, half = _offset(records[0]), len(records) // 2
    if start + len(data) == _offset(records[-1]) + int(records[-1][1:3], 16):
        return [(address, data)]
    middle = address + _offset(records[half]) - start
    return _runs(address, records[:half]) + _runs(middle, records[half:])


def _offset(record: str) -> int:
    return int(record[3:7], 16)


@cache
def firmware_names() -> frozenset[str]:
    """Every identifier built into either runtime: its modules, methods, keywords and so on.

    MicroPython stores each as a hash, a length byte, the text and a NUL.
    """
    names: set[str] = set()
    for model in MODELS:
        data = b"".join(runtime_image(model).values())
        # Searching backwards lets the pattern start with a literal, which is far quicker.
        for text, length in re.findall(rb"\0(\w+)([\x01-\x2f])", data[::-1]):
            if length[0] == len(text):
                names.add(text[::-1].decode())
    return frozenset(names)
