"""A frozen recipe for the first release's Universal Hex. It uses nothing of bitarcade's."""

from micropython_microbit_fs import get_bundled_hex

# Model, MicroPython, board id, type of data record, start of storage, and chunks of storage.
SECTIONS = [(1, "1.1.1", 0x9900, 0x00, 0x38800, 224), (2, "2.1.2", 0x9903, 0x0D, 0x6D000, 160)]


def universal_hex(files):
    return ("".join(section(files, *facts) for facts in SECTIONS) + record(0x01)).encode()


def record(kind, data=b"", address=0):
    body = bytes([len(data), address >> 8 & 0xFF, address & 0xFF, kind]) + data
    return f":{body.hex().upper()}{-sum(body) & 0xFF:02X}\n"


def runtime_records(model, version):
    base = 0
    for line in get_bundled_hex(model, version).content.split():
        kind, data = int(line[7:9], 16), bytes.fromhex(line[9:-2])
        if kind == 0x00:
            yield base + int(line[3:7], 16), data
        elif kind in (0x02, 0x04):
            base = int.from_bytes(data, "big") << (4 if kind == 0x02 else 16)


def storage(files):
    """Chunks of 128 bytes: the number of the one before, 126 bytes, the number of the next."""
    area = b""
    for name, data in files.items():
        end = (2 + len(name) + len(data)) % 126
        body = bytes([end, len(name)]) + name.encode() + data
        for start in range(0, len(body) + 1, 126):
            number = len(area) // 128 + 1
            before = number - 1 if start else 0xFE
            after = number + 1 if start + 126 <= len(body) else 0xFF
            area += bytes([before]) + body[start : start + 126].ljust(126, b"\xff") + bytes([after])
    return area


def section(files, model, version, board_id, kind, start, chunks):
    area = storage(files)
    records = [(start + at, area[at : at + 16]) for at in range(0, len(area), 16)]
    records += [(start + chunks * 128, b"\xfd"), *runtime_records(model, version)]
    lines = [record(0x04, b"\0\0"), record(0x0A, board_id.to_bytes(2, "big") + b"\xc0\xde")]
    page = 0
    for address, data in sorted(records):
        if address >> 16 != page:
            page = address >> 16
            lines.append(record(0x04, page.to_bytes(2, "big")))
        lines.append(record(kind, data, address))
    text = "".join(lines)
    # A section ends on a multiple of 512 bytes, and an empty record takes 12.
    while (missing := -(len(text) + 12) % 512) > 32:
        text += record(0x0C, b"\xff" * min((missing - 12) // 2, 16))
    return text + record(0x0B, b"\xff" * (missing // 2))
