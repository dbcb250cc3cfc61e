"""Users' copies of our games, and their programs that build on ours, are played by eye."""

import re

import pytest

from tests.release.desk import SAMPLES

pytestmark = pytest.mark.boards("stubs", "v1", "v2")


def heard(board, hz):
    """How many notes of this pitch have begun. A V1's are a little sharp."""
    return sum(abs(note.hz - hz) < hz / 10 for note in board.notes)


def final_score(board, within_ms):
    board.run_until(lambda: re.search(r"game over: \d+\n", board.printed), within_ms)
    return int(re.search(r"game over: (\d+)", board.printed)[1])


def test_the_starter(board):
    board.start(SAMPLES / "dodge", seed=1)
    board.expect("00900:00000:00000:00000:00500")
    board.press("A", times=2)
    board.run_until(lambda: heard(board, 880))
    assert board.screen.pixel(0, 4) == 5
    score = final_score(board, 120_000)
    board.run(500)
    assert score >= 1
    assert f"dodge {score}" in board.files()["scores.txt"].decode().splitlines()


def test_a_copy_of_apple(board):
    board.start(SAMPLES / "my_apple", seed=1)
    for catch in (True, True, False):
        board.run_until(lambda: "9" in board.screen.row(0))
        goal = (board.screen.row(0).index("9") + (not catch)) % 5
        board.press("B", times=(goal - board.screen.row(4).index("5")) % 5)
        board.run_until(lambda: "9" in board.screen.row(3))
        assert board.screen.pixel(goal, 4) == 5
    assert final_score(board, 2000) == 2
    board.run(1000)
    assert "apple 2" in board.files()["scores.txt"].decode().splitlines()
    board.press("AB")
    board.run_until(lambda: board.screen.row(4) == "00500" and len(board.screen.lit()) == 2, 1000)


def test_a_copy_of_pong(board):
    board.start(SAMPLES / "my_pong", seed=1)
    assert (board.screen.column(0), board.screen.pixel(2, 2)) == ("05550", 9)
    board.press("A", times=2)
    assert board.screen.column(0) == "55500"
    board.press("B")
    board.run_until(lambda: heard(board, 440), 3000)
    board.run_until(lambda: "9" in board.screen.column(3), 3000)


@pytest.mark.slow
def test_a_copy_of_pong_to_its_end(board):
    board.start(SAMPLES / "my_pong", seed=1)
    board.press("A")
    assert final_score(board, 300_000) >= heard(board, 880)
    assert heard(board, 220) >= 3


def test_a_copy_of_universe(board):
    board.start(SAMPLES / "my_universe", seed=1)
    board.expect("00000:00000:00700:00000:00002")
    board.press("B")
    board.run_until(lambda: board.screen.pixel(2, 4) == 9)
    board.touch(1)
    board.run_until(lambda: heard(board, 880), 2000)
    board.run(500)
    board.press("B")  # The new rock is one down and four across.
    assert final_score(board, 40_000) >= 1


def test_a_copy_of_apple_ai_plays_our_apple(board):
    board.start(SAMPLES / "my_apple_ai", seed=1)
    board.run(5000)
    assert len({frame.pixels for frame in board.frames}) > 3
    assert board.notes and "game over" not in board.printed


@pytest.mark.slow
def test_a_copy_of_pong_ai_plays_our_pong(board):
    board.start(SAMPLES / "my_pong_ai", seed=1)
    board.run(10_000)
    assert len({frame.pixels for frame in board.frames}) > 3


@pytest.mark.boards("stubs")
def test_a_copy_of_pong_ai_reports_each_match(board):
    board.start(SAMPLES / "my_pong_ai", seed=1)
    assert final_score(board, 3_600_000) >= 0


@pytest.mark.slow
@pytest.mark.parametrize("game", ["dodge", "my_apple", "my_pong", "my_universe"])
def test_a_copy_starts_from_a_menu(board, game):
    board.start(SAMPLES / game, "apple_simple", seed=1)
    icon = re.search(r'ICON = "(.*?)"', (SAMPLES / game / "main.py").read_text("utf-8"))[1]
    board.expect(icon, within_ms=1000)
    board.run(2000)
    board.press("B")
    board.run(3000)
    seen = len(board.frames)
    board.press("AB", ms=1500)
    assert seen > 1 and len(board.frames) > seen
    board.expect(icon, within_ms=5000)


def test_a_game_retuned_from_outside(board):
    board.start({"main.py": "import apple\napple.SLOWEST_MS = 100\napple.play()"}, seed=1)
    board.run(1500)
    assert board.notes  # An apple has landed already.


def test_a_makecode_game(board):
    board.start(SAMPLES / "snap.py")
    board.expect("00000:00000:00900:00000:00000", within_ms=5000)
    board.run_until(lambda: board.screen.pixel(1, 2))
    board.run_until(lambda: board.screen.pixel(2, 2))
    board.press("A")
    board.run_until(lambda: "score 1" in board.printed, 1000)
    board.run_until(lambda: list(board.screen.lit()) == [(4, 2)])
    board.press("A")
    board.run_until(lambda: "missed" in board.printed, 1000)


NUMBERS = {
    "apple": "SLOWEST_MS",
    "bounce": "",
    "football": "PASS_SPEED COLUMNS[0]",
    "ghost": "FIRST_SPEED",
    "invaders": "COLUMNS BOMB_SPEED",
    "pong": "FIRST_LEVEL",
    "pong_ai": "LEVEL",
    "pong_radio": "PADDLE POINTS_TO_WIN",
    "runner": "GRAVITY DEGREE SINE_CHANCE",
    "universe": "FUEL WORLD OPPOSITE_VECTOR",
    "oblique": "SLANT WORLD_WIDTH CUBE[1] HOUSE[1] SHAPES[0][0][0][0]",
    "cake": "BRIGHTNESS['cream'] CAKES[0][0][0]",
    "lmc": "PROGRAMS[0][1]",
}
RULES = {
    "apple": "callable(apple.steer)",
    "apple_ai": "[apple_ai.better_move(x, y) for x, y in ((2, 3), (0, 4), (1, 1))] == [1, -1, 0]",
    "apple_simple": "apple_simple.simple_move(bowl_x=0, apple_x=4) == 1",
    "cake": "callable(cake.serve)",
    "invaders": "callable(invaders.shoot_down)",
    "pong": "[pong.computer_move(gap, 0.5, 1) for gap in (1, -4)] == [0.5, -1]",
    "quiz": "len(quiz.OPERATORS[0]) == len(quiz.PROCESSORS[0]) == len(quiz.DECKS[0][1][0]) == 3",
}


def check_names(board, game):
    lines = [f"import {game}", f"assert callable({game}.play) and len({game}.ICON) >= 29"]
    lines += [f"assert abs({game}.{name}) >= 0" for name in NUMBERS.get(game, "").split()]
    lines += [f"assert {RULES[game]}"] if game in RULES else []
    board.start({"main.py": "\n".join([*lines, "print('ok')"])})
    board.run_until(lambda: "ok\n" in board.printed)


@pytest.mark.boards("stubs")
@pytest.mark.parametrize("game", sorted({*NUMBERS, *RULES}))
def test_a_games_documented_names(board, game):
    check_names(board, game)


@pytest.mark.slow
@pytest.mark.boards("v1", "v2")
@pytest.mark.parametrize("game", sorted({*NUMBERS, *RULES}))
def test_a_games_documented_names_on_the_firmware(board, game):
    check_names(board, game)
