"""Run these with `python -m pytest -x`, which stops at the first failure.

They only press the buttons and read the LEDs, so you can write the counter in any way you like.
"""

import re

import pytest


def expect_count(board, count, after, within_ms=3000):
    __tracebackhide__ = True  # A failure points at the test's own line.
    try:
        said = board.expect_text(count, within_ms)
    except AssertionError as error:
        raise AssertionError(f"After {after}, {error}") from None
    last = re.findall(r"-?\d+", said)[-1:]
    if last not in ([], [str(count)]):
        raise AssertionError(f"After {after}, the count should stay at {count}. It was {last[0]}.")


def play(board, steps, hold_ms):
    __tracebackhide__ = True
    board.start(".")
    done = []
    for inputs, count in steps:
        if inputs == "shake":
            # A V1 feels a shake only while it is asked, so a slow loop needs a long one.
            board.gesture("shake", times=20 if hold_ms > 100 else 3)
        else:
            for button in inputs:
                board.tap(button, hold_ms=hold_ms)
        done += ["a shake"] if inputs == "shake" else inputs
        # A long shake may be felt several times, and each may scroll a message.
        expect_count(board, count, ", ".join(done), within_ms=15000 if inputs == "shake" else 3000)


def check(board, *steps):
    """Each step is what to do, and the count after it. ("BBA", 1) is three presses."""
    __tracebackhide__ = True
    try:
        play(board, steps, hold_ms=100)
    except AssertionError as quick_presses:
        try:  # A slow loop that uses is_pressed() needs its buttons held down.
            play(board, steps, hold_ms=2000)
        except AssertionError:
            pytest.fail(str(quick_presses))


def test_starts_at_0(board):
    board.start(".")
    expect_count(board, 0, after="switching on")


def test_b_adds_one(board):
    check(board, ("B", 1), ("B", 2))


def test_a_takes_one_off(board):
    check(board, ("BBA", 1), ("A", 0))


def test_never_goes_below_0(board):
    check(board, ("AAB", 1), ("B", 2))


def test_never_goes_above_9(board):
    check(board, ("B" * 9, 9), ("BBA", 8))


def test_a_shake_goes_back_to_0(board):
    check(board, ("BB", 2), ("shake", 0), ("B", 1))
