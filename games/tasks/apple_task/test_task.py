"""Run these with `python -m pytest -x`, which stops at the first failure. They get harder.

`board.load()` gives the functions in your main.py, and `board.start(".")` plays it.
"""

import random

import pytest

LEFT, STAY, RIGHT = -1, 0, 1
WORDS = {LEFT: "LEFT", STAY: "STAY", RIGHT: "RIGHT"}

# Each case is (bowl_x, apple_x), and then the right move.
CASES = {
    "toward": [((2, 3), RIGHT), ((2, 1), LEFT), ((0, 2), RIGHT), ((4, 2), LEFT)],
    "under": [((3, 4), RIGHT), ((4, 4), STAY), ((1, 1), STAY)],
    "edge": [((0, 4), LEFT), ((4, 0), RIGHT)],
    # The apple is up to two steps to the left, or up to two to the right.
    "all": [
        ((bowl_x, (bowl_x + steps) % 5), wanted)
        for bowl_x in range(5)
        for steps, wanted in ((-2, LEFT), (-1, LEFT), (0, STAY), (1, RIGHT), (2, RIGHT))
    ],
}

GAMES = 5
APPLES_IN_A_GAME = 10
MOVES_FOR_AN_APPLE = 3


@pytest.fixture
def choose_move(board):
    return board.load(within_ms=5000).choose_move


def check(choose_move, cases):
    __tracebackhide__ = True  # A failure points at the test's own line.
    for (bowl_x, apple_x), wanted in cases:
        move = choose_move(bowl_x, apple_x)
        if move != wanted:
            pytest.fail(
                f"With the bowl in column {bowl_x} and the apple in column {apple_x}, "
                f"choose_move gave {move!r}. It should give {wanted} ({WORDS[wanted]})."
                + ("\nA function gives None if it ends without a return." if move is None else "")
            )


def test_moves_toward_the_apple(choose_move):
    check(choose_move, CASES["toward"])


def test_stops_under_the_apple(choose_move):
    check(choose_move, CASES["under"])


def game_begins(board, within_ms):
    """The game begins with the bowl in the middle."""
    end_ms = board.now_ms + within_ms
    while board.screen.row(4) != "00500" and board.now_ms < end_ms:
        board.run(10)
    return board.screen.row(4) == "00500"


def start_with_a_button(board):
    __tracebackhide__ = True
    for button in "AB":
        board.device.hold(button)
        begun = game_begins(board, 10_000)
        board.device.release(button)
        if begun or game_begins(board, 5000):
            return
    pytest.fail("The game did not begin, even after A and B. Call catch_apples(choose_move).")


def test_steers_the_bowl_in_the_real_game(board):
    board.start(".", seed=2)  # With this seed, the first apple is one column from the bowl.
    # Your program may show something else first, or wait for a button.
    if not game_begins(board, 30_000):
        start_with_a_button(board)
        # That press may move the bowl too, so watch it go to an apple in another column.
        first = board.screen.row(0)
        board.run_until(lambda: board.screen.row(0) not in (first, "00000"))
        bowl = board.screen.row(0).replace("9", "5")
        board.run_until(lambda: board.screen.row(4) == bowl, within_ms=3000)
        return
    apple = board.screen.row(0)
    bowl = apple.replace("9", "5")
    # Once the apple has fallen a row, the bowl should be under it.
    board.expect(f"00000:{apple}:00000:00000:{bowl}", within_ms=800)


def test_goes_over_the_edge_when_that_is_shorter(choose_move):
    check(choose_move, CASES["edge"])


def apples_caught(choose_move, seed):
    """One game, which ends at the first miss. A seed gives everybody the same apples."""
    apples = random.Random(seed)
    bowl_x = 2
    for caught in range(APPLES_IN_A_GAME):
        apple_x = int(apples.random() * 5)
        for _ in range(MOVES_FOR_AN_APPLE):
            move = choose_move(bowl_x, apple_x)
            if not isinstance(move, int | float):
                return caught  # The real game would crash here.
            bowl_x = (bowl_x + max(LEFT, min(move, RIGHT))) % 5
        if bowl_x != apple_x:
            return caught
    return APPLES_IN_A_GAME


def test_catches_every_apple(choose_move, record_property):
    caught = sum(apples_caught(choose_move, seed) for seed in range(GAMES))
    record_property("apples caught", caught)
    assert caught == GAMES * APPLES_IN_A_GAME, f"You caught {caught} apples."


def test_takes_the_short_way_round_in_all_25_cases(choose_move):
    check(choose_move, CASES["all"])
