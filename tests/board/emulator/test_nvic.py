from types import SimpleNamespace

from bitarcade.board.emulator.clock import LIMIT
from bitarcade.board.emulator.nvic import AIRCR, ICER, ICPR, IPR, ISER, ISPR
from tests.board.emulator.rig import read, write


def test_a_disabled_interrupt_waits_until_it_is_enabled(rig):
    rig.nvic.pend(35)
    assert rig.nvic.ready() is None
    write(rig.nvic, (ISER + 4, 1 << 3))
    assert rig.nvic.ready() == 35
    write(rig.nvic, (ICER + 4, 1 << 3))
    assert rig.nvic.ready() is None
    assert read(rig.nvic, ISPR + 4) == 1 << 3


def test_the_most_urgent_goes_first_and_the_lowest_number_breaks_a_tie(rig):
    write(rig.nvic, (IPR + 1, 0x80), (IPR + 2, 0x40), (IPR + 3, 0x40), (ISER, 14), (ISPR, 14))
    order = []
    while (irq := rig.nvic.ready()) is not None:
        order.append(irq)
        rig.nvic.begin(irq)
        rig.nvic.finish()
    assert order == [2, 3, 1]


def test_only_a_more_urgent_interrupt_breaks_into_a_handler(rig):
    write(rig.nvic, (IPR + 1, 0x40), (IPR + 2, 0x40), (IPR + 3, 0x20), (ISER, 14), (ISPR, 2))
    rig.nvic.begin(1)
    rig.meter[LIMIT] = 100
    rig.nvic.pend(2)
    assert (rig.nvic.ready(), rig.meter[LIMIT]) == (None, 100)
    rig.nvic.pend(3)
    assert (rig.nvic.ready(), rig.meter[LIMIT]) == (3, 0)


def test_a_line_that_stays_high_is_pending_again(rig):
    line = rig.nvic.sources[1] = SimpleNamespace(events=1, inten=1)
    write(rig.nvic, (ISER, 2), (ISPR, 2), (ICPR, 2))
    rig.nvic.begin(rig.nvic.ready())
    rig.nvic.finish()
    assert rig.nvic.ready() == 1
    line.events = 0
    write(rig.nvic, (ICPR, 2))
    assert rig.nvic.ready() is None


def test_sysresetreq_asks_for_a_reset(rig):
    write(rig.nvic, (AIRCR, 0x05FA_0000))
    assert not rig.resets
    write(rig.nvic, (AIRCR, 0x05FA_0004))
    assert rig.resets
