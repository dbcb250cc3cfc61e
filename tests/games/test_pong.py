"""pong and pong_ai."""

import pong
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sprite import Sprite

from bench.players import cells, tries
from bench.players.pong import goals, levels_won
from bitarcade.paths import GAMES

LEVELS = range(1, pong.LAST_LEVEL + 1)


def test_the_middle_level_closes_two_thirds_of_the_gap():
    responsiveness = pong.RESPONSIVENESS[1]
    assert pong.computer_move(1.5, responsiveness, 9) == 1
    assert pong.computer_move(-0.75, responsiveness, 9) == -0.5


@given(st.integers(-128, 128), st.sampled_from(LEVELS))
def test_the_computer_never_passes_its_top_speed_or_the_ball(gap, level):
    top_speed, responsiveness = pong.TOP_SPEED[level - 1], pong.RESPONSIVENESS[level - 1]
    paddle = Sprite(4, 2)
    pong.follow_ball(paddle, Sprite(2, 2 + gap / 32), level)
    move = paddle.vy * 32
    assert abs(move) == pytest.approx(min(abs(gap) * responsiveness, top_speed * 32), abs=0.5)
    assert move * gap >= 0
    assert abs(move) <= abs(gap)


@pytest.mark.parametrize(
    ("won", "lost", "over"), [(0, 0, False), (2, 2, False), (3, 2, True), (0, 3, True)]
)
def test_the_first_to_three_wins_the_match(won, lost, over):
    assert pong.match_over(won, lost) == over


@pytest.mark.parametrize(
    ("level", "won", "lost", "score"), [(1, 0, 3, 0), (2, 2, 3, 4), (1, 3, 2, 4), (3, 3, 0, 12)]
)
def test_a_match_scores_its_points_times_the_level_and_a_winners_lead(level, won, lost, score):
    assert pong.match_score(level, won, lost) == score


def test_doing_nothing_loses_the_first_match():
    assert [levels_won(one) for one in tries("pong", "idle", 5)] == [0] * 5


@pytest.mark.slow
def test_only_skill_wins_and_each_level_stops_some_who_won_the_last():
    played = {who: list(tries("pong", who, 30)) for who in ("idle", "mashing", "person")}
    assert [figure for figure in goals(**played) if not figure.met] == []
    assert {levels_won(one) for one in played["person"]} == {0, *LEVELS}


def test_a_and_b_move_the_paddle_as_far_as_the_walls(board):
    board.start("pong")
    assert board.screen.column(0) == "05500"
    board.press("A", times=2)
    assert board.screen.column(0) == "55000"
    board.press("B", times=4)
    assert [y for x, y in cells(board.screen, 5) if x == 0] == [3, 4]


def test_a_ball_that_leaves_one_side_scores_for_the_other_until_one_has_won(board):
    board.start({"main.py": "import pong\npong.say = print\nprint(pong.match(1))"}, seed=2)
    told, points = [], [0, 0]
    while not pong.match_over(*points):
        board.run_until(lambda: board.printed.count("\n") > len(told), within_ms=120_000)
        last_seen = [frame.pixels for frame in board.frames if "9" in frame.pixels][-1]
        points["9" in last_seen.column(0) + last_seen.column(1)] += 1
        told.append("{}-{}".format(*points))
    assert min(points) > 0
    assert board.printed.splitlines() == [*told, str(tuple(points))]


@pytest.mark.parametrize(("side", "column"), [("left_rule", 0), ("right_rule", 4)])
def test_either_paddle_can_be_given_a_rule(board, side, column):
    code = "from pong import match\ndef sink(paddle, ball, level):\n    paddle.vy = 1\n"
    board.start({"main.py": f"{code}match(1, {side}=sink)"})
    board.run(350)
    assert board.screen.column(column) == "00055"
    assert board.screen.column(4 - column) != "00055"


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
