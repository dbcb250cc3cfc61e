"""`# page: table`, in a pupil's own program."""

import pytest

PROGRAM = """\
from microbit import sleep
counts = {counts}
def guess(last):  # page: decision
    return 1  # page: {marker}
while True:
    guess({last})
    sleep(100)
"""


def guessing(deck, counts, last="0", marker="table of counts by last"):
    game = deck({"main.py": PROGRAM.format(counts=counts, last=last, marker=marker)})
    game.step("decision")
    return game


def test_a_table_of_dictionaries_is_headed_by_its_keys(deck):
    counts = {"rock": {"win": 3, "lose": 1}, "paper": {"lose": -2, "win": 0.5}}
    assert guessing(deck, counts, "'paper'")["decisions"][0]["table"] == {
        "name": "counts",
        "headings": ["last", "win", "lose"],
        "rows": [
            ("rock", False, [("3", 0.75), ("1", 0.25)]),
            ("paper", True, [("0.5", 1), ("-2", 0)]),
        ],
    }


@pytest.mark.parametrize(
    ("counts", "marker"),
    [
        ("[1, 2]", "table of counts by last"),
        ("[[1, 2], [3]]", "table of counts by last"),
        ("[[1], [2, 3]]", "table of counts by last"),
        ("[[1, 'two']]", "table of counts by last"),
        ("[[1]] * 26", "table of counts by last"),
        ("[[1] * 10]", "table of counts by last"),
        ("[[1, 2]]", "table of count by last"),
        ("[[1, 2]]", "table of counts by first"),
        ("[[1, 2]]", "table of counts by last means a, b, c"),
    ],
)
def test_a_table_that_cannot_be_shown_whole_gets_a_notice(deck, counts, marker):
    game = guessing(deck, counts, marker=marker)
    assert game["decisions"][0]["table"] is None
    [notice] = game["notices"]
    assert notice.startswith("main.py, line 4: no table is shown.")
