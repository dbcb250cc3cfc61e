"""Makes each change that the lessons' pages suggest, and looks for what they promise."""

import re

import pytest
import quiz

from tests.games.arcade import HEAP_FLOOR
from tests.games.changes import changed, source_of
from tests.games.test_lmc import press

pytestmark = pytest.mark.slow


@pytest.fixture(params=["stubs", "v1"])
def copy(request, board):
    """A board for a pupil's copy of a lesson."""
    return board.partner(request.param)


def visited(board, level):
    lit = (frame.pixels.lit().items() for frame in board.frames)
    return [place for pixels in lit for place, brightness in pixels if brightness == level]


def test_bounce_with_a_fourth_ball(copy):
    copy.start(changed("bounce", "A fourth ball"))
    copy.run(2500)
    assert set(visited(copy, 7)) == {(n, n) for n in range(5)}


def test_bounce_at_half_the_slope(copy):
    copy.start(changed("bounce", "Half the slope"))
    copy.run(1200)
    assert visited(copy, 9)[:5] == [(0, 2), (1, 2), (2, 1), (3, 1), (4, 0)]


def test_bounce_in_a_tube(copy):
    copy.start(changed("bounce", "A tube"))
    copy.press("A")
    copy.run(2400)
    path = visited(copy, 9)
    start = len(path) - 1 - path[::-1].index((0, 2))
    assert path[start : start + 6] == [(0, 2), (1, 1), (2, 0), (3, 1), (4, 2), (0, 3)]


def test_oblique_without_a_slant(copy):
    copy.start(changed("oblique", "No slant"))
    copy.expect("99999 9...9 9...9 9...9 99999")


def test_oblique_with_a_small_cube(copy):
    copy.start(changed("oblique", "A small cube"))
    copy.expect(".5225 99992 92.92 95295 9999.")


def test_oblique_with_a_tent(copy):
    copy.start(changed("oblique", "A tent"))
    copy.tilt("right")
    copy.expect("..5.. .5.2. 92225 .9.5. 999..", within_ms=5000)


def test_cake_with_a_darker_sponge(copy):
    copy.start(changed("cake", "A darker sponge"))
    copy.expect("99999 22222 22222 77777 22222")


def test_cake_with_lemon(copy):
    copy.start(changed("cake", "A lemon cake"))
    copy.expect("11111 88888 88888 88888 11111")
    forgetful = changed("cake", "A lemon cake")["main.py"].replace('BRIGHTNESS["lemon"] = 8', "")
    with pytest.raises(AssertionError, match="no brightness for 'lemon'"):
        copy.start({"main.py": forgetful})
        copy.run(500)


def test_cake_upside_down(copy):
    copy.start(changed("cake", "Upside down"))
    copy.expect("33333 77777 33333 33333 99999")


def questions_asked(board):
    """Play the first deck to its end."""
    while "game over" not in board.printed:
        assert board.now_ms < 120_000
        board.press("B")
        board.run(1100)
    return re.findall(r"(?m)^(.*) A:", board.printed)


def test_quiz_with_a_new_question(copy):
    copy.start(changed("quiz", "A new question"))
    assert "9 MOD 3?" in questions_asked(copy)


def test_quiz_with_a_new_deck(copy):
    copy.start(changed("quiz", "A new deck"))
    assert sorted(questions_asked(copy)) == ["101 in denary?", "Bits in a byte?"]


def test_quiz_of_three_questions(copy):
    copy.start(changed("quiz", "Three questions"))
    assert len(questions_asked(copy)) == 3


@pytest.mark.parametrize(
    ("title", "shown"),
    [
        ("Another address mode", "LDA=3 ADD=6 OUT=6 HLT=6"),
        ("Double a number", "LDA=4 STA=4 ADD=8 OUT=8 HLT=8"),
        ("Show the cell number", "1:LDA=5 2:ADD=8 3:OUT=8 4:HLT=8"),
    ],
)
def test_lmc_changed(copy, title, shown):
    copy.start(changed("lmc", title))
    copy.run(200)
    assert f":{shown[-1]}" in press(copy, "B")
    assert [press(copy, "A") for _ in shown.split()] == shown.split()


@pytest.mark.boards("v1")
@pytest.mark.parametrize(("more", "others"), [(15, []), (10, ["bounce", "oblique", "cake", "lmc"])])
def test_a_v1_has_room_for_as_many_more_questions_as_the_page_says(board, tmp_path, more, others):
    added = "".join(f'("Is this question no. {n:02}?", "yes{n}", "no{n}"),\n' for n in range(more))
    longer = source_of("quiz").replace("OPERATORS = [\n", "OPERATORS = [\n" + added)
    (tmp_path / "my_quiz.py").write_text(longer, encoding="utf-8")
    board.start(tmp_path / "my_quiz.py", *others)
    if others:
        board.press("B")
    board.run_until(lambda: "Operators\n" in board.printed)
    assert len(questions_asked(board)) == len(quiz.OPERATORS) + more
    assert board.free_heap() >= HEAP_FLOOR
