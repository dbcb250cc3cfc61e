"""V2's loops that only pass the time. Each is skipped as far as the end of the burst."""

from bitarcade.board.emulator.shortcuts.base import Routine

_TURNS_LEFT, _SERIAL = 0, 4  # Registers.
_TX_HEAD, _TX_TAIL = 0x2A, 0x2C
_DELAY_TURN = 2  # Instructions.


class V2Delay(Routine):
    """system_timer_wait_cycles, which is nearly half of a boot."""

    ADDRESS = 0x2000_21B8

    def take(self, room: int) -> int:
        left = self.cpu.register(_TURNS_LEFT)
        turns = max(0, min(left - 1, room // _DELAY_TURN))
        self.cpu.set_register(_TURNS_LEFT, left - turns)
        return turns * _DELAY_TURN


class V2SerialWait(Routine):
    """Serial::setTxInterrupt, where `print` waits for interrupts to empty its full buffer."""

    ADDRESS = 0x5_0FAC

    def take(self, room: int) -> int:
        serial, read = self.cpu.register(_SERIAL), self.memory.read
        is_empty = read(serial + _TX_HEAD, 2) == read(serial + _TX_TAIL, 2)
        return 0 if is_empty else room
