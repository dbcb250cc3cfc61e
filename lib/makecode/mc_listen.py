"""MakeCode layer: events from the radio. One handler runs at a time, while other packets wait."""

import struct

import radio
from mc_events import LOOK_MS, QUEUE
from mc_radio import DATAGRAM, DOUBLE, HEADER_BYTES, STRING, SWITCHED_ON, aerial
from mc_tasks import tasks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable, Generator

listeners = [None, None, None]  # type: list  # For NUMBER, NAMED_NUMBER and STRING.
last_packet = [0, 0, 0]  # Its time, its serial number and its signal strength.


def listen(kind: int, body: "Callable") -> None:
    if not any(listeners):
        # This also drops what was heard while the program was compiling, in group 0.
        radio.config(queue=QUEUE)
        tasks.append([0, _watch_radio()])
    listeners[kind] = body


def _watch_radio() -> "Generator":
    while True:
        heard = aerial[SWITCHED_ON] and radio.receive_full()
        values = heard and _values_in(heard[0])
        if heard and values:
            last_packet[:2] = struct.unpack_from("<ii", heard[0], 4)
            last_packet[2] = heard[1]
            body = listeners[heard[0][3] % DOUBLE]
            if body:
                yield body(*values)
        yield 1 if heard else LOOK_MS


def _values_in(packet: bytes) -> "list | None":
    """A handler's arguments, or None for a packet that is not MakeCode's or is cut short."""
    if len(packet) <= HEADER_BYTES or packet[2] != DATAGRAM or packet[3] not in (0, 1, 2, 4, 5):
        return None
    kind = packet[3]
    end = HEADER_BYTES + (0 if kind == STRING else 4 if kind < DOUBLE else 8)
    values = []  # type: list
    if kind % DOUBLE:
        if len(packet) <= end or len(packet) <= end + packet[end]:
            return None
        values.append(_letters(packet[end + 1 : end + 1 + packet[end]]))
    if len(packet) < end:
        return None
    if kind != STRING:
        number = struct.unpack_from("<i" if kind < DOUBLE else "<d", packet, HEADER_BYTES)[0]
        # A V1 reads 0.1 in a program less exactly than in a packet, and the two must be equal.
        written = float("%.6g" % number) if number % 1 else number
        values.append(written if abs(written - number) * 1000000 < abs(number) else number)
    return values


def _letters(data: bytes) -> str:
    """UTF-8, or else a byte for each letter. A V1 does not check UTF-8 by itself."""
    try:
        words = str(data, "utf-8")
        if words == "".join(map(chr, map(ord, words))):
            return words
    except Exception:
        pass
    return "".join(map(chr, data))
