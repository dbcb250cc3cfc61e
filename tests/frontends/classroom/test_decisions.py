"""The world view on the shipped games. These fail if a game is changed so that it goes unseen."""

import math
import re

import pytest

from bitarcade.paths import GAMES

SEEN_IN = {
    "simple_move": "apple_simple",
    "better_move": "apple_ai",
    "computer_move": "pong",
    "chase": "ghost",
    "closest": "football",
}
MOVES = {-1: "move left", 0: "stay", 1: "move right"}
OWN_RULE = """\
from apple import catch_apples
from scores import game_over
def think(me, fruit):
    gap = fruit - me
    if gap < 0:
        move = -1
    elif gap > 0:
        move = 1
    else:
        move = 0
    return move
while True:
    game_over("mine", catch_apples(think))
"""


def card(game, function):
    return next(one for one in game["decisions"] if one["function"] == function)


def values(shown):
    return {label: float(value.rstrip("°")) for label, value, _ in shown["rows"]}


@pytest.mark.parametrize("function", SEEN_IN)
def test_each_marked_decision_gets_a_card_in_its_game(deck, function):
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
        assert [chosen for *_, chosen in shown["rows"]] == [bowl["vx"] < 0, bowl["vx"] > 0]
        assert len([mark for mark in shown["marks"] if mark["kind"] == "arrow"]) == 5 * bool(right)
        verdicts[bowl["vx"]] = shown["verdict"]
    assert verdicts == {move: f"Returns {move}: {words}" for move, words in MOVES.items()}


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
    assert values(shown).items() > {"cost_left": 7, "cost_right": 9}.items()
    assert shown["rules"] == [("if cost_left > 3: return 1", True), ("return 0", False)]


@pytest.mark.parametrize("function", [*SEEN_IN, "draw", "distance"])
def test_an_unrelated_function_with_one_of_our_names_is_left_alone(deck, function):
    game = deck({"main.py": f"def {function}(x):\n    return 'fine'\nprint({function}([]))"})
    game.step()
    assert (game["serial"], game["decisions"], game["crash"]) == (("fine\n",), (), None)


def test_pong_shows_the_gap_and_when_the_move_is_capped(deck):
    game = deck("pong")
    game.step("decision")
    game.until(lambda: abs((now := values(game["decisions"][0]))["wanted"]) > now["top_speed"])
    shown, paddle = values(game["decisions"][0]), game.sprite("right")
    centre = paddle["y"] + (paddle["height"] - 1) / 2
    assert shown["ball_gap"] == pytest.approx(game.sprite("ball")["y"] - centre, abs=0.006)
    assert abs(shown["wanted"]) > shown["top_speed"] == round(abs(paddle["vy"]), 2)
    (arrow,) = [mark for mark in game["decisions"][0]["marks"] if mark["kind"] == "arrow"]
    assert (arrow["from"], arrow["to"]) == ((3, centre), (3, game.sprite("ball")["y"]))


def test_each_computer_paddle_has_a_card_of_its_own(deck):
    game = deck("pong_ai")
    game.step("decision", 2)
    titles = [one["title"] for one in game["decisions"]]
    assert titles == ["computer_move() for right", "computer_move() for left"]


def test_the_ghosts_angle_points_at_the_player(deck):
    game = deck("ghost")
    game.step("decision", 2)
    ghost, player = game.sprite("ghost"), game.sprite("player")
    angle = math.degrees(math.atan2(player["y"] - ghost["y"], player["x"] - ghost["x"]))
    assert values(card(game, "chase")) == {"angle": round(angle)}
    assert (
        card(game, "chase")["verdict"]
        == f"vx = {round(ghost['vx'], 2):g}, vy = {round(ghost['vy'], 2):g}"
    )


def test_football_shows_the_distance_to_each_player(deck):
    game = deck("football")
    game.step("decision")
    marks, ball = card(game, "closest")["marks"], game.sprite("ball")
    assert len(marks) > 1
    assert all(label.startswith("length to (") for label, *_ in card(game, "closest")["rows"])
    for mark in marks:
        assert float(mark["label"]) == round(math.dist(mark["to"], (ball["x"], ball["y"])), 2)
    (chosen,) = [mark for mark in marks if mark["chosen"]]
    assert float(chosen["label"]) == min(float(mark["label"]) for mark in marks)


@pytest.mark.parametrize("opposite", [False, True])
@pytest.mark.slow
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


