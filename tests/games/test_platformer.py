import copy

import pytest
from controls import AB, A, B
from edges import BOTTOM, RIGHT
from platformer import GRAVITY, JUMP, LEVELS, RUN, START_X, START_Y, run_and_jump
from sprite import Sprite
from tiles import Tiles

from bench.players import cells, final_score, play, total
from bench.players.platformer import player
from tests.games.changes import changed


@pytest.mark.parametrize(
    ("buttons", "bumped", "vx", "vy"),
    [
        (0, BOTTOM, 0, 0),
        (A, 0, -RUN, 0),
        (AB, BOTTOM + RIGHT, RUN, -JUMP),
        (AB, RIGHT, RUN, 0),
    ],
    ids=["stop", "steer in the air", "running jump", "no jump in the air"],
)
def test_running_and_jumping(buttons, bumped, vx, vy):
    runner = Sprite(0, 0, vx=RUN)
    run_and_jump(runner, buttons, bumped)
    assert (runner.vx, runner.vy) == pytest.approx((vx, vy + GRAVITY))


def within_reach(drawing):
    """The cells that the game's rules can get to, changing buttons only every third tick."""
    level = Tiles(drawing, {})
    places, seen, todo = set(), set(), [Sprite(*level.find("P") or (START_X, START_Y))]
    while todo:
        before = todo.pop()
        for buttons in A, B, AB:
            runner = copy.copy(before)
            for _ in range(3):
                runner.move()
                run_and_jump(runner, buttons, level.stop(runner))
                places.add((int(runner.x + 0.5), int((runner.y + 0.5) // 1)))
            state = round(runner.x * 2), round(runner.y * 2), runner.vx, round(runner.vy * 5)
            if runner.y < level.height and state not in seen:
                seen.add(state)
                todo.append(runner)
    return places


def prizes(drawing):
    rows = enumerate(drawing.split())
    return {(x, y) for y, row in rows for x, letter in enumerate(row) if letter in "oF"}


@pytest.mark.parametrize("drawing", LEVELS, ids=["1", "2", "3"])
def test_the_flag_and_every_coin_can_be_reached(drawing):
    assert drawing.count("F") == 1
    assert prizes(drawing) <= within_reach(drawing)


@pytest.mark.parametrize(
    ("drawing", "can"),
    [
        ("P......F\n###...##", True),
        ("P........F\n###.....##", False),
        ("...F\n...#\nP..#\n####", True),
        ("...F\n...#\n...#\nP..#\n####", False),
    ],
)
def test_a_jump_clears_a_pit_of_three_or_a_wall_of_two(drawing, can):
    assert (prizes(drawing) <= within_reach(drawing)) == can


@pytest.mark.slow
def test_a_player_who_sees_only_the_leds_gets_all_three_flags(board):
    board.start("platformer")
    assert play(board, player()) >= 30


def test_a_fall_goes_back_to_the_start_and_coins_stay_taken(board):
    board.start("platformer")
    board.device.hold("B")
    for _ in range(2):
        board.run_until(lambda: board.screen.row(3).startswith("092"))
        board.press("A")
        board.run_until(lambda: cells(board.screen, 9) == [(1, 4)])
        board.run_until(lambda: board.screen == "00000:00000:00005:09002:22222")
    board.device.release("B")
    board.run_until(lambda: final_score(board) is not None, within_ms=70_000)
    assert final_score(board) == 1


def test_a_bridge_leaves_no_pit_to_fall_in(board):
    board.start(changed("platformer", "A bridge"))
    board.device.hold("B")
    board.run_until(lambda: board.screen.row(3).startswith("092"))
    board.press("A")
    board.run(5000)
    assert board.screen.row(3) == "09222"


def test_a_jump_on_the_moon_goes_higher(board):
    def highest(program):
        board.start(program)
        board.run(1500)
        board.press("AB")
        board.run(2500)
        return min(y for frame in board.frames for _, y in cells(frame.pixels, 9))

    assert (highest("platformer"), highest(changed("platformer", "On the Moon"))) == (1, 0)


@pytest.mark.slow
def test_skill_beats_luck():
    assert total("platformer", "person") > 3 * total("platformer", "mashing")
