"""V2's `log`: lines of comma-separated text, kept in a flash chip of their own."""

import re
from dataclasses import dataclass, field

from ..core.context import PartContext
from .calls import Part, function, to_int, to_text
from .formatting import os_error, show_value
from .serial import Serial

_ROOM = 118_780  # In bytes.
# How long the flash takes. It is erased a page at a time, and notes each block that is filled.
_LINE_US, _BYTE_US, _HEADINGS_US, _BLOCK_US, _PAGE_US = 3400, 60, 6500, 12_000, 104_000
_FORMAT_US, _FULL_ERASE_US = 460_000, 3_270_000
_BLOCK, _PAGE = 256, 4096
_UNITS = {1: "milliseconds", 10: "seconds", 600: "minutes", 36_000: "hours", 864_000: "days"}
_FORBIDDEN = re.compile(r"-->|[,\t\n]")


@dataclass
class LogFlash:
    """What the log keeps over a reset."""

    headings: list[str] = field(default_factory=list)
    used: int = 0
    formatted: bool = False


class Log(Part):
    MILLISECONDS, SECONDS, MINUTES, HOURS, DAYS = _UNITS

    def __init__(self, context: PartContext, flash: LogFlash, serial: Serial) -> None:
        super().__init__(context)
        self._flash, self._serial = flash, serial
        self._unit = self.SECONDS
        self._row = dict.fromkeys(flash.headings, "")
        self._row_is_open = self._mirroring = self._full = False
        if not flash.formatted:
            flash.formatted = True
            self._clock.spend(_FORMAT_US)

    @function
    def set_labels(self, *labels: object, timestamp: int | None = 10, **others: object) -> None:
        if others:
            raise TypeError("extra keyword arguments given")
        self._unit = 0 if timestamp is None else to_int(timestamp)
        if labels:
            self._add([(label, "") for label in labels])

    @function
    def set_mirroring(self, serial: object, /) -> None:
        self._mirroring = bool(serial)

    @function
    def delete(self, full: bool = False) -> None:
        self._flash.headings, self._flash.used = [], 0
        self._row = {}
        self._row_is_open = self._full = False
        self._context.recorder.record_log_cleared()
        self._clock.spend(_FULL_ERASE_US if full else _FORMAT_US)

    @function
    def add(self, /, *given: object, **named: object) -> None:
        if len(given) > 1:
            raise ValueError("too many arguments")
        values = given[0] if given else named
        if not isinstance(values, dict):
            raise ValueError("expecting a dict")
        keys = _in_table_order(values) if given and type(values) is dict else values
        self._add([(key, values[key]) for key in keys])

    def _add(self, cells: list[tuple[object, object]]) -> None:
        if self._row_is_open:  # A cell was refused last time. Those before it still count.
            self._end_row()
        self._row, self._row_is_open = dict.fromkeys(self._row, ""), True
        for label, value in cells:
            heading = _cell(label)
            number = isinstance(value, int | float)
            self._row[heading] = _cell(show_value(value, v1=False) if number else value)
        self._end_row()
        if self._full:
            raise os_error("ENOSPC", v1=False)

    def _end_row(self) -> None:
        self._row_is_open = False
        has_values = any(self._row.values())
        if self._unit:
            heading = f"Time ({_UNITS.get(self._unit, '')})"
            if not self._flash.used:
                self._row = {heading: ""} | self._row
            self._row[heading] = self._time() if has_values else ""
        if list(self._row) != self._flash.headings:
            self._flash.headings = list(self._row)
            self._clock.spend(_HEADINGS_US)
            self._write(",".join(self._row))
        if has_values and self._write(",".join(self._row.values())):
            self._context.recorder.record_log_row(dict(self._row))

    def _time(self) -> str:
        count = self._clock.uptime_us // 1000 // self._unit
        return str(count) if self._unit == 1 else f"{count // 100}.{count % 100:02}"

    def _write(self, line: str) -> bool:
        data = to_text(line)
        if self._flash.used + len(data) + 1 > _ROOM:
            self._full = True
            return False
        if self._mirroring:
            self._serial.send(data + b"\r\n")
        start, end = self._flash.used, self._flash.used + len(data) + 1
        self._flash.used = end
        blocks, pages = (end // size - start // size for size in (_BLOCK, _PAGE))
        self._clock.spend(_LINE_US + _BYTE_US * len(data) + _BLOCK_US * blocks + _PAGE_US * pages)
        return True


def _in_table_order(values: dict[str, object]) -> list[str]:
    """A V2's order for a dictionary written out whole: each key takes the slot of its hash."""
    slots: dict[int, str] = {}
    for key in values:
        slot = 5381
        for byte in to_text(key):
            slot = (slot * 33 ^ byte) & 0xFFFF
        slot = slot or 1
        while slot % len(values) in slots:
            slot += 1
        slots[slot % len(values)] = key
    return [slots[slot] for slot in sorted(slots)]


def _cell(value: object) -> str:
    text = to_text(value).partition(b"\0")[0].decode("utf-8", "replace")
    return _FORBIDDEN.sub(lambda found: "_" * len(found[0]), text)
