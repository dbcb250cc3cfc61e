"""A frozen recipe for cfc930b's Universal Hex, with originals 1. It uses nothing of bitarcade's."""

from tests.release.old_hex import SECTIONS, record, runtime_records, storage

V1_SETTINGS = 0x100010C0


def universal_hex(files, originals):
    sections = "".join(section(files, *facts) for facts in SECTIONS)
    others = "".join(record(0x0E, originals[at : at + 32]) for at in range(0, len(originals), 32))
    return (sections + padded(others, 0x0C) + record(0x01)).encode()


def section(files, model, version, board_id, kind, start, chunks):
    area = storage(files)
    records = {start + at: area[at : at + 16] for at in range(0, len(area), 16)}
    records |= {start + chunks * 128: b"\xfd", **dict(runtime_records(model, version))}
    if model == 1:
        records[V1_SETTINGS] += records.pop(V1_SETTINGS + 16)
    lines = [record(0x04, b"\0\0"), record(0x0A, board_id.to_bytes(2, "big") + b"\xc0\xde")]
    page = 0
    for address, data in sorted(records.items()):
        if address >> 16 != page:
            page = address >> 16
            lines.append(record(0x04, page.to_bytes(2, "big")))
        lines.append(record(kind, data, address))
    return padded("".join(lines), 0x0B)


def padded(text, last_kind):
    """Fill to a multiple of 512 bytes. An empty record takes 12."""
    while (missing := -(len(text) + 12) % 512) > 32:
        text += record(0x0C, b"\xff" * min((missing - 12) // 2, 16))
    return text + record(last_kind, b"\xff" * (missing // 2))
