"""pong and pong_ai."""

import itertools
from unittest.mock import patch

import pong
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bitarcade.paths import GAMES
from tests.games.pong_player import AVERAGE, BEGINNER, PRACTISED, play_matches


def test_the_middle_level_closes_two_thirds_of_the_gap():
    responsiveness = pong.LEVELS[1][1]
    assert pong.computer_move(1.5, responsiveness, 9) == 1
    assert pong.computer_move(-0.75, responsiveness, 9) == -0.5


@given(st.integers(-128, 128), st.sampled_from(pong.LEVELS))
def test_the_computer_never_passes_its_top_speed_or_the_ball(gap, level):
    top_speed, responsiveness = level[:2]
    move = pong.computer_move(gap / 32, responsiveness, top_speed / 32) * 32
    assert abs(move) == pytest.approx(min(abs(gap) * responsiveness, top_speed), abs=0.5)
    assert move * gap >= 0
    assert abs(move) <= abs(gap)


@pytest.mark.parametrize("skill", [BEGINNER, AVERAGE, PRACTISED], ids=str)
def test_each_level_is_harder_than_the_last_and_each_can_be_beaten(skill):
    records = [play_matches(level, skill, 100) for level in (1, 2, 3)]
    for easier, harder in itertools.pairwise(records):
        assert easier.matches_won > harder.matches_won + 0.1
        assert easier.points_won > harder.points_won
    assert records[0].matches_won > 0.8
    assert records[2].matches_won > 0.05


def test_a_and_b_move_the_paddle_as_far_as_the_walls(board):
    board.start("pong")
    assert board.screen.column(0) == "05550"
    board.press("A", times=2)
    assert board.screen.column(0) == "55500"
    board.press("B", times=3)
    board.run(100)
    assert board.screen.column(0) == "00555"


def messages(points_to_win, results):
    """What one match scrolls, when the ball goes past these sides in turn."""
    said = []
    quiet = dict.fromkeys(("beep", "draw", "tick", "wait"), lambda *arguments: 0)
    with patch.multiple(
        pong,
        rebound=lambda *sprites: results.pop(0),
        say=said.append,
        POINTS_TO_WIN=points_to_win,
        **quiet,
    ):
        pong.match(1, human=True)
    return said


def test_a_ball_that_leaves_one_side_scores_for_the_other_until_one_has_won():
    assert messages(3, [1, 0, -1, -1, 0, 0, -1, 1]) == ["1-0", "1-1", "1-2", "1-3"]


def test_scores_of_any_length_are_shown():
    assert messages(100, [-1] * 12 + [1] * 100)[-1] == "100-12"


# In place of the game's last lines: matches with set results, and messages that are printed.
FIXED_MATCHES = """
def match(level, human):
    print("level", level)
    return results.pop(0)

say = print
play()
"""


@pytest.mark.parametrize(
    ("results", "told"),
    [
        ([(1, 3)], "level 1, game over: 1"),
        ([(3, 2), (2, 3)], "level 1, L2, level 2, game over: 8"),
        ([(3, 0)] * 3, "level 1, L2, level 2, L3, level 3, WIN, game over: 27"),
    ],
)
def test_winning_a_match_goes_up_a_level_and_losing_ends_the_game(board, results, told):
    rules, _ = (GAMES / "pong.py").read_text(encoding="utf-8").split("if __name__")
    board.start({"main.py": f"{rules}results = {results}{FIXED_MATCHES}"})
    board.run(1000)
    assert board.printed.splitlines() == told.split(", ")


def test_the_demo_plays_match_after_match_and_either_side_can_win(board):
    board.start("pong_ai")
    board.run(400_000)
    left_points = [int(line.removeprefix("game over: ")) for line in board.printed.splitlines()]
    assert len(left_points) >= 4
    assert min(left_points) < max(left_points) == pong.POINTS_TO_WIN
