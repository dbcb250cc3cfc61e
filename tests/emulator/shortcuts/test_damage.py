"""A program that overwrites what a shortcut reads gets what the processor makes of it."""

import pytest

from tests.emulator.programs import bundle
from tests.emulator.shortcuts.oracle import pair


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "damage"),
    [
        pytest.param("v1", "mem8[0x20000020] = 200", id="a pixel"),
        pytest.param("v1", "mem32[0x20002CF0] = 0x30000000", id="the stopwatch"),
        pytest.param("v2", "mem8[0x20002D21] = 0", id="the number of rows"),
        pytest.param("v2", "mem32[0x20002D1C] = 0", id="the image"),
        pytest.param("v2", "mem32[0x20003788] = 0x30000000", id="the note"),
        pytest.param("v2", "for at in range(0x20000000, 0x20004000, 4): mem32[at] = 0", id="all"),
    ],
)
def test_damaged_memory_is_left_to_the_processor(model, damage):
    code = f"from machine import mem8, mem32\nsleep(50)\n{damage}\nsleep(200)\nprint('alive')"
    outcomes = []
    for board in pair(model, bundle(code)):
        with board:
            board.run(700)
            outcomes.append((board.error and board.error.type, board.printed, board.screen))
    fast, plain = outcomes
    assert fast == plain
    assert plain[:2] in [("HardFault", ""), (None, "alive\n")]
