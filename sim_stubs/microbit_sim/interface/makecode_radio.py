"""Reads a MakeCode radio packet on the laptop. docs/internals/makecode.md sets out its bytes."""

import struct

_SIZE = 32
_BODY_AT = 12
# By kind: the number, and the text with its length before it.
_BODIES = {0: "<i", 1: "<i9p", 2: "<20p", 4: "<d", 5: "<d9p"}


def in_words(payload: bytes) -> str | None:
    """'7' for a number, 'temp=21' for a name and value, or the string. None for other packets."""
    if len(payload) != _SIZE or not payload.startswith(b"\1\0\1") or payload[3] not in _BODIES:
        return None
    parts = struct.unpack_from(_BODIES[payload[3]], payload, _BODY_AT)
    return "=".join(
        _letters(part) if isinstance(part, bytes) else f"{part:.15g}" for part in reversed(parts)
    )


def _letters(data: bytes) -> str:
    """As lib/makecode/mc_listen.py reads them."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("latin-1")
