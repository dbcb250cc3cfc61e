import random

from bitarcade.board.emulator.clock import US
from bitarcade.board.emulator.memory import RAM
from bitarcade.board.emulator.peripherals import nvmc, pwm, rng
from bitarcade.board.emulator.peripherals.base import ENABLE, INTENSET, SHORTS, Peripheral
from tests.board.emulator.rig import read, write


def test_flash_only_loses_bits_and_only_when_enabled(rig):
    flash = nvmc.Nvmc(rig.slot)
    flash.program(1024, b"\x00")
    write(flash, (nvmc.CONFIG, nvmc.WRITE_ENABLED))
    flash.program(1023, b"\x11\x3c")
    flash.program(1024, b"\xf0")
    write(flash, (nvmc.ERASEPAGE, 1024))
    assert rig.memory.read(1023, 2) == b"\x11\x30"
    write(flash, (nvmc.CONFIG, nvmc.ERASE_ENABLED), (nvmc.ERASEPAGE, 1024))
    assert rig.memory.read(1023, 2) == b"\x11\xff"


def test_the_rng_gives_its_seeds_bytes_in_order(rig):
    generator, twin = rng.Rng(rig.slot, random.Random(5)), random.Random(5)
    assert not read(generator, rng.EVENTS_VALRDY)
    write(generator, (rng.TASKS_START, 1))
    assert read(generator, rng.EVENTS_VALRDY)
    assert [read(generator, rng.VALUE) for _ in range(4)] == [twin.getrandbits(8) for _ in range(4)]


def test_pwm_plays_its_two_sequences_in_turn_until_stopped(rig):
    played = []
    unit = pwm.Pwm(rig.slot, lambda at, _, data: played.append((at // US, data)))
    rig.memory.write(RAM, b"aabbcc")
    write(unit, (ENABLE, 1), (pwm.PSEL_OUT, 0), (pwm.COUNTERTOP, 1600), (pwm.LOOP, 1))
    write(unit, (pwm.SEQ_PTR, RAM), (pwm.SEQ_CNT, 2), (SHORTS, pwm.LOOPSDONE_SEQSTART0))
    write(unit, (pwm.SEQ_PTR + 32, RAM + 4), (pwm.SEQ_CNT + 32, 1), (pwm.TASKS_SEQSTART, 1))
    rig.wait(350)
    write(unit, (pwm.TASKS_STOP, 1))
    rig.wait(1000)
    assert played == [(0, b"aabb"), (200, b"cc"), (300, b"aabb")]


def test_enabling_an_interrupt_for_an_event_that_is_set_raises_it(rig):
    unit = Peripheral(rig.slot)
    unit.fire(0x108)
    assert not rig.interrupted
    write(unit, (INTENSET, 1 << 2))
    assert rig.interrupted


def test_an_unmodelled_task_is_reported_with_its_place(rig):
    write(Peripheral(rig.slot), (0x504, 1), (0x004, 1))
    assert rig.notices == [
        "Task 0x004 of the peripheral at 0x40008000 is not emulated: it does nothing."
    ]
