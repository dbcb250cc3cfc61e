"""A program that overwrites what a shortcut reads gets what the processor makes of it."""

import pytest

from tests.board.emulator.programs import AFTER_A_BEEP, bundle
from tests.board.emulator.shortcuts.oracle import pair


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "damage"),
    [
        pytest.param("v1", "mem8[0x20000020] = 200", id="a pixel"),
        pytest.param("v2", "mem8[0x20002D21] = 0", id="the number of rows"),
        pytest.param("v2", "mem32[0x20002D1C] = 0", id="the image"),
        pytest.param("v2", "mem32[0x20003788] = 0x3F000", id="the note"),
        pytest.param("v2", "mem32[0x20002E44] = 0x20002E08", id="channels in a circle"),
    ],
)
def test_damaged_memory_is_left_to_the_processor(model, damage):
    code = f"from machine import mem8, mem32\n{damage}\nsleep(100)\nprint('alive')"
    outcomes = []
    for board in pair(model, bundle(AFTER_A_BEEP + code)):
        with board:
            board.run(800)
            outcomes.append((board.error and board.error.type, board.printed, board.screen))
    fast, plain = outcomes
    assert fast == plain


@pytest.mark.parametrize(("after_ms", "printed"), [(20, "go\nTrue\n"), (200, "go\n")])
def test_a_v1s_stopwatch_that_starts_in_the_future_puts_the_clock_back(after_ms, printed):
    """mbed's does so if read just as its timer wraps. A sleep that has only just begun ends."""
    for board in pair("v1", bundle("print('go'); sleep(1000); print(running_time() < 2000)")):
        with board:
            while "\n" not in board.printed:
                board.run(1)
            board.run(after_ms)
            memory = board._memory
            began = memory.word(0x2000_2CF0) + 4
            memory.write(began, (memory.word(began) + 0x10000).to_bytes(4, "little"))
            board.run(100)
            assert board.printed == printed
            board.run(1000)
            assert board.printed == "go\nTrue\n"
