"""`radio`. Importing it switches it on."""

from collections import deque

from ..core.clock import TICKS_PERIOD
from ..core.context import PartContext
from ..interface.outputs import TEXT_HEADER, Packet
from .calls import Part, function, to_bytes, to_text, to_word, to_writable

_SETTINGS = {  # Each one's default, and its range.
    "length": (32, range(1, 252)),
    "queue": (3, range(1, 255)),
    "channel": (7, range(84)),
    "power": (6, range(8)),
    "address": (0x75626974, range(1 << 32)),
    "group": (0, range(256)),
    "data_rate": (0, range(3)),
}
_DEFAULTS = {name: default for name, (default, _) in _SETTINGS.items()}
_OVERHEAD = 6  # Bytes of the queue that each packet takes, besides its payload.
_SIGNAL_DBM = -50
_SEND_US = 400


class RadioModule(Part):
    RATE_1MBIT, RATE_2MBIT = 0, 1

    def __init__(self, context: PartContext) -> None:
        super().__init__(context)
        if self._v1:
            self.RATE_250KBIT = 2
        self._settings = dict(_DEFAULTS)
        self._in_use: dict[str, int] | None = dict(_DEFAULTS)  # None while switched off.
        self._queue: deque[tuple[bytes, int]] = deque()

    @function
    def on(self) -> None:
        self._in_use = dict(self._settings)
        self._queue.clear()

    @function
    def off(self) -> None:
        self._in_use = None

    @function
    def reset(self) -> None:
        """The defaults reach the chip at the next `on` or `config`."""
        self._settings = dict(_DEFAULTS)

    @function
    def config(self, *args: object, **changes: int) -> None:
        if args:
            raise TypeError("arguments must be keywords")
        settings = dict(self._settings)
        for name, value in changes.items():
            settings[name] = to_word(value)
            if name not in _SETTINGS:
                raise ValueError(f"unknown argument '{name}'")
            if settings[name] not in _SETTINGS[name][1]:
                raise ValueError(f"value out of range for argument '{name}'")
        sizes = ("length", "queue")
        if self._in_use and all(settings[name] == self._settings[name] for name in sizes):
            self._in_use = settings | {name: self._in_use[name] for name in sizes}
        elif self._in_use:
            self._in_use = dict(settings)
            self._queue.clear()
        self._settings = settings

    @function
    def send(self, message: str, /) -> None:
        self._send(to_text(message), TEXT_HEADER)

    @function
    def send_bytes(self, message: bytes, /) -> None:
        self._send(to_bytes(message))

    @function
    def receive(self) -> str | None:
        if not (heard := self._take()):
            return None
        if not heard[0].startswith(TEXT_HEADER):
            raise ValueError("received packet is not a string")
        return heard[0][len(TEXT_HEADER) :].decode("utf-8", "replace")

    @function
    def receive_bytes(self) -> bytes | None:
        return heard[0] if (heard := self._take()) else None

    @function
    def receive_bytes_into(self, buffer: bytearray, /) -> int | None:
        view = to_writable(buffer)
        if not (heard := self._take()):
            return None
        view[: len(heard[0])] = heard[0][: len(view)]
        return len(heard[0])

    @function
    def receive_full(self) -> tuple[bytes, int, int] | None:
        return (heard[0], _SIGNAL_DBM, heard[1]) if (heard := self._take()) else None

    def _require_on(self) -> dict[str, int]:
        if not self._in_use:
            raise ValueError("radio is not enabled")
        return self._in_use

    def _packet(self, payload: bytes) -> Packet:
        use = self._require_on()
        tuning = (use["channel"], use["address"], use["group"], use["data_rate"])
        return Packet(*tuning, payload[: use["length"]])

    def _send(self, message: bytes, header: bytes = b"") -> None:
        packet = self._packet(header + message)
        if (sent := len(packet.payload[len(header) :])) < len(message):
            self._context.recorder.record_cut_message(sent)
        self._clock.spend(_SEND_US + 8 * len(packet.payload))
        self._context.recorder.record_packet(self._clock.now // 1000, packet)

    def _take(self) -> tuple[bytes, int] | None:
        self._require_on()
        return self._queue.popleft() if self._queue else None

    def _hear(self, packet: Packet) -> None:
        """The queue is counted in bytes, so it holds more than `queue` short packets."""
        if not self._in_use or packet != self._packet(packet.payload):
            return  # Mistuned, or cut short, which spoils its checksum.
        room = self._in_use["queue"] * (self._in_use["length"] + _OVERHEAD)
        used = sum(len(payload) + _OVERHEAD for payload, _ in self._queue)
        if used + len(packet.payload) + _OVERHEAD <= room:
            self._queue.append((packet.payload, self._clock.uptime_us % TICKS_PERIOD))
