"""The world view on the shipped games. These fail if a game is changed so that it goes unseen."""

import math
import re

import pytest

from bitarcade.frontends.classroom.decisions import WATCHERS
from bitarcade.paths import GAMES

SEEN_IN = {
    "simple_move": "apple_simple",
    "better_move": "apple_ai",
    "computer_move": "pong",
    "chase": "ghost",
    "closest": "football",
}


def card(game, function):
    return next(one for one in game["decisions"] if one["function"] == function)


def values(shown):
    return {label: float(value.rstrip("°")) for label, value, _ in shown["rows"]}


@pytest.mark.parametrize("function", WATCHERS)
def test_each_watcher_fires_in_its_game(deck, function):
    game = deck(SEEN_IN[function])
    game.step("decision")
    assert card(game, function)["rows"]
    assert game["world"]["sprites"]


def test_the_apple_ai_shows_both_costs_and_the_rule_that_fired(deck):
    game = deck("apple_ai")
    verdicts = {}
    for _ in range(24):
        game.step("decision")
        shown, bowl, apple = card(game, "better_move"), game.sprite("bowl"), game.sprite("apple")
        right = (apple["x"] - bowl["x"]) % 5
        assert values(shown) == {"cost_left": -right % 5, "cost_right": right}
        (fired,) = [code for code, fired in shown["rules"] if fired]
        assert fired.endswith(f"return {bowl['vx']}")
        verdicts[bowl["vx"]] = shown["verdict"]
    assert verdicts == {-1: "Move left", 0: "Stay", 1: "Move right"}


def test_a_pupils_changed_rule_is_shown_as_they_wrote_it(deck):
    code = (
        "from apple import catch_apples\n"
        "def better_move(bowl_x, apple_x):\n"
        "    cost_left, cost_right = 7, 9\n"
        "    if cost_left > 3:\n        return 1\n"
        "    return 0\n"
        "catch_apples(better_move)"
    )
    game = deck({"main.py": code})
    game.step("decision")
    shown = card(game, "better_move")
    assert values(shown) == {"cost_left": 7, "cost_right": 9}
    assert shown["rules"] == [("if cost_left > 3: return 1", True), ("return 0", False)]


@pytest.mark.parametrize("function", [*WATCHERS, "draw", "distance"])
def test_an_unrelated_function_with_a_watched_name_is_left_alone(deck, function):
    game = deck({"main.py": f"def {function}(x):\n    return 'fine'\nprint({function}([]))"})
    game.step()
    assert (game["serial"], game["decisions"], game["crash"]) == (("fine\n",), (), None)


def test_pong_shows_the_gap_and_when_the_move_is_capped(deck):
    game = deck("pong")
    game.until(lambda: game["decisions"] and "capped" in game["decisions"][0]["verdict"])
    shown, paddle = values(game["decisions"][0]), game.sprite("right")
    centre = paddle["y"] + (paddle["height"] - 1) / 2
    assert shown["ball_gap"] == pytest.approx(game.sprite("ball")["y"] - centre, abs=0.006)
    assert abs(shown["wanted"]) > shown["top_speed"] == round(abs(paddle["vy"]), 2)


def test_the_ghosts_angle_points_at_the_player(deck):
    game = deck("ghost")
    game.step("decision", 2)
    ghost, player = game.sprite("ghost"), game.sprite("player")
    angle = math.degrees(math.atan2(player["y"] - ghost["y"], player["x"] - ghost["x"]))
    expected = [round(angle), ghost["vx"], ghost["vy"]]
    assert list(values(card(game, "chase")).values()) == pytest.approx(expected, abs=0.006)


def test_football_shows_the_distance_to_each_player(deck):
    game = deck("football")
    game.step("decision")
    marks, ball = card(game, "closest")["marks"], game.sprite("ball")
    assert len(marks) > 1
    for mark in marks:
        assert float(mark["label"]) == round(math.dist(mark["to"], (ball["x"], ball["y"])), 2)
    (chosen,) = [mark for mark in marks if mark["chosen"]]
    assert float(chosen["label"]) == min(float(mark["label"]) for mark in marks)


@pytest.mark.parametrize("opposite", [False, True])
def test_the_universe_shows_the_window_and_what_lies_outside_it(deck, opposite):
    code = (GAMES / "universe.py").read_text(encoding="utf-8")
    game = deck({"main.py": re.sub(r"(?m)^(OPPOSITE_VECTOR =) \w+", rf"\1 {opposite}", code)})
    game.step()
    assert game["world"]["wraps"] and game["world"]["size"][0] > 5
    assert not 0 <= game.sprite("treasure")["x"] < 5
    game.tap("B")
    game.step(times=2)
    world, moving = game["world"], (game.sprite("ship")["vx"], game.sprite("treasure")["vx"])
    if opposite:
        assert (world["drift"], moving) == ([-2, 0], (0, -1))
    else:
        assert (world["camera"], world["drift"], moving) == ([2, 0], [0, 0], (1, 0))


def test_a_rewind_brings_back_the_world_and_the_decision(deck):
    game = deck("apple_ai")
    game.step("decision")
    ms, world, decisions = game.playback.ms, game["world"], game["decisions"]
    game.step("decision", 3)
    game.seek(ms)
    assert (game["world"], game["decisions"]) == (world, decisions)
