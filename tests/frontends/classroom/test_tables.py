"""`# page: table`, in apple_learn and in a pupil's own program."""

import re

import pytest
from playwright.sync_api import expect

from tests.frontends.classroom.helpers import button, check_with_axe, expect_state
from tests.frontends.classroom.test_accessibility import CUT_OFF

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


def numbers(card):
    return [[int(text) for text, _ in cells] for *_, cells in card["table"]["rows"]]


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


def test_apple_learn_shows_the_beads_behind_each_choice_and_a_rewind_takes_them_back(deck):
    game = deck("apple_learn")
    game.step("decision")
    first_ms = game["time"][1]
    for _ in range(12):
        game.until(lambda: game.sprite("apple")["y"] < 4, "decision")  # A miss stops it too.
        [card] = game["decisions"]
        place = (game.sprite("apple")["x"] - game.sprite("bowl")["x"]) % 5
        assert [label for label, in_use, _ in card["table"]["rows"] if in_use] == [str(place)]
        shown = {name: int(value) for name, value, _ in card["rows"]}
        assert numbers(card)[place] == [shown["left"], shown["stay"], shown["right"]]
        game.step("decision")
    assert numbers(card) != [[1, 1, 1]] * 5
    game.seek(first_ms)
    assert numbers(game["decisions"][0]) == [[1, 1, 1]] * 5


@pytest.mark.slow
def test_the_page_shows_the_table_filling_and_plots_the_catches(visit, serve):
    page = visit(serve(), "program=apple_learn&view=world", viewport={"width": 1366, "height": 650})
    expect_state(page, "Ready")
    page.keyboard.press("e")
    table = page.get_by_role("table", name="boxes")
    expect(table.locator("thead th")).to_have_text(["steps_right", "left", "stay", "right"])
    expect(table.locator("td")).to_have_text(["1"] * 15)
    expect(table.locator("tr.chosen")).to_have_count(1)
    assert page.evaluate(CUT_OFF) == []
    check_with_axe(page)

    page.keyboard.press("a")
    page.keyboard.press("p")
    # Row by row, the only beads left are for stay, right, right, left and left.
    some = re.compile(r"^[1-9]\d+$")
    rule = [some if move == best else "0" for best in (0, 1, 1, -1, -1) for move in (-1, 0, 1)]
    expect(table.locator("td")).to_have_text(rule)
    page.keyboard.press("p")
    assert page.evaluate(CUT_OFF) == []

    button(page, "Data").click()
    expect(page.locator("#plot")).to_have_attribute("aria-label", "A plot of catches in ten")
    check_with_axe(page)