@pytest.mark.slow
def test_decision_stops_on_the_miss_and_goes_no_further_until_a_new_game(deck):
    game = deck({"main.py": OWN_RULE.replace("return move", "return 0")})
    game.until(lambda: game["note"], "decision")
    assert game["note"].startswith("Missed") and game.sprite("apple")["y"] == 4
    assert game.playback.ms == game["marks"][-1].ms
    assert card(game, "think")["past"]
    game.step("decision")
    assert "Press A+B" in game["note"] and game.playback.ms < game["marks"][-1].ms + 1000
    game.tap("A")
    game.tap("B")
    game.step("decision")
    assert (game["note"], card(game, "think").get("past")) == (None, None)


def test_decision_stops_when_the_program_finishes(deck):
    once = OWN_RULE.partition("while True")[0].replace("return move", "return 0")
    game = deck({"main.py": f"{once}catch_apples(think)\n"})
    game.until(lambda: game["note"], "decision")
    assert (game["note"], card(game, "think")["past"]) == ("The program has finished.", True)
    assert game.playback.ms < card(game, "think")["ms"] + 2000


def test_decision_stops_at_a_crash(deck):
    game = deck({"main.py": OWN_RULE.replace("return move", "return mvoe")})
    game.until(lambda: game["crash"], "decision")
    assert game["note"] is None and game.playback.ms < 2000


@pytest.mark.slow
def test_decision_stops_when_a_point_is_lost(deck):
    game = deck("pong")
    game.until(lambda: game["note"], "decision")
    assert game["note"] == "Missed: lost = 1."


def test_a_card_about_the_last_apple_is_not_current(deck):
    game = deck("apple_ai")
    game.step("decision", 3)
    while game["tallies"]["score"] == "0":
        assert not card(game, "better_move").get("past")
        game.step()
    assert (card(game, "better_move")["past"], card(game, "better_move")["marks"]) == (True, [])


def test_a_pupils_own_function_gets_its_inputs_its_rule_and_its_result(deck):
    game = deck({"main.py": OWN_RULE})
    rules = {-1: "if gap < 0: move = -1", 1: "elif gap > 0: move = 1", 0: "else: move = 0"}
    seen = set()
    for _ in range(12):
        game.step("decision")
        shown, bowl, apple = card(game, "think"), game.sprite("bowl"), game.sprite("apple")
        move, gap = bowl["vx"], apple["x"] - bowl["x"]
        assert values(shown) == {"me": bowl["x"], "fruit": apple["x"], "gap": gap, "move": move}
        assert [code for code, fired in shown["rules"] if fired] == [rules[move], "return move"]
        assert shown["verdict"] == f"Returns {move}: {MOVES[move]}"
        seen.add(move)
    assert seen == set(rules)


def test_only_a_marked_line_is_a_point_or_a_miss_and_a_replay_adds_none(deck):
    code = (
        "from controls import wait\nfrom sound import beep\nscore = lost = apples = 0\n"
        "wait(100)\nscore += 1\nlost += 1\nbeep(880)\nprint('# page: point')\n"
        "wait(100)\napples += 2  # Yum. # page: point\n"
        "wait(100)\nbeep(220)  #page:miss\nwait(100)\nwait(9000)\n"
    )
    game = deck({"main.py": code})
    game.step(times=6)
    game.seek(game["marks"][0].ms)
    game.step(times=8)
    assert [mark[1:] for mark in game["marks"]] == [("point", "apples = 2"), ("miss", "a miss")]
    assert (game["tallies"], game["notices"]) == ({"apples": "2"}, [])


def test_a_marker_that_cannot_be_followed_is_named_with_its_line(deck):
    code = "x = 1  # page: pont\ndef f():  # page: decision\n a = 1  # page: angle from nobody\nf()"
    game = deck({"main.py": code})
    game.step()
    assert [one.partition(":")[0] for one in game["notices"]] == [
        "main.py, line 1",
        "main.py, line 3",
    ]


