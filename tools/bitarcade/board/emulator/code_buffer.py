"""On Windows, gives Unicorn the whole of its buffer for translated code at once.

Unicorn only reserves that memory, and commits it piece by piece as it faults on it. Python's
faulthandler, which pytest turns on, sees each fault first and prints "Windows fatal exception:
access violation". So we answer the first fault, while the engine starts, and there are no more.
faulthandler stays on, and any other fault reaches it as usual.
"""

import contextlib
import ctypes
import sys
from collections.abc import Iterator
from ctypes import POINTER, c_int32, c_size_t, c_uint32, c_void_p
from typing import Any

from bitarcade.board.emulator.ctrl_c import ctrl_c_deferred

SIZE = 32 << 20

_ACCESS_VIOLATION = 0xC000_0005
_CONTINUE_EXECUTION, _CONTINUE_SEARCH = -1, 0
_MEM_COMMIT, _MEM_RESERVE = 0x1000, 0x2000
_PAGE_EXECUTE_READWRITE = 0x40


class _ExceptionRecord(ctypes.Structure):
    """EXCEPTION_RECORD, as far as an access violation fills it."""

    _fields_ = (
        ("code", c_uint32),
        ("flags", c_uint32),
        ("chained", c_void_p),
        ("instruction", c_void_p),
        ("parameters", c_uint32),
        ("access", c_size_t),
        ("address", c_size_t),
    )


class _Region(ctypes.Structure):
    """MEMORY_BASIC_INFORMATION."""

    _fields_ = (
        ("base", c_size_t),
        ("allocation_base", c_size_t),
        ("allocation_protect", c_uint32),
        ("size", c_size_t),
        ("state", c_uint32),
        ("protect", c_uint32),
        ("type", c_uint32),
    )


def _commit_if_buffer(pointers: Any) -> int:
    fault, region = pointers[0][0], _Region()
    if fault.code != _ACCESS_VIOLATION:
        return _CONTINUE_SEARCH
    _kernel32.VirtualQuery(fault.address, ctypes.byref(region), ctypes.sizeof(region))
    found = region.state, region.size, region.allocation_protect
    if found != (_MEM_RESERVE, SIZE, _PAGE_EXECUTE_READWRITE):
        return _CONTINUE_SEARCH
    committed = _kernel32.VirtualAlloc(region.base, SIZE, _MEM_COMMIT, _PAGE_EXECUTE_READWRITE)
    return _CONTINUE_EXECUTION if committed else _CONTINUE_SEARCH


_kernel32: Any = None
_handler: Any = None
if sys.platform == "win32":
    _kernel32 = ctypes.WinDLL("kernel32")
    _kernel32.VirtualQuery.argtypes = c_void_p, c_void_p, c_size_t
    _kernel32.VirtualAlloc.argtypes = c_void_p, c_size_t, c_uint32, c_uint32
    _kernel32.VirtualAlloc.restype = _kernel32.AddVectoredExceptionHandler.restype = c_void_p
    _handler = ctypes.WINFUNCTYPE(c_int32, POINTER(POINTER(_ExceptionRecord)))(_commit_if_buffer)


@contextlib.contextmanager
def committed_whole() -> Iterator[None]:
    """Put this round the call that starts an engine. It does nothing on other systems."""
    if not _kernel32:
        yield
        return
    with ctrl_c_deferred():
        handle = _kernel32.AddVectoredExceptionHandler(True, _handler)  # True: ahead of the rest.
        try:
            yield
        finally:
            _kernel32.RemoveVectoredExceptionHandler(c_void_p(handle))
