"""Run these with `python -m pytest -x`, which stops at the first failure. They get harder.

`board.load()` gives the functions in your main.py, and `board.start(".")` plays it.
"""

import pong
import pytest
import rally
from aiming import aim_with

# Each case is (ball_y, ball_vy, ticks), and then the row where that ball lands.
CASES = {
    "flat": [((1, 0, 10), 1), ((3.5, 0, 10), 3.5), ((0, 0, 4), 0)],
    "sloping": [((1, 0.25, 8), 3), ((3, -0.125, 20), 0.5), ((2, 0.5, 3), 3.5)],
    "top": [((1, -0.25, 8), 1), ((0.5, -0.5, 7), 3)],
    "bottom": [((3, 0.25, 8), 3), ((3.5, 0.5, 7), 1)],
    "steep": [((3, 1, 6), 1), ((1, -1, 6), 3), ((2, 1, 11), 3)],
}
NEAR_ENOUGH = 0.3

SERVES = 8  # At each of the three levels.
POINTS_TO_PASS = 18


@pytest.fixture
def choose_row(board):
    """Your function, with a check that it gives a number."""
    yours = board.load(within_ms=5000).choose_row

    def checked(*ball):
        __tracebackhide__ = True  # A failure points at the test's own line.
        row = yours(*ball)
        if not isinstance(row, int | float):
            pytest.fail(
                f"choose_row{ball} gave {row!r}. It should give a number."
                + ("\nA function gives None if it ends without a return." if row is None else "")
            )
        return row

    return checked


def check(choose_row, cases):
    __tracebackhide__ = True
    for (ball_y, ball_vy, ticks), wanted in cases:
        row = choose_row(ball_y, ball_vy, ticks)
        if row != pytest.approx(wanted, abs=NEAR_ENOUGH):
            pytest.fail(
                f"With ball_y = {ball_y}, ball_vy = {ball_vy} and ticks = {ticks}, "
                f"choose_row gave {row}. The ball lands in row {wanted}."
            )


def test_follows_the_ball(choose_row):
    check(choose_row, CASES["flat"])


def test_steers_the_paddle_in_the_real_game(board):
    board.start(".", seed=3)
    # Your program may show something else first. The game begins with the paddle here.
    board.run_until(lambda: board.screen.column(0) == "05500", within_ms=30_000)
    board.run_until(lambda: board.screen.column(0) in ("55000", "00550", "00055"), within_ms=5000)


def test_gets_ahead_of_a_sloping_ball(choose_row):
    check(choose_row, CASES["sloping"])


def test_allows_for_a_bounce_off_the_top(choose_row):
    check(choose_row, CASES["top"])


def test_allows_for_a_bounce_off_the_bottom(choose_row):
    check(choose_row, CASES["bottom"])


def test_goes_to_where_even_a_steep_ball_will_land(choose_row):
    check(choose_row, CASES["steep"])


def test_beats_the_computer(choose_row, record_property, monkeypatch):
    """The league is pong itself, played a point at a time so that everybody has the same serves."""
    monkeypatch.setattr(pong, "POINTS_TO_WIN", 1)
    points = 0
    for level in (1, 2, 3):
        for serve in range(SERVES):
            # This is the game's random, not the laptop's. Seeds close together serve much alike.
            rally.random.seed(1_234_567 * (level * SERVES + serve))
            points += pong.match(level, left_rule=aim_with(choose_row))[0]
    record_property("league points", points)
    assert points >= POINTS_TO_PASS, f"You won {points} of {3 * SERVES} points."
