from collections import deque

import pytest

from bitarcade.board import devices
from bitarcade.board.emulator.memory import RAM
from bitarcade.board.emulator.parts.accelerometer import Lsm303Accelerometer, Mma8653
from bitarcade.board.emulator.peripherals import dma, twi, twim, uart, uarte
from bitarcade.board.emulator.peripherals.base import SHORTS
from tests.board.emulator.rig import read, write

USB_PIN, SCL = 24, 8


def test_the_uart_takes_a_bytes_time_to_send_and_only_usb_hears(rig):
    sent = []
    port = uart.Uart(rig.slot, deque(), sent.append, USB_PIN)
    write(port, (uart.PSELTXD, USB_PIN), (uart.TXD, ord("a")))
    rig.wait(86)
    assert not read(port, uart.EVENTS_TXDRDY)
    rig.wait(1)
    assert read(port, uart.EVENTS_TXDRDY)
    write(port, (uart.PSELTXD, 3), (uart.TXD, ord("b")))
    assert (sent, rig.notices) == ([b"a"], [devices.UART])


def test_the_uart_holds_a_byte_back_until_the_last_is_read(rig):
    port = uart.Uart(rig.slot, deque(b"hi"), print, USB_PIN)
    write(port, (uart.PSELTXD, USB_PIN), (uart.TASKS_STARTRX, 1))
    received = []
    for _ in range(2):
        rig.wait(1000)
        received.append(read(port, uart.RXD))
    assert bytes(received) == b"hi"


def test_the_uarte_goes_on_to_the_next_buffer_by_its_shortcut(rig):
    port = uarte.Uarte(rig.slot, deque(b"abc"), print, USB_PIN)
    write(port, (uart.PSELTXD, USB_PIN), (SHORTS, uarte.ENDRX_STARTRX), (dma.RXD_MAXCNT, 2))
    write(port, (dma.RXD_PTR, RAM), (uart.TASKS_STARTRX, 1), (dma.RXD_PTR, RAM + 4))
    rig.wait(1000)
    assert rig.memory.read(RAM, 6) == b"ab\0\0c\0"
    assert (read(port, uarte.EVENTS_ENDRX), read(port, dma.RXD_AMOUNT)) == (1, 2)


def test_twi_reads_a_sensors_identity(rig):
    bus = twi.Twi(rig.slot, {0x1D: Mma8653(rig.clock, tuple, print)})
    write(bus, (twi.ADDRESS, 0x1D), (twi.TASKS_STARTTX, 1), (twi.TXD, 0x0D))
    write(bus, (SHORTS, twi.BB_STOP), (twi.TASKS_STARTRX, 1))
    assert [read(bus, at) for at in (twi.EVENTS_RXDREADY, twi.RXD, twi.EVENTS_STOPPED)] == [
        1,
        0x5A,
        1,
    ]


def test_twim_ends_a_transfer_later_than_it_starts(rig):
    bus = twim.Twim(rig.slot, {SCL: {0x19: Lsm303Accelerometer(rig.clock, tuple, print)}})
    rig.memory.write(RAM, b"\x0f")
    write(bus, (twim.PSEL_SCL, SCL), (twi.ADDRESS, 0x19), (SHORTS, twim.LASTTX_SUSPEND))
    write(bus, (dma.TXD_PTR, RAM), (dma.TXD_MAXCNT, 1), (twi.TASKS_STARTTX, 1))
    assert not read(bus, twim.EVENTS_SUSPENDED)
    rig.wait(50)
    assert read(bus, twim.EVENTS_SUSPENDED)
    write(bus, (dma.RXD_PTR, RAM), (dma.RXD_MAXCNT, 1), (twi.TASKS_STARTRX, 1))
    rig.wait(50)
    assert rig.memory.read(RAM, 1) == b"\x33"


@pytest.mark.parametrize("dma", [False, True])
def test_an_empty_address_is_not_acknowledged(rig, dma):
    bus = twim.Twim(rig.slot, {}) if dma else twi.Twi(rig.slot, {})
    write(bus, (twi.ADDRESS, 0x42), (twi.TASKS_STARTTX, 1))
    rig.wait(50)
    assert (read(bus, twi.EVENTS_ERROR), read(bus, twi.ERRORSRC)) == (1, twi.ANACK)
    assert rig.notices == [devices.I2C]
