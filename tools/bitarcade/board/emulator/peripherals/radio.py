"""RADIO (nRF51 Reference Manual, 2.4 GHz Radio), with MicroPython's packet layout.

Packets never collide: those that arrive together, or while this radio sends, wait their turn.
Left out: shortcuts, logical addresses other than 0, and transmit power.
"""

from collections import deque
from collections.abc import Callable
from enum import IntEnum

from bitarcade.board.emulator.clock import MS, NEVER, US
from bitarcade.board.emulator.peripherals.base import Peripheral, Slot
from bitarcade.board.interface import Packet

TASKS_TXEN = 0x000
TASKS_RXEN = 0x004
TASKS_START = 0x008
TASKS_DISABLE = 0x010
EVENTS_READY = 0x100
EVENTS_END = 0x10C
EVENTS_DISABLED = 0x110
CRCSTATUS = 0x400
PACKETPTR = 0x504
FREQUENCY = 0x508
MODE = 0x510
PCNF1 = 0x518
BASE0 = 0x51C
PREFIX0 = 0x524
RSSISAMPLE = 0x548
STATE = 0x550

RAMP_UP = 130 * US
SIGNAL_DBM = -50
_BYTE_TIMES = {0: 8 * US, 1: 4 * US, 2: 32 * US}
_FRAMING = 9  # Bytes of preamble, address, length and CRC.
_LOCK_ON = 10 * US
_TURNAROUND = 2 * MS  # Disabled for longer than this, the radio is off and not merely retuning.
_MOST_WAITING = 256


class State(IntEnum):
    DISABLED = 0
    RXRU = 1
    RXIDLE = 2
    RX = 3
    TXRU = 9
    TXIDLE = 10
    TX = 11


class Radio(Peripheral):
    def __init__(self, slot: Slot, transmit: Callable[[int, Packet], None]) -> None:
        super().__init__(slot)
        self._transmit = transmit
        self._state = State.DISABLED
        self._disabled_at = -NEVER
        self._waiting: deque[tuple[int, Packet]] = deque()  # Each with the time that it ends.
        self.tasks = {
            TASKS_TXEN: lambda: self._ramp_up(State.TXRU),
            TASKS_RXEN: lambda: self._ramp_up(State.RXRU),
            TASKS_START: self._start,
            TASKS_DISABLE: self._disable,
        }
        self.on_read[STATE] = lambda: self._state
        self.registers[RSSISAMPLE] = -SIGNAL_DBM
        self.skip_waits_for(EVENTS_READY)
        self.skip_waits_for(EVENTS_END)

    def hear(self, packet: Packet) -> None:
        if self._is_off() or not self._tuned_to(packet) or len(self._waiting) >= _MOST_WAITING:
            return
        begins = max(self.clock.now(), self._waiting[-1][0] if self._waiting else 0)
        self._waiting.append((begins + _air_time(packet), packet))
        if len(self._waiting) == 1:
            self._listen()

    def _is_off(self) -> bool:
        return self._state == State.DISABLED and self.clock.now() - self._disabled_at > _TURNAROUND

    def _packet(self, payload: bytes) -> Packet:
        registers = self.registers
        channel, group = registers[FREQUENCY], registers[PREFIX0] & 0xFF
        return Packet(channel, registers[BASE0], group, registers[MODE], payload)

    def _tuned_to(self, packet: Packet) -> bool:
        return packet == self._packet(packet.payload)

    def _ramp_up(self, state: State) -> None:
        if self._is_off():
            self._waiting.clear()
        self._state = state
        self.clock.after(RAMP_UP, self._ready)

    def _ready(self) -> None:
        self._state = State.TXIDLE if self._state == State.TXRU else State.RXIDLE
        self.fire(EVENTS_READY)

    def _start(self) -> None:
        if self._state == State.RXIDLE:
            self._state = State.RX
            self._listen()
        elif self._state == State.TXIDLE:
            self._state = State.TX
            self.clock.after(_air_time(self._outgoing()), self._sent)

    def _disable(self) -> None:
        if self._state != State.DISABLED:
            self._state, self._disabled_at = State.DISABLED, self.clock.now()
        for alarm in (self._ready, self._sent, self._received):
            self.clock.cancel(alarm)
        self.fire(EVENTS_DISABLED)

    def _outgoing(self) -> Packet:
        start = self.registers[PACKETPTR]
        size = min(self._memory.read(start, 1)[0], self.registers[PCNF1] & 0xFF)
        return self._packet(self._memory.read(start + 1, size))

    def _sent(self) -> None:
        self._state = State.TXIDLE
        self._transmit(self.clock.now() // MS, self._outgoing())
        self.fire(EVENTS_END)

    def _listen(self) -> None:
        if self._waiting and self._state == State.RX:
            self.clock.at(max(self._waiting[0][0], self.clock.now() + _LOCK_ON), self._received)

    def _received(self) -> None:
        _, packet = self._waiting.popleft()
        if not self._tuned_to(packet):
            self._listen()
            return
        payload, longest = packet.payload, self.registers[PCNF1] & 0xFF
        data = bytes([min(len(payload), 0xFF)]) + payload[:longest]
        self._memory.write(self.registers[PACKETPTR], data)
        self.registers[CRCSTATUS] = int(len(payload) <= longest)  # Cut short, it fails its check.
        self._state = State.RXIDLE
        self.fire(EVENTS_END)


def _air_time(packet: Packet) -> int:
    return (len(packet.payload) + _FRAMING) * _BYTE_TIMES.get(packet.data_rate, _BYTE_TIMES[0])
