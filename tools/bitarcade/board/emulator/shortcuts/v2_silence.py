"""V2's mixer (CODAL's Mixer2), which after its first sound fills 172 buffers a second for ever.

Skips: filling a buffer with silence, when it holds silence already.
Wakes: when any channel has samples, or any synthesiser has a sound to make.
"""

from bitarcade.board.emulator.peripherals.base import event_bit
from bitarcade.board.emulator.peripherals.pwm import EVENTS_SEQEND, SEQ_PTR
from bitarcade.board.emulator.shortcuts.base import Handler, byte_at, word_at
from bitarcade.board.emulator.v2 import PWM1

_MIXER = 0x2000_2E40
_CHANNELS, _WAS_SILENT = word_at(_MIXER + 4), byte_at(_MIXER + 0x828)
_SOURCE, _BUFFERS_OFFERED, _NEXT = 1, 3, 15  # Words of a channel.
_SYNTHESISER, _EFFECT = 0x5_7518, 9  # Its table of methods, and the word for what it is playing.
_BUFFER_BYTES = 512
_MOST_CHANNELS = 16  # A damaged list may go round in a circle.
_INSTRUCTIONS = 13_500


class V2Silence(Handler):
    IRQ = PWM1
    EVENTS = (event_bit(EVENTS_SEQEND), event_bit(EVENTS_SEQEND + 4))

    def take(self) -> int:
        ram, words, pwm = self.ram, self.words, self.circuit.peripheral(PWM1)
        first, second = byte_at(pwm.registers[SEQ_PTR]), byte_at(pwm.registers[SEQ_PTR + 0x20])
        if not ram[_WAS_SILENT] or not ram.startswith(ram[first : first + _BUFFER_BYTES], second):
            return 0
        address = words[_CHANNELS]
        for _ in range(_MOST_CHANNELS):
            if not address:
                pwm.events &= ~sum(self.EVENTS)
                return _INSTRUCTIONS
            channel = word_at(address)
            if words[channel + _BUFFERS_OFFERED]:  # A synthesiser offers empty ones too.
                source = word_at(words[channel + _SOURCE])
                if words[source] != _SYNTHESISER or words[source + _EFFECT]:
                    return 0
            address = words[channel + _NEXT]
        return 0
