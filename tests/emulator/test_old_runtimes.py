"""Hexes on builds of MicroPython other than the pinned ones."""

import pytest
import uflash

from bitarcade.board import power_on
from bitarcade.bundling import bundle_sources

RTC_PROBE = """from microbit import sleep
from machine import mem32
RTC1 = 0x40011000
mem32[RTC1 + 0x540] = 3277
mem32[RTC1] = 1
for _ in range(2):
    sleep(60)
    print(mem32[RTC1 + 0x504] // 328 // 6, mem32[RTC1 + 0x140])
"""


def test_the_counter_that_micropython_0_9_keeps_time_with_counts_and_compares():
    with power_on(bundle_sources({"main.py": RTC_PROBE}), "v1") as board:
        board.run(400)
        assert (board.printed, board.notices) == ("1 0\n2 1\n", [])


@pytest.mark.parametrize(("wait", "warned"), [(0, False), (150, True)])
def test_the_compass_is_not_warned_about_while_0_9_would_be_starting(wait, warned):
    program = "from microbit import *\nimport machine\nmachine.mem32[0x40011000] = 1\n"
    program += f"sleep({wait})\nprint(compass.get_x())"
    with power_on(bundle_sources({"main.py": program}), "v1") as board:
        board.run(500)
        assert (board.printed[:2], bool(board.notices)) == ("0\n", warned)


@pytest.mark.parametrize(("code", "warned"), [("1", False), ("i2c.read(60, 1)", True)])
def test_2_0_0_is_only_warned_about_i2c_if_the_program_uses_it(tmp_path, code, warned):
    program = f"from microbit import *\n{code}".encode()
    (tmp_path / "a.hex").write_text(uflash.embed_fs_uhex(uflash._RUNTIME, program))
    with power_on(tmp_path / "a.hex", "v2") as board:
        board.run(500)
        assert any("I2C" in notice for notice in board.notices) == warned
