"""Whole games, in the styles that the block editor writes, on every back end."""

import re

import pytest

from bitarcade.bundling import bundle_targets
from tests.makecode.support import PROGRAMS, bundle, lines


def program(name):
    return (PROGRAMS / f"{name}.py.txt").read_text(encoding="utf-8")


def at(board, brightness):
    return sorted(cell for cell, level in board.screen.lit().items() if level == brightness)


def test_the_computer_catches_apples_until_a_player_takes_over(start):
    board = start(program("apple_catcher"), seed=3)
    board.run_until(lambda: len(lines(board)) == 3, within_ms=6000)
    assert lines(board) == ["caught 1", "caught 2", "caught 3"]
    board.press("A", times=4)
    board.run_until(lambda: "missed" in lines(board), within_ms=15_000)


def test_a_hundred_line_sprite_game_is_played_to_its_end(start):
    assert len(program("invaders").splitlines()) == 100
    board = start(program("invaders"), seed=1)
    board.run_until(lambda: at(board, 5) and at(board, 9) == [(2, 4)], within_ms=2000)
    [(column, _)] = at(board, 5)
    board.press("A" if column < 2 else "B", times=abs(column - 2))
    board.run_until(lambda: at(board, 9) == [(column, 4)], within_ms=200)
    board.press("AB")
    board.run_until(lambda: lines(board) == ["hit"], within_ms=1500)
    board.run_until(lambda: "over" in lines(board), within_ms=25_000)
    board.expect("09990 90909 99999 09990 09990", within_ms=200)
    board.expect("00900 09900 00900 00900 09990", within_ms=700)
    board.expect("99999 " * 5, within_ms=1100)
    assert board.on != "v1" or board.free_heap() > 2500


def test_a_snake_of_plotted_leds_turns_and_wraps(start):
    board = start(program("snake"), seed=1)
    board.run_until(lambda: at(board, 9) == [(0, 2), (4, 2)], within_ms=2500)
    board.press("B")
    board.run_until(lambda: len({y for _, y in at(board, 9)}) > 1, within_ms=900)


def test_snapping_the_dot_scores_with_a_note(start):
    board = start(program("snap_the_dot"))
    board.run_until(lambda: at(board, 9) == [(4, 2)], within_ms=3000)
    board.run_until(lambda: at(board, 9) == [(2, 2)], within_ms=2000)
    board.press("A")
    board.run(400)
    assert lines(board) == ["score:1"]
    assert board.notes[0].hz == pytest.approx(523, rel=0.03)


@pytest.mark.boards("v1", "v2")
@pytest.mark.parametrize("name", ["apple_catcher", "invaders", "snake", "snap_the_dot"])
@pytest.mark.slow
def test_each_game_gets_going_on_the_firmware(board, name):
    board.start(PROGRAMS / f"{name}.py.txt")
    board.run_until(lambda: len(board.frames) >= 3, within_ms=2000)
    assert board.free_heap() > 1500


@pytest.mark.parametrize("opening", ["", "while True:\n    "])
def test_music_is_loaded_first_because_a_v1_crashes_if_it_comes_fourth(opening):
    main = bundle(f"{opening}music.play_tone(262, 50); basic.show_icon(1)").stored()["main.py"]
    assert re.search(rb"(import|from) (\w+)", main)[2] == b"music"


@pytest.mark.boards("v1")
def test_a_tone_too_high_for_a_v1_is_lowered(board):
    board.start({"main.py": "music.play_tone(9000, 200)"})
    board.run(300)
    assert board.notes[0].hz == pytest.approx(3900, rel=0.05)


@pytest.mark.boards("stubs", "v2")
def test_from_a_menu_holding_both_buttons_goes_back(board):
    board.start(PROGRAMS / "apple_catcher.py.txt", "apple")
    menu = board.screen
    board.press("B")
    board.run_until(lambda: lines(board), within_ms=4000)
    board.press("AB", ms=1500)
    board.expect(menu, within_ms=2500)


def test_a_program_carries_only_the_parts_that_it_uses(tmp_path):
    (tmp_path / "dot.py").write_text("led.plot(2, 2)\n", encoding="utf-8")
    code = b"".join(bundle_targets([tmp_path / "dot.py"]).stored().values())
    assert b"set_pixel" in code
    assert not any(word in code for word in (b"button_a", b"scroll", b"class", b"music"))
    assert len(code) < 1200
