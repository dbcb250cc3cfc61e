"""Reads which line of Python the firmware is running, from outside and without changing RAM.

The layouts are those of py/bc.h, py/objfun.h and py/qstr.h in the two pinned builds.
"""

import struct
from collections.abc import Callable
from dataclasses import dataclass, field
from io import BytesIO
from typing import NamedTuple

from bitarcade.board.emulator.cpu import Cpu
from bitarcade.board.emulator.memory import RAM, Memory
from bitarcade.models import Model

_IP = 5  # The register that points at the opcode, in both builds.


class _Build(NamedTuple):
    dispatch: tuple[int, int]
    """The two ways on from the test with which mp_execute_bytecode begins every opcode."""
    code_state: Callable[[Cpu, Memory], int]
    last_pool: int
    hash_bytes: int


_BUILDS: dict[Model, _Build] = {
    "v1": _Build((0x1_3240, 0x1_3242), lambda cpu, ram: ram.word(cpu.sp() + 4), 0x2000_2A24, 1),
    "v2": _Build((0x4_301E, 0x4_2E30), lambda cpu, _: cpu.register(7), 0x2000_46BC, 2),
}


class Place(NamedTuple):
    file: str
    """As a traceback names it."""
    line: int
    begins_line: bool
    """A loop's test is compiled after its body, so only a line's first opcode shows that it ran."""


@dataclass
class LinesRun:
    """What has run since power-on. Going back to a snapshot takes nothing away."""

    seen: set[tuple[str, int]] = field(default_factory=set)
    """Files, as tracebacks name them, and lines of what is stored."""
    opcodes: int = 0
    enough: bool = False
    """Set this when no more lines are wanted. Opcodes are then only counted, which is quicker."""


def place(memory: Memory, model: Model, code_state: int) -> Place:
    """Where the call with this mp_code_state_t has got to."""
    function = memory.word(memory.word(code_state) + 8)
    ip = memory.word(code_state + 4) - function
    file, starts = _line_table(model, memory.read(function, ip))
    start, line = max(one for one in starts if one[0] <= ip)
    return Place(_qstr(memory, _BUILDS[model], file), line, start == ip or line == 1)


def watch_lines(cpu: Cpu, memory: Memory, model: Model) -> LinesRun:
    """Call this before the processor first runs."""
    lines, build, ram = LinesRun(), _BUILDS[model], memory.ram
    known: dict[int, bytearray] = {}  # The bytes round each opcode, since the heap is used again.

    def opcode() -> None:
        lines.opcodes += 1
        if lines.enough:
            return
        at = cpu.register(_IP) - RAM
        if known.get(at) != (around := ram[at - 6 : at + 6]):
            known[at] = around
            file, line, begins_line = place(memory, model, build.code_state(cpu, memory))
            if begins_line:
                lines.seen.add((file, line))

    for address in build.dispatch:
        cpu.on_call(address, opcode)
    return lines


def _line_table(model: Model, code: bytes) -> tuple[int, list[tuple[int, int]]]:
    """A function's file, as a qstr, and the offset in `code` at which each of its lines begins."""
    data = BytesIO(code)
    if model == "v1":
        _uint(data), _uint(data), data.read(4)  # The sizes of its stacks, and its arguments.
        offset = data.tell() + _uint(data)
        _, file = _uint(data), _uint(data)
    else:
        _uint(data)  # The same, packed together.
        sizes = _groups(data)
        offset = data.tell()
        offset += sum((z >> 1 << 6 * n) + ((z & 1) << n) for n, z in enumerate(sizes))
        _, file = struct.unpack("<HH", data.read(4))
    starts = [(offset, line := 1)]
    while entry := _byte(data):
        if entry & 0x80:
            offset, lines = offset + (entry & 0xF), (entry << 4 & 0x700) | _byte(data)
        else:
            offset, lines = offset + (entry & 0x1F), entry >> 5
        if lines:
            starts.append((offset, line := line + lines))
    return file, starts


def _byte(data: BytesIO) -> int:
    return int.from_bytes(data.read(1), "little")


def _groups(data: BytesIO) -> list[int]:
    """Seven bits from each byte, as far as one whose top bit is clear."""
    byte = _byte(data)
    return [byte & 0x7F, *(_groups(data) if byte & 0x80 else ())]


def _uint(data: BytesIO) -> int:
    return sum(group << 7 * n for n, group in enumerate(reversed(_groups(data))))


def _qstr(memory: Memory, build: _Build, number: int) -> str:
    pool = memory.word(build.last_pool)
    while number < (first := memory.word(pool + 4)):
        pool = memory.word(pool)
    length_at = memory.word(pool + 16 + 4 * (number - first)) + build.hash_bytes
    return memory.read(length_at + 1, memory.read(length_at, 1)[0]).decode(errors="replace")
