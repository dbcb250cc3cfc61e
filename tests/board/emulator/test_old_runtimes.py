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


@pytest.mark.slow
def test_another_build_has_its_calibration_game_played_too(tmp_path):
    program = b"from microbit import *\nprint(compass.heading())"
    (tmp_path / "a.hex").write_text(uflash.embed_fs_uhex(uflash._RUNTIME, program))
    with power_on(tmp_path / "a.hex", "v1") as board:
        board.set("heading", 200)
        board.run(4000)
        assert (board.printed, board.notices) == ("200\n", [])


@pytest.mark.parametrize(("code", "warned"), [("1", False), ("i2c.read(60, 1)", True)])
def test_2_0_0_is_only_warned_about_i2c_if_the_program_uses_it(tmp_path, code, warned):
    program = f"from microbit import *\n{code}".encode()
    (tmp_path / "a.hex").write_text(uflash.embed_fs_uhex(uflash._RUNTIME, program))
    with power_on(tmp_path / "a.hex", "v2") as board:
        board.run(500)
        assert any("I2C" in notice for notice in board.notices) == warned
