"""A pupil's rule in each assignment gets a card, with no marker of the pupil's own."""

from ast import literal_eval

import pytest

from bitarcade.paths import GAMES


@pytest.mark.parametrize(
    ("task", "function", "inputs", "verdict"),
    [
        ("apple_task", "choose_move", ["bowl_x", "apple_x"], "Returns 0: stay"),
        ("orchard_task", "choose_move", ["bowl_x", "apples"], "Returns 0: stay"),
        ("pong_task", "choose_row", ["ball_y", "ball_vy", "ticks"], "Returns 2"),
    ],
)
def test_the_rule_gets_a_card(deck, task, function, inputs, verdict):
    game = deck({"main.py": (GAMES / "tasks" / task / "main.py").read_text("utf-8")})
    for _ in range(30):
        game.step("decision")
        if cards := [one for one in game["decisions"] if one["function"] == function]:
            break
    assert [label for label, *_ in cards[0]["rows"]] == inputs
    assert cards[0]["verdict"] == verdict


def test_the_card_for_looking_ahead_has_the_points_for_each_move(deck):
    source = (GAMES / "orchard_ai.py").read_text("utf-8")
    game = deck({"main.py": source.replace("(lowest, lowest_good, in_reach, ", "(look_ahead, ")})
    game.step("decision")
    (card,) = game["decisions"]
    assert [label for label, *_ in card["rows"]][3:] == [
        "points_left",
        "points_here",
        "points_right",
    ]


def test_the_card_spells_out_every_apple_that_the_rule_was_given(deck):
    game = deck({"main.py": (GAMES / "tasks/orchard_task/main.py").read_text("utf-8")})
    for _ in range(4):
        game.step("decision")
    (card,) = game["decisions"]
    shown = {label: value for label, value, _ in card["rows"]}
    assert [y for x, y, worth in literal_eval(shown["apples"])] == [3, 2, 1, 0]
