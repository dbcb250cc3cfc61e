"""Small differences must not add up, and the shortcuts must really be taken."""

import pytest

from bitarcade.board.emulator import EmulatedBoard, runtimes
from bitarcade.board.emulator.clock import COUNTED
from bitarcade.board.emulator.cpu import Cpu
from bitarcade.board.emulator.shortcuts import V2Accelerometer, V2Delay, V2SerialWait
from tests.board.emulator.programs import AFTER_A_BEEP, BOOT_MS, bundle, finish, on_both, start
from tests.board.emulator.shortcuts.oracle import differences, pair


@pytest.mark.slow
@on_both
@pytest.mark.parametrize(
    ("loop", "within"),
    [
        ("sleep(2000)", 0.004),
        ("for _ in range(400): sleep(1)", 0.03),
        ("for _ in range(150): sleep(10)", 0.03),
        ("for _ in range(100): sleep(7); sum(range(40))", 0.03),
        ("for _ in range(100): sum(range(400))", 0.03),
        ("for _ in range(40): music.pitch(440, 15)", 0.03),
        ("for _ in range(40): display.show([Image.YES], delay=15)", 0.03),
        ("for _ in range(2000): accelerometer.get_x()", 0.03),
        ("for _ in range(100): print(' ' * 40)", 0.004),
    ],
)
def test_a_loop_takes_as_long(model, loop, within):
    code = f"{AFTER_A_BEEP}start = utime.ticks_us()\n{loop}\nprint(utime.ticks_us() - start)"
    fast, plain = (int(finish(board)) for board in pair(model, bundle(code)))
    assert fast == pytest.approx(plain, rel=within)


@pytest.mark.slow
@on_both
@pytest.mark.parametrize("wait", ["sleep(9000)", "display.scroll('a long wait')"])
@pytest.mark.parametrize(
    "ending", [lambda board: board.write_serial(b"\x03"), EmulatedBoard.reset], ids=["^C", "reset"]
)
def test_a_wait_can_be_cut_short(model, wait, ending):
    code = f"{AFTER_A_BEEP}try:\n    {wait}\nexcept KeyboardInterrupt:\n    pin8.write_digital(1)"
    boards = pair(model, bundle(code))
    for board in boards:
        board.run(700)
        ending(board)
        board.run(500)
    assert not differences(*boards)


@pytest.mark.slow
@on_both
def test_a_panic_shows_its_face(model):
    boards = pair(model, bundle(AFTER_A_BEEP + "panic(7)"))
    for board in boards:
        board.run(800)
    assert not differences(*boards)
    assert boards[0].screen == boards[1].screen == "99099:99099:00000:09990:90009"


def share_run_by_the_processor(board, monkeypatch):
    """Of the instructions in a stretch of sleep."""
    counts, run = [], Cpu.run

    def counting(cpu, instructions):
        waits_for_event = run(cpu, instructions)
        counts.append(cpu.meter[COUNTED])
        return waits_for_event

    board.run(600)
    before = board.instructions
    monkeypatch.setattr(Cpu, "run", counting)
    board.run(300)
    return sum(counts) / (board.instructions - before)


@pytest.mark.parametrize(("model", "at_most"), [("v1", 0.01), ("v2", 0.08)])
def test_the_processor_has_next_to_nothing_to_do_in_a_sleep(model, at_most, monkeypatch):
    board = start(model, AFTER_A_BEEP + "sleep(9000)")
    assert share_run_by_the_processor(board, monkeypatch) < at_most


@pytest.mark.parametrize(
    ("routine", "code", "at_least"),
    [
        (V2Delay, "pass", 0.3),
        (V2Accelerometer, "sleep(9000)", 0.002),
        (V2SerialWait, "while True: print('a long enough line')", 0.3),
    ],
)
def test_a_routine_stands_in_for_its_share(routine, code, at_least, monkeypatch):
    skipped, take = [], routine.take
    monkeypatch.setattr(routine, "take", lambda *args: skipped.append(take(*args)) or skipped[-1])
    with start("v2", code) as board:
        board.run(BOOT_MS)
        assert sum(skipped) > at_least * board.instructions


def test_a_firmware_that_we_do_not_know_gets_no_shortcuts(monkeypatch):
    monkeypatch.setattr(runtimes, "recognise", lambda model, memory: None)
    board = start("v1", AFTER_A_BEEP + "sleep(9000)")
    assert share_run_by_the_processor(board, monkeypatch) >= 1
