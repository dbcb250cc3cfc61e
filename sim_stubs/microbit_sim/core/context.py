"""What a part may know of its board, and of the world beyond it."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from .clock import Clock
from .firmware import Firmware
from .gestures import Reading

Stack = Sequence[tuple[str, int | None]]
"""The file and line of each call, outermost first."""


class Packet(NamedTuple):
    channel: int
    address: int
    group: int
    data_rate: int
    payload: bytes


class Outside(Protocol):
    """Whoever is watching the board. Times are milliseconds since power-on."""

    def show(self, ms: int, pixels: str) -> None: ...
    def sound(self, ms: int, hz: int) -> None: ...
    def write(self, data: bytes) -> None: ...
    def transmit(self, packet: Packet) -> None: ...
    def notice(self, text: str) -> None: ...
    def fail(self, kind: str, message: str, stack: Stack) -> None: ...


class Surroundings:
    """What is pressed, wired and tilted."""

    def __init__(self) -> None:
        self.held: set[str] = set()
        self.wired: dict[str, int | None] = {}
        self.acceleration: Reading = (0, 0, -1024)


class PartContext(NamedTuple):
    """What every part is given. One that needs more names it in its constructor."""

    firmware: Firmware
    clock: Clock
    outside: Outside

    def unmodelled(self, what: str) -> None:
        self.outside.notice(f"The stubs do not model {what}.")
