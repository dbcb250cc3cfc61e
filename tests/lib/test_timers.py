"""Timers, lives, and best scores where lower is better."""

import pytest
from timers import Every

from bitarcade.program.scores import merged


def test_every_is_due_once_in_so_many_ticks_and_can_be_hurried():
    every = Every(3)
    assert [every.due() for _ in range(8)] == [False, False, True] * 2 + [False, False]
    every.ticks = 1
    assert [every.due() for _ in range(2)] == [True, True]


def test_a_countdown_rounds_up_and_its_bar_goes_out_as_the_time_ends(board):
    code = """from loop import tick
from timers import Countdown
clock = Countdown(2, row=4)
clock.seconds += 0.5
for _ in range(8):
    print(clock.seconds_left(), end="")
    tick([clock], 400)
"""
    board.start({"main.py": code})
    board.run(3500)
    assert board.printed == "33221110"
    bars = [frame.pixels.row(4) for frame in board.frames]
    assert bars[-6:] == ["22222", "22220", "22200", "22000", "20000", "00000"]


def test_losing_a_life_shows_how_many_are_left_and_forgets_presses(board):
    code = """from controls import wait
from lives import Lives
lives = Lives(2)
lives.lose()
print(lives.left, wait(10))
lives.lose()
lives.lose()
print(lives.left)
"""
    board.start({"main.py": code})
    board.press("A", times=3)
    board.run(1000)
    assert board.printed == "1 0\n0\n"
    assert board.screen == "00900:09900:00900:00900:09990"


def win(board, seconds, stored=b"scores 1\nmaze 7\n"):
    code = f"from lowest import game_won\ngame_won('maze', {seconds}, print)"
    board.start({"main.py": code, "scores.txt": stored})
    board.run(800)
    return board.files()["scores.txt"]


def test_twenty_seconds_beats_ninety_five_and_other_scores_are_kept(board):
    fast = win(board, 20)
    assert win(board, 95, fast) == fast == b"scores 1\nmaze 7\nmaze:lowest 999999980\n"
    best = win(board, 0, fast)
    assert win(board, 5, best) == best == b"scores 1\nmaze 7\nmaze:lowest 1000000000\n"


def test_the_lower_score_wins_when_two_files_are_merged(board):
    fast, slow = win(board, 20), win(board, 95)
    assert merged(fast, slow) == merged(slow, fast) == fast


@pytest.mark.parametrize(
    ("seconds", "face"),
    [(19, "00000:09090:00000:90009:09990"), (20, "00000:00009:00090:90900:09000")],
)
def test_a_win_smiles_only_at_a_new_lowest(board, seconds, face):
    win(board, seconds, win(board, 20))
    assert (board.printed, board.screen) == (f"game over: {seconds}\n{seconds < 20}\n", face)
