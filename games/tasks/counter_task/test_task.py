"""Run these with `python -m pytest -x`, which stops at the first failure.

They only press the buttons and read the LEDs, so you can write the counter in any way you like.
"""

import re

import pytest

# Each case is (count, event), and then the next count. A test plays one list, from the start.
UP_TO_2 = [((0, "B"), 1), ((1, "B"), 2)]
UP_TO_9 = [((count, "B"), count + 1) for count in range(9)]
CASES = {
    "up": UP_TO_2,
    "down": UP_TO_2 + [((2, "A"), 1), ((1, "A"), 0)],
    "bottom": [((0, "A"), 0), ((0, "A"), 0)] + UP_TO_2,
    "top": UP_TO_9 + [((9, "B"), 9), ((9, "B"), 9), ((9, "A"), 8)],
    "shake": UP_TO_2 + [((2, "shake"), 0), ((0, "B"), 1)],
}


def expect_count(board, count, after, within_ms=3000):
    __tracebackhide__ = True  # A failure points at the test's own line.
    try:
        said = board.expect_text(count, within_ms)
    except AssertionError as error:
        raise AssertionError(f"After {after}, {error}") from None
    last = re.findall(r"-?\d+", said)[-1:]
    if last not in ([], [str(count)]):
        raise AssertionError(f"After {after}, the count should stay at {count}. It was {last[0]}.")


def play(board, cases, look_after, hold_ms):
    __tracebackhide__ = True
    done = []
    for (_, event), count in cases:
        if event == "shake":
            # A V1 feels a shake only while it is asked, so a slow loop needs a long one.
            board.gesture("shake", times=20 if hold_ms > 100 else 3, every_ms=650)
        else:
            board.tap(event, hold_ms=hold_ms)
        done.append("a shake" if event == "shake" else event)
        if len(done) in look_after:
            # A long shake may be felt several times, and each may scroll a message.
            expect_count(board, count, ", ".join(done), 15000 if event == "shake" else 3000)


def check(board, cases, look_after):
    """With look_after=(3, 4), read the LEDs after the third event and after the fourth."""
    __tracebackhide__ = True
    board.start(".")
    try:
        play(board, cases, look_after, hold_ms=100)
    except AssertionError as quick_presses:
        if board.device.error:  # A crash gets no second try.
            raise
        board.start(".")
        try:  # A slow loop that uses is_pressed() needs its buttons held down.
            play(board, cases, look_after, hold_ms=2000)
        except AssertionError:
            pytest.fail(str(quick_presses))


def test_starts_at_0(board):
    board.start(".")
    expect_count(board, 0, after="switching on")


def test_b_adds_one(board):
    check(board, CASES["up"], look_after=(1, 2))


def test_a_takes_one_off(board):
    check(board, CASES["down"], look_after=(3, 4))


def test_never_goes_below_0(board):
    check(board, CASES["bottom"], look_after=(3, 4))


def test_never_goes_above_9(board):
    check(board, CASES["top"], look_after=(9, 12))


def test_a_shake_goes_back_to_0(board):
    check(board, CASES["shake"], look_after=(2, 3, 4))
