"""Where things are inside the two pinned builds of MicroPython, which ship with no symbols.

Any other build still runs, but has no heap figure, its panics show only on the LEDs, and every
traceback that it prints counts as a crash.
"""

import hashlib
from typing import NamedTuple

from bitarcade.board.emulator.memory import Memory
from bitarcade.models import Model


class Runtime(NamedTuple):
    code: range
    sha256: str
    panic: int
    """The function microbit_panic."""
    print_exception: int
    """The function mp_obj_print_exception, which prints every traceback."""
    from_sys: int
    """Its return address when the caller is the program's own `sys.print_exception`."""
    roots: range
    """The start of mp_state_ctx, which the collector takes as roots."""
    nlr_top: int
    stack_top: int
    gc_state: int
    """The fields gc_alloc_table_start, gc_alloc_table_byte_len, gc_pool_start, gc_pool_end."""


_PINNED: dict[Model, Runtime] = {
    "v1": Runtime(
        code=range(0x3_86D4),
        sha256="4495bca646453c68466f1fc1299cfd48e0f071bc1f3e571a4e26e26adbea6370",
        panic=0x1_5D68,
        print_exception=0x295C,
        from_sys=0xE4FB,
        roots=range(0x2000_2A10, 0x2000_2AAC),
        nlr_top=0x2000_2A18,
        stack_top=0x2000_2A1C,
        gc_state=0x2000_2ABC,
    ),
    "v2": Runtime(
        code=range(0x1_C000, 0x6_7A4C),
        sha256="c84068a97db53b90a9e460a97a7588af490a39dc71bc1d7e5cf3942f35d47c96",
        panic=0x1_F634,
        print_exception=0x3_A3A8,
        from_sys=0x4_2D1F,
        roots=range(0x2000_469C, 0x2000_477C),
        nlr_top=0x2000_46B0,
        stack_top=0x2000_469C,
        gc_state=0x2000_4790,
    ),
}


def recognise(model: Model, memory: Memory) -> Runtime | None:
    """Call this before the firmware runs: V2's marks its own flash as it first starts."""
    runtime = _PINNED[model]
    code = memory.read(runtime.code.start, len(runtime.code))
    return runtime if hashlib.sha256(code).hexdigest() == runtime.sha256 else None
