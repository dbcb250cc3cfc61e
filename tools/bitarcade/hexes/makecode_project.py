"""Reads the project that MakeCode packs into a hex for its editor. docs/internals/hexes.md."""

import json
import lzma
import re
import struct
from binascii import unhexlify

from bitarcade import limits
from bitarcade.errors import BitarcadeError

_MARK = bytes.fromhex("41140E2FB82FA2BB")
_LENGTHS = struct.Struct("<HI2x")
_PAYLOADS = re.compile(rb"(?m)^:.{6}0[0DEde](.*)..$")  # It is in flash, or beside it.
_OTHER_VIEW = re.compile(r'"editor":"(blocks|ts)prj"')
_LZMA_MEMORY = 100_000_000
_UNKNOWN_LENGTH = b"\xff" * 8
_BBC_EDITORS = b'{"cloudId":"microbit.co.uk"'  # Their projects are in formats of their own.


def read_project(data: bytes, name: str) -> dict[str, str]:
    """The text of each file in a sound, normalised hex, with the latest code first.

    That is main.ts, unless the Python view was the last used: no other view updates main.py.
    """

    def refusal(what: str, advice: str = "Download it again from MakeCode.") -> BitarcadeError:
        return BitarcadeError(what, advice, file=name)

    _, mark, packed = unhexlify(b"".join(_PAYLOADS.findall(data))).rpartition(_MARK)
    if not mark:
        raise refusal("this MakeCode hex does not carry its project.")
    try:
        about, text = _unpack(packed)
        if len(text) > limits.PROJECT_BYTES:
            raise refusal(f"its project unpacks to over {limits.PROJECT_BYTES:,} bytes, the limit.")
        if text.startswith(_BBC_EDITORS):
            what = "this hex is from the BBC's editors of 2016, whose projects we cannot read."
            raise refusal(what, "Import it at https://makecode.microbit.org/v0.")
        # JavaScript counts the header in UTF-16 units, and packs each half of an emoji apart.
        units = text.decode(errors="surrogatepass").encode("utf-16-le", "surrogatepass")
        header = about.get("headerSize") or about.get("metaSize") or 0
        project = json.loads(units[2 * header :].decode("utf-16-le", "replace"))
        left_python = _OTHER_VIEW.search(units[: 2 * header].decode("utf-16-le", "replace"))
        files = {_valid(file): _valid(source) for file, source in project.items()}
    except (struct.error, lzma.LZMAError, ValueError, TypeError, AttributeError, RecursionError):
        files = {}
    if not files:
        raise refusal("the project inside this MakeCode hex is damaged.")
    if len(files) > limits.FILES:
        raise refusal(f"its project has {len(files):,} files, and the limit is {limits.FILES}.")
    if not files.get("main.py", "").strip():
        files.pop("main.py", None)
    first = ("main.ts",) if left_python else ("main.py", "main.ts")
    return {file: files[file] for file in (*first, *files) if file in files}


def _unpack(packed: bytes) -> tuple[dict[str, int], bytes]:
    """MakeCode's notes on the project, and its text, which stops just past our limit."""
    about_length, length = _LENGTHS.unpack_from(packed)
    start = _LENGTHS.size + about_length
    about, text = json.loads(packed[_LENGTHS.size : start]), packed[start : start + length]
    if not about.get("compression"):
        return about, text
    # It has both a length and an end mark, which some versions of liblzma refuse.
    unpacker = lzma.LZMADecompressor(lzma.FORMAT_ALONE, _LZMA_MEMORY)
    return about, unpacker.decompress(
        text[:5] + _UNKNOWN_LENGTH + text[13:], limits.PROJECT_BYTES + 1
    )


def _valid(text: str) -> str:
    """JSON can spell half an emoji, which no file can hold."""
    return text.encode(errors="replace").decode()
