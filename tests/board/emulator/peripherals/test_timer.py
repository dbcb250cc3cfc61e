import pytest

from bitarcade.board.emulator.clock import US
from bitarcade.board.emulator.peripherals import timer as t
from bitarcade.board.emulator.peripherals.base import INTENCLR, INTENSET, SHORTS
from tests.board.emulator.rig import read, write

COMPARE0 = 1 << 16


@pytest.fixture
def timer(rig):
    timer = t.Timer(rig.slot)
    write(timer, (t.TASKS_START, 1))
    return timer


def count(timer):
    write(timer, (t.TASKS_CAPTURE + 12, 1))
    return read(timer, t.CC + 12)


def test_it_counts_microseconds_until_stopped_and_carries_on_from_there(rig, timer):
    rig.wait(100)
    write(timer, (t.TASKS_STOP, 1))
    rig.wait(50)
    write(timer, (t.TASKS_START, 1))
    rig.wait(5)
    assert count(timer) == 105
    write(timer, (t.TASKS_CLEAR, 1))
    assert count(timer) == 0


def test_prescaler_and_bitmode_set_its_rate_and_width(rig, timer):
    write(timer, (t.PRESCALER, 0), (t.BITMODE, 1))
    rig.wait(17)
    assert count(timer) == 17 * 16 - 256


def test_a_compare_interrupts_on_time_and_again_after_the_wrap(rig, timer):
    write(timer, (t.CC, 100), (INTENSET, COMPARE0))
    rig.wait(99)
    assert not rig.interrupted
    rig.wait(1)
    assert rig.interrupted
    write(timer, (t.EVENTS_COMPARE, 0))
    rig.wait(65535)
    assert not read(timer, t.EVENTS_COMPARE)
    rig.wait(1)
    assert read(timer, t.EVENTS_COMPARE)


def test_a_match_is_not_lost_to_a_write_at_the_same_moment(rig, timer):
    write(timer, (t.CC, 100), (INTENSET, COMPARE0))
    rig.clock.time = 100 * US
    write(timer, (t.EVENTS_COMPARE, 0))
    rig.wait(1)
    assert rig.interrupted


def test_a_disabled_compare_does_not_interrupt(rig, timer):
    write(timer, (t.CC, 100), (INTENSET, COMPARE0), (INTENCLR, COMPARE0))
    rig.wait(200)
    assert not rig.interrupted


def test_the_clear_shortcut_repeats_and_costs_no_alarms_while_nobody_looks(rig, timer):
    write(timer, (t.CC, 10), (SHORTS, 1), (INTENSET, COMPARE0))
    rig.wait(1003)
    assert (count(timer), timer.interval(), rig.clock.alarms) == (3, 10 * US, {})
