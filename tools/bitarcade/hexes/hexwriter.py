"""Writes one Universal Hex: both runtimes, each with the same files.

The libraries parse and print all 42,000 records of the runtimes on every build. Splicing our few
records between the runtimes' own lines is many times quicker, and the tests hold it to them.
"""

from collections.abc import Mapping
from functools import cache

from bitarcade.hexes import hexfile
from bitarcade.hexes.completeness import UICR
from bitarcade.hexes.originals import Originals, encode
from bitarcade.hexes.runtimes import runtime_image, runtime_records
from bitarcade.hexes.storage import storage_image
from bitarcade.models import FACTS, Model

_RECORD_BYTES = 16
_LONGEST_RECORD = 32
_SECTION_BYTES = 512
_DATA_TYPE: dict[Model, int] = {"v1": hexfile.DATA, "v2": hexfile.CUSTOM_DATA}

_Piece = tuple[int, str]
"""Data records within one 64 KB page, and the address of the first."""


def universal_hex(files: Mapping[str, bytes], originals: Originals | None = None) -> bytes:
    """LF line ends and ascending addresses, as every version of DAPLink needs."""
    carried = _other_data(encode(originals)) if originals else ""
    sections = _section("v1", files) + _section("v2", files)
    return (sections + carried + _record(hexfile.END_OF_FILE)).encode()


def flash_image(files: Mapping[str, bytes], model: Model) -> hexfile.Image:
    """What a board of this model takes from `universal_hex(files)`."""
    return hexfile.joined([*runtime_image(model).items(), *storage_image(files, model).items()])


def _other_data(data: bytes) -> str:
    starts = range(0, len(data), _LONGEST_RECORD)
    records = "".join(_record(hexfile.OTHER_DATA, data[at : at + _LONGEST_RECORD]) for at in starts)
    return records + _ending(len(records), hexfile.PADDING)


def _record(kind: int, payload: bytes = b"", address: int = 0) -> str:
    body = bytes([len(payload), address >> 8 & 0xFF, address & 0xFF, kind]) + payload
    return f":{body.hex().upper()}{-sum(body) & 0xFF:02X}\n"


def _section(model: Model, files: Mapping[str, bytes]) -> str:
    pieces = list(_runtime_pieces(model))
    for start, data in storage_image(files, model).items():
        for offset in range(0, len(data), _RECORD_BYTES):
            payload = data[offset : offset + _RECORD_BYTES]
            pieces.append((start + offset, _record(_DATA_TYPE[model], payload, start + offset)))
    page = 0
    parts = [
        _record(hexfile.LINEAR, b"\0\0"),
        _record(hexfile.BLOCK_START, FACTS[model].hex_id.to_bytes(2, "big") + b"\xc0\xde"),
    ]
    for address, records in sorted(pieces):
        if address >> 16 != page:
            page = address >> 16
            parts.append(_record(hexfile.LINEAR, page.to_bytes(2, "big")))
        parts.append(records)
    return "".join(parts) + _ending(sum(map(len, parts)), hexfile.BLOCK_END)


def _ending(length: int, last: int) -> str:
    """The records that close a section on a multiple of 512 bytes."""
    empty = len(_record(last))
    padding = ""
    while (missing := -(length + len(padding) + empty) % _SECTION_BYTES) > 2 * _RECORD_BYTES:
        padding += _record(hexfile.PADDING, b"\xff" * min((missing - empty) // 2, _RECORD_BYTES))
    return padding + _record(last, b"\xff" * (missing // 2))


@cache
def _runtime_pieces(model: Model) -> tuple[_Piece, ...]:
    kind = _DATA_TYPE[model]
    retyped = f"{kind:02X}"
    checksum = {f"{old:02X}": f"{old - kind & 0xFF:02X}\n" for old in range(256)}
    pieces = []
    for address, records in runtime_records(model).items():
        if address >= UICR:
            # DAPLink 0241 to 0253 stops after its first write here, so that must be all of it.
            text = _record(kind, runtime_image(model)[address], address)
        else:
            text = "".join([f"{r[:7]}{retyped}{r[9:-2]}{checksum[r[-2:]]}" for r in records])
        pieces.append((address, text))
    return tuple(pieces)
