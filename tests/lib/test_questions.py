import pytest

TICK = "00000:00009:00090:90900:09000"
CROSS = "90009:09090:00900:09090:90009"
ASKING = {
    "main.py": """
from marking import mark
from questions import ask
while True:
    print("points", mark(ask("Sky?", "blue", 7)))
"""
}


def asked(board):
    board.run_until(lambda: board.printed.endswith(("B:7\n", "B:blue\n")))
    return board.printed.splitlines()[-1]


@pytest.mark.parametrize("button", "AB")
def test_the_right_answer_moves_between_the_buttons_and_is_marked_where_it_is(board, button):
    board.start(ASKING)
    marks = set()
    for _ in range(10):
        right = f"{button}:blue" in asked(board)
        board.press(button)
        board.expect(TICK if right else CROSS, within_ms=300)
        assert board.notes[-1].hz == pytest.approx(880 if right else 220, rel=0.03)
        asked(board)
        assert board.printed.splitlines()[-3:-1] == (
            ["right", "points 1"] if right else ["wrong", "points 0"]
        )
        marks.add(right)
    assert marks == {True, False}


def test_a_question_scrolls_until_it_is_answered_and_both_buttons_are_no_answer(board):
    board.start(ASKING)
    question = asked(board)
    board.press("AB")
    board.run(30_000)
    assert board.printed == question + "\n"
    assert board.frames[-1].ms > board.now_ms - 3000


def test_a_double_press_does_not_answer_the_next_question(board):
    board.start(ASKING)
    board.press("A", times=3)
    board.run(3000)
    assert board.printed.count("points") == 1
