"""Reads Intel Hex and Universal Hex, strictly.

The universal-hex package passes bad checksums and cut files, so it cannot do this job.
Format: microbit-foundation/spec-universal-hex 0.4.0.
"""

import json
import re
from binascii import unhexlify
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from bitarcade import disk, limits
from bitarcade.errors import BitarcadeError
from bitarcade.hexes.completeness import UICR, first_missing
from bitarcade.models import FACTS, MODELS, Model

Image = dict[int, bytes]
"""Flash contents: each start address, and the bytes that follow it without a gap."""

DATA, END_OF_FILE, SEGMENT, LINEAR = 0x00, 0x01, 0x02, 0x04
BLOCK_START, BLOCK_END, PADDING, CUSTOM_DATA, OTHER_DATA = 0x0A, 0x0B, 0x0C, 0x0D, 0x0E
_IGNORED = (0x03, 0x05, BLOCK_END, PADDING, OTHER_DATA)
# MakeCode's compiled program starts with the first. The second stands in its place for a board
# that the project's blocks do not suit, and such a board only shows a sad face.
_MAKECODE = bytes.fromhex("708E3B92C615A841C49866C975EE5197")
_MAKECODE_LEFT_OUT = bytes.fromhex("718E3B92C615A841C49866C975EE5197")


def read_hex(path: Path) -> bytes:
    """A sound hex file, as a board wants it: LF line ends and no BOM."""
    data = normalise(disk.read_bytes(path, limits.HEX_BYTES))
    parse_images(data, str(path))
    return data


def load_images(path: Path) -> dict[Model, Image]:
    return parse_images(normalise(disk.read_bytes(path, limits.HEX_BYTES)), str(path))


def load_image(path: Path, model: Model) -> Image:
    return parse_image(normalise(disk.read_bytes(path, limits.HEX_BYTES)), model, str(path))


def parse_image(data: bytes, model: Model, name: str) -> Image:
    """The MicroPython or MakeCode flash contents that this model takes from a hex."""
    images = parse_images(data, name)
    if model not in images:
        other = next(iter(images))
        raise BitarcadeError(
            f"this hex has nothing for a micro:bit {model.upper()}, only for {other.upper()}.",
            f"Use a {other.upper()}, or {how_to_suit_both(images)}.",
            cli_hint=f"To choose that board, use --on {other} (for `check`, --board {other}).",
            file=name,
            code="left-out" if is_makecode(images[other]) else "",
        )
    if not is_makecode(images[model]):
        require_micropython(images[model], name)
    return dict(images[model])


def how_to_suit_both(images: dict[Model, Image]) -> str:
    """Advice for a hex that has a program for only one board."""
    if not any(map(is_makecode, images.values())):
        return "build a Universal Hex with `bitarcade build`"
    v2_blocks = "take out what needs a V2, such as the data logger, and " * ("v2" in images)
    return f"{v2_blocks}download it again from MakeCode"


def is_makecode_hex(path: Path) -> bool:
    return any(map(is_makecode, load_images(path).values()))


def is_makecode(image: Image) -> bool:
    return _holds(image, _MAKECODE)


def is_micropython(image: Image) -> bool:
    """A MakeCode program may show the word too."""
    return _holds(image, b"MicroPython") and not is_makecode(image)


def _holds(image: Image, sign: bytes) -> bool:
    return any(sign in data for data in image.values())


def require_micropython(image: Image, name: str) -> None:
    if is_makecode(image):
        raise BitarcadeError(
            "this MakeCode hex is compiled, so it has no Python to load or to take off a board.",
            "Start it as it is, or get its project with a plain `bitarcade extract`.",
            file=name,
            code="compiled",
        )
    if not is_micropython(image):
        raise BitarcadeError(
            "this hex holds neither MicroPython nor a MakeCode program.",
            "Check that it is the right file.",
            file=name,
        )


