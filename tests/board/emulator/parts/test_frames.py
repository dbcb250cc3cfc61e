from hypothesis import given
from hypothesis import strategies as st

from bitarcade.board import BLANK
from bitarcade.board.emulator.clock import MS
from bitarcade.board.emulator.parts.frames import FrameAssembler

ROWS = 3
pictures = st.text("01", min_size=ROWS, max_size=ROWS)


def scan(script):
    """Show each picture for its number of rows, 6 ms a row."""
    shown = []
    picture = FrameAssembler(ROWS, "".join, lambda ms, text: shown.append((ms, text)))
    rows = [text for text, length in script for _ in range(length)]
    for tick, text in enumerate(rows):
        picture.scanned(6 * tick * MS, tick % ROWS, text[tick % ROWS])
    return picture, shown


def changes(texts):
    return [text for n, text in enumerate(texts) if n == 0 or text != texts[n - 1]]


@given(st.lists(st.tuples(pictures, st.integers(2 * ROWS, 4 * ROWS))))
def test_pictures_that_stay_for_two_scans_are_all_shown_and_no_others(script):
    _, shown = scan(script)
    assert [text for _, text in shown] == changes([text for text, _ in script])


def test_a_half_drawn_picture_caught_by_one_row_is_not_shown():
    _, shown = scan([("111", 7), ("000", 1), ("111", 9)])
    assert {text for _, text in shown} == {"111"}


def test_darkness_dates_from_the_last_row_whenever_it_is_noticed():
    for noticed_ms in (100, 5000):
        picture, shown = scan([("111", 7)])
        picture.catch_up(noticed_ms * MS)
        assert shown[-1] == (36, BLANK)