@pytest.mark.parametrize(
    ("words", "result", "verdict"),
    [
        ("means dive, glide,climb high", "-0.5", "Returns -0.5: dive"),
        ("means dive, glide,climb high", "0.0", "Returns 0: glide"),
        ("means dive, glide,climb high", "7", "Returns 7: climb high"),
        ("means dive, glide,climb high", "'up'", "Returns 'up'"),
        ("", "-1", "Returns -1"),
        ("means dive, climb", "1", None),
    ],
)
def test_a_marker_says_what_the_sign_of_a_result_means(deck, words, result, verdict):
    game = deck({"main.py": f"def fly():  # page: decision {words}\n return {result}\nfly()"})
    game.step()
    assert [one["verdict"] for one in game["decisions"]] == ([verdict] if verdict else [])
    assert len(game["notices"]) == (verdict is None)


def test_a_second_marker_for_one_line_is_not_dropped_in_silence(deck):
    game = deck({"main.py": "# page: point\nx = 1  # page: miss"})
    assert [one.partition(":")[0] for one in game["notices"]] == ["main.py, line 2"]


def test_rules_inside_try_are_listed(deck):
    code = "# page: decision\ndef f(a, b):\n try:\n  if a / b:\n   return 1\n"
    code += " except Exception:\n  return 2\nf(1, 0)"
    game = deck({"main.py": code})
    game.step()
    assert card(game, "f")["rules"] == [("if a / b: return 1", False), ("return 2", True)]


@pytest.mark.parametrize(
    ("name", "old", "new", "function"),
    [
        ("apple_ai", "cost_left", "left", "better_move"),
        ("apple_ai", "better_move", "my_move", "my_move"),
        ("pong", "wanted", "wish", "computer_move"),
        ("pong", "computer_move", "robot", "robot"),
    ],
)
@pytest.mark.slow
def test_renaming_does_not_end_the_cards(deck, name, old, new, function):
    game = deck({"main.py": (GAMES / f"{name}.py").read_text(encoding="utf-8").replace(old, new)})
    game.step("decision")
    assert [one["function"] for one in game["decisions"]] == [function]
    assert card(game, function)["verdict"].startswith("Returns")


@pytest.mark.slow
def test_a_function_that_is_not_marked_gets_a_card_once_it_is_picked(deck):
    code = (
        "from loop import tick\nfrom sprite import Sprite\n"
        "def steer(bat, key):\n    if key:\n        bat.y += 1\n"
        "def robot(bat, ball):\n    if ball.y < bat.y: bat.vy = -1\n    else: bat.vy = 1\n"
        "def rally(bat, ball):\n    robot(bat, ball)\n    tick([bat, ball], 100, steer)\n"
        "    if bat.y:\n        return 1\n"
        "while True:\n    rally(Sprite(0, 1), Sprite(3, 2))"
    )
    game = deck({"main.py": code})
    game.step(times=3)
    assert (game["decisions"], game["decides"]) == ((), False)
    assert game.listing.own_functions() == ["rally", "robot", "steer"]
    game.listing.watched = "robot"
    game.step("decision")
    (shown,) = game["decisions"]
    assert shown["rows"] == [("bat", "(0, 1)", False), ("ball", "(3, 2)", False)]
    assert [fired for _, fired in shown["rules"]] == [False, True]
    assert shown["verdict"] == "Does bat.vy = 1"


@pytest.mark.parametrize(
    ("name", "names"),
    [
        ("bounce", "balls[0] balls[1] balls[2]"),
        ("cake", "layers[0] layers[1] layers[2] layers[3]"),
        ("pong", "left right ball"),
        ("universe", "ship treasure rocks[0] hint gauge stars[0] stars[1] stars[2]"),
    ],
)
def test_every_sprite_has_a_name_of_its_own(deck, name, names):
    game = deck(name)
    game.step(times=3)
    assert [sprite["name"] for sprite in game["world"]["sprites"]] == names.split()


def test_a_layer_of_cake_says_what_it_is_and_the_universe_its_fuel(deck):
    cake, universe = deck("cake"), deck("universe")
    cake.step()
    universe.step(times=3)
    assert cake.sprite("layers[1]")["look"] == "cream"
    assert list(universe["tallies"].items()) == [("score", "0"), ("fuel", "43")]


def test_a_picture_larger_than_the_screen_is_shown_with_the_window_over_it(deck):
    rows = ["9000000", "0900000", "0090000", "0009000", "0000905"]
    code = f"from microbit import *\nbig = Image('{':'.join(rows)}')\n"
    game = deck({"main.py": code + "display.show(big.crop(2, 0, 5, 5))\nsleep(5000)"})
    game.step()
    assert (game["world"]["picture"], game["world"]["camera"]) == (rows, [2, 0])
