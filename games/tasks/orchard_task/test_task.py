"""Run these with `python -m pytest -x`, which stops at the first failure. They get harder.

`board.load()` gives the functions in your main.py, and `board.start(".")` plays it.
"""

import orchard
import pytest

LEFT, STAY, RIGHT = -1, 0, 1
WORDS = {LEFT: "LEFT", STAY: "STAY", RIGHT: "RIGHT"}

# Each case is (bowl_x, apples), and then the moves that lead to the most points.
CASES = {
    "lowest": [
        ((2, ((3, 3, 1),)), [RIGHT]),
        ((2, ((1, 3, 1), (3, 0, 1))), [LEFT]),
        ((1, ((1, 3, 1), (2, 2, 1))), [STAY]),
        ((0, ((4, 3, 1),)), [LEFT]),
        ((4, ((1, 2, 1),)), [RIGHT]),
    ],
    "rotten": [
        ((2, ((1, 3, -3), (4, 2, 1))), [RIGHT]),
        ((2, ((3, 3, -3), (0, 2, 3))), [LEFT]),
    ],
    "reach": [
        ((2, ((0, 3, 3), (4, 2, 1))), [RIGHT]),
        ((1, ((3, 3, 1), (4, 2, 1))), [LEFT]),
    ],
    "dodge": [
        ((2, ((2, 3, -3),)), [LEFT, RIGHT]),
        ((0, ((0, 3, -3), (0, 2, 1))), [LEFT, RIGHT]),
        ((3, ((4, 3, -3), (0, 2, 1))), [LEFT, STAY]),
    ],
    "ahead": [
        ((2, ((1, 3, 1), (4, 2, 3))), [RIGHT]),
        ((2, ((3, 3, 1), (0, 2, 3), (0, 1, 1))), [LEFT]),
    ],
}

SEEDS = (1, 2, 3, 4)  # Each gives everybody the same orchard.
POINTS_TO_PASS = 150


@pytest.fixture
def choose_move(board):
    """Your function, with a check that it gives a number."""
    yours = board.load(within_ms=5000).choose_move

    def checked(bowl_x, apples):
        __tracebackhide__ = True  # A failure points at the test's own line.
        move = yours(bowl_x, apples)
        if not isinstance(move, int | float):
            pytest.fail(
                f"choose_move{bowl_x, apples} gave {move!r}. It should give LEFT, STAY or RIGHT."
                + ("\nA function gives None if it ends without a return." if move is None else "")
            )
        return move

    return checked


def check(choose_move, cases):
    __tracebackhide__ = True
    for (bowl_x, apples), wanted in cases:
        move = choose_move(bowl_x, apples)
        if (move > 0) - (move < 0) not in wanted:  # As in the game, any move is one step.
            words = " or ".join(f"{one} ({WORDS[one]})" for one in wanted)
            pytest.fail(
                f"With the bowl in column {bowl_x} and the apples {apples}, "
                f"choose_move gave {move}. It should give {words}."
            )


def test_chases_the_lowest_apple(choose_move):
    check(choose_move, CASES["lowest"])


def test_steers_the_bowl_in_the_real_game(board):
    def moved_under_a_good_apple():
        apples, bowls = board.screen.row(3), board.screen.row(4)
        return any(apples[x] in "39" and bowls[x] != "0" for x in (0, 1, 3, 4))

    board.start(".", seed=1)
    # Your program may show something else first. The game begins with the bowl in the middle.
    board.run_until(lambda: board.screen.row(4) == "00500", within_ms=30_000)
    board.run_until(moved_under_a_good_apple, within_ms=8000)


def test_does_not_chase_a_rotten_apple(choose_move):
    check(choose_move, CASES["rotten"])


def test_gives_up_an_apple_that_is_out_of_reach(choose_move):
    check(choose_move, CASES["reach"])


def test_keeps_from_under_a_rotten_apple(choose_move):
    check(choose_move, CASES["dodge"])


def test_gives_up_one_apple_to_get_more(choose_move):
    check(choose_move, CASES["ahead"])


def test_scores_well_in_the_league(choose_move, record_property):
    points = 0
    for seed in SEEDS:
        orchard.random.seed(seed)  # The game's random, not the laptop's.
        points += orchard.harvest(choose_move)
    record_property("league points", points)
    assert points >= POINTS_TO_PASS, f"You scored {points}, and {POINTS_TO_PASS} passes."
