"""The mark phase of MicroPython's collector (py/gc.c), run from outside without changing RAM."""

import struct
from collections.abc import Iterable

from bitarcade.board.emulator.memory import RAM, Memory
from bitarcade.board.emulator.runtimes import Runtime

_BLOCK = 16
_FREE, _HEAD, _TAIL, _MARKED_HEAD = range(4)
_FOUR_BLOCKS = [bytes(byte >> shift & 3 for shift in (0, 2, 4, 6)) for byte in range(256)]


def free_bytes(
    memory: Memory, runtime: Runtime, stack_pointer: int, registers: Iterable[int]
) -> int | None:
    """What gc.mem_free() would say after gc.collect(). None until there is a heap."""
    table, table_size, start, end = struct.unpack("<4I", memory.read(runtime.gc_state, 16))
    if not (start >= RAM and 0 < end - start == 4 * _BLOCK * table_size):
        return None
    if not memory.holds(start, end - start):
        return None
    words = memoryview(memory.ram).cast("I")

    def between(first: int, last: int) -> list[int]:
        return words[max(first - RAM, 0) // 4 : max(last - RAM, 0) // 4].tolist()

    stack_top = memory.word(runtime.stack_top)
    pointers = [*registers, *between(runtime.roots.start, runtime.roots.stop)]
    if 0 < memory.word(runtime.nlr_top) < stack_pointer:
        # V2's scheduler has put the program's stack aside, in its own heap above Python's.
        pointers += between(end, stack_top)
    else:
        pointers += between(stack_pointer, stack_top)

    kinds = bytearray().join(_FOUR_BLOCKS[byte] for byte in memory.read(table, table_size))
    kinds.append(_FREE)
    free: int = end - start
    while pointers:
        address = pointers.pop()
        if start <= address < end and not (address - start) % _BLOCK:
            first = (address - start) // _BLOCK
            if kinds[first] in (_HEAD, _MARKED_HEAD):
                kinds[first] = _FREE  # Seen.
                last = first + 1
                while kinds[last] == _TAIL:
                    last += 1
                free -= (last - first) * _BLOCK
                pointers += between(address, start + last * _BLOCK)
    return free