@lru_cache(maxsize=2)  # One hex is asked about, and switched on, many times.
def parse_images(data: bytes, name: str) -> dict[Model, Image]:
    """The flash contents for each model that a hex serves. They are shared: never change them."""
    sections = _sections(data, name)
    if len(sections) > 1 and (lost := [model for model in MODELS if not sections.get(model)]):
        raise _damaged(f"it is a Universal Hex, but its {lost[0].upper()} part is missing", name)
    if plain := sections.pop(None, None):
        sections.setdefault(_model_of(plain), plain)
    images = {model: joined(runs) for model, runs in sections.items() if model and runs}
    images = {model: one for model, one in images.items() if not _holds(one, _MAKECODE_LEFT_OUT)}
    if not images:
        raise _damaged("it holds no program", name)
    for model, image in images.items():
        ends = (at + len(run) for at, run in image.items() if at < UICR)
        if max(ends, default=0) > FACTS[model].flash_bytes:
            raise _damaged(f"its {model.upper()} part does not fit that board's flash", name)
        if (address := first_missing(image)) is not None:
            raise _damaged(f"some of its {model.upper()} part is missing, at {address:#x}", name)
    return images


def other_data(data: bytes) -> bytes:
    """What a sound hex holds for tools, and not for a board."""
    return unhexlify(b"".join(re.findall(rb"\n:.{6}0[Ee](.*)..", data)))


def _damaged(how: str, name: str, line: int | None = None) -> BitarcadeError:
    advice = "Download or build it again."
    return BitarcadeError(f"this hex is damaged: {how}.", advice, file=name, line=line)


def normalise(data: bytes) -> bytes:
    """A hex is ASCII, as JSON's first characters are, so the same rule finds its encoding."""
    text = data.decode(json.detect_encoding(data), "replace")
    return "\n".join(text.split()).encode() + b"\n"


_Runs = list[tuple[int, bytearray]]


def _sections(data: bytes, name: str) -> dict[Model | None, _Runs]:
    """Runs of bytes by model. A plain Intel Hex names no model."""
    if not data.startswith(b":"):
        raise BitarcadeError(
            "this is not a hex file.", "Check that it is the right file.", file=name
        )
    runs: _Runs = []
    sections: dict[Model | None, _Runs] = {None: runs}
    base, expected, ended = 0, -1, False
    for number, line in enumerate(data.split(), 1):
        try:
            record = unhexlify(line[1:])
        except ValueError:
            record = b""
        if len(record) < 5 or record[0] != len(record) - 5 or sum(record) & 0xFF or line[0] != 58:
            raise _damaged("a record is cut short or fails its checksum", name, number)
        kind, payload = record[3], record[4:-1]
        if ended:
            continue  # MakeCode keeps the project's source after the end.
        if kind in (DATA, CUSTOM_DATA):
            address = base + (record[1] << 8 | record[2])
            if address != expected:
                runs.append((address, bytearray()))
            runs[-1][1].extend(payload)
            expected = address + len(payload)
        elif kind in (SEGMENT, LINEAR):
            base = int.from_bytes(payload, "big") << (4 if kind == SEGMENT else 16)
        elif kind == BLOCK_START:
            is_v1 = payload[:2].hex() in FACTS["v1"].revisions
            runs = sections.setdefault("v1" if is_v1 else "v2", [])
            expected = -1
        elif kind == END_OF_FILE:
            ended = True
        elif kind not in _IGNORED:
            raise _damaged(f"there is no record type {kind:02X}", name, number)
    if not ended:
        raise _damaged("its end is missing", name)
    return sections


def _model_of(runs: _Runs) -> Model:
    """A plain hex is for V2 if it outgrows V1's flash, or its first stack is not V1's."""
    if any(FACTS["v1"].flash_bytes < at + len(run) <= FACTS["v2"].flash_bytes for at, run in runs):
        return "v2"
    stack = next((int.from_bytes(run[:4], "little") for at, run in runs if at == 0), 0)
    return "v2" if stack == 0x20000400 or 0x20004000 < stack <= 0x20020000 else "v1"


def joined(runs: Iterable[tuple[int, bytes | bytearray]]) -> Image:
    whole: _Runs = []
    for address, run in sorted(runs, key=lambda pair: pair[0]):
        if whole and whole[-1][0] + len(whole[-1][1]) == address:
            whole[-1][1].extend(run)
        else:
            whole.append((address, bytearray(run)))
    return {address: bytes(run) for address, run in whole}
