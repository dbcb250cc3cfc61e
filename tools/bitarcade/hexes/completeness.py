"""Sees from a program's own pointers that part of it is missing. docs/internals/hexes.md.

A hex has no length or overall checksum, so one that has lost records is still well formed.
"""

from collections.abc import Iterator, Mapping

UICR = 0x10001000
"""The chip's settings. They come last in a hex."""

_RAM = range(0x20000000, 0x20020001)
_BOOTLOADER_ADDRESS = UICR + 0x14
# The SoftDevice is Nordic's Bluetooth. Its layout is from nrf_sdm.h.
_SOFT_DEVICE, _SOFT_DEVICE_MARK, _SOFT_DEVICE_END = 0x1000, 0x3004, 0x3008
_IS_SOFT_DEVICE = 0x51B1E5DB
_PAGE = 1024
_RECORD = 16
_START_UP_BYTES = 256

_Image = Mapping[int, bytes]


def first_missing(image: _Image) -> int | None:
    """An address that this flash image should have data for, and has not."""
    return next(_missing(image), None)


def _missing(image: _Image) -> Iterator[int]:
    mark = _word(image, _SOFT_DEVICE_MARK)
    if mark == _IS_SOFT_DEVICE:
        program = _word(image, _SOFT_DEVICE_END) or 0
        bootloader = _word(image, _BOOTLOADER_ADDRESS) or UICR
        # Nordic's parts, below and above the program, each start on a page.
        theirs = (at for at in image if at < program or bootloader <= at < UICR)
        yield from (at - 1 for at in theirs if at % _PAGE)
        yield from (at for at in (program, bootloader) if at < UICR and not _held(image, at))
        yield from _missing_code(image, program)
    elif mark is None and 0 in image and _SOFT_DEVICE in image:
        yield _held(image, _SOFT_DEVICE).stop
    else:
        yield from _missing_code(image, 0)
    # MicroPython has had settings since 1.0. MakeCode's name its bootloader, unless it is one
    # unbroken copy of a board's flash.
    sign = b"BBC micro:bit" if mark == _IS_SOFT_DEVICE and len(image) > 1 else b"; micro:bit v"
    if max(image) < UICR and any(sign in run for run in image.values()):
        yield UICR


def _missing_code(image: _Image, vectors: int) -> Iterator[int]:
    """Code runs unbroken from its table of vectors to the first values of its variables."""
    reset = _word(image, vectors + 4)
    if reset is None or (_word(image, vectors) or 0) not in _RAM or not vectors < reset < UICR:
        return
    if not _held(image, reset):
        yield _held(image, vectors).stop
    # GCC's start-up code copies those values, so it holds their place in flash and in RAM.
    for at in range(reset & ~3, reset + _START_UP_BYTES, 4):
        source, start, end = (_word(image, at + offset) or 0 for offset in (0, 4, 8))
        if reset < source < UICR and source % 4 == 0 and start in _RAM and end in _RAM:
            reached = vectors
            for address, run in image.items():
                # A linker may leave a few bytes of padding.
                if vectors < address + len(run) and address < source:
                    if address >= reached + _RECORD:
                        yield reached
                    reached = address + len(run)
            if reached < source:
                yield reached
            return


def _held(image: _Image, address: int) -> range:
    """The run of addresses that this one is in; empty if the image has nothing there."""
    spans = (range(start, start + len(run)) for start, run in image.items())
    return next((span for span in spans if address in span), range(0))


def _word(image: _Image, address: int) -> int | None:
    span = _held(image, address)
    if address + 3 not in span:
        return None
    offset = address - span.start
    return int.from_bytes(image[span.start][offset : offset + 4], "little")
