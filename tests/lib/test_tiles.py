"""Levels drawn as text."""

import math

import pytest
from edges import BOTTOM, LEFT, RIGHT, TOP
from hypothesis import given, settings
from hypothesis import strategies as st
from sprite import Sprite
from tiles import Tiles

from tests.lib.test_sprite import painted

ROWS = ("P.....o", "..#", "#######")
BRIGHTNESS = {"#": 2, "o": 6}


@pytest.mark.parametrize("rows", [ROWS, "\n" + "\n".join(ROWS) + "\n"])
def test_it_says_what_is_where(rows):
    level = Tiles(rows, BRIGHTNESS)
    assert (level.width, level.height, level.find("o"), level.find("F")) == (7, 3, (6, 0), None)
    assert [level.at(*at) for at in [(-0.5, 0.4), (1.5, 1), (5, 1), (-1, 0), (0, 3)]] == list(
        "P#   "
    )


def test_a_changed_cell_leaves_the_original_for_the_next_game():
    rows = list(ROWS)
    level = Tiles(rows, BRIGHTNESS)
    for x, y in (5.6, 0), (5, 1), (-1, 0), (7, 0), (0, -1), (0, 3):
        level.put(x, y, "x")
    assert level.rows == ["P.....x", "..#  x", "#######"]
    assert rows == list(ROWS)


@given(st.integers(-24, 32), st.integers(-24, 16))
def test_it_is_drawn_through_the_camera_as_a_sprite_for_each_cell_would_be(left, top):
    wanted = {}
    for y, row in enumerate(ROWS):
        for x, letter in enumerate(row):
            wanted |= painted(Sprite(x, y, BRIGHTNESS.get(letter, 0)), left / 4, top / 4)
    assert painted(Tiles(ROWS, BRIGHTNESS), left / 4, top / 4) == wanted


@pytest.mark.parametrize(
    ("vx", "vy", "place", "sides"),
    [
        (-9, 0, (0, 2), LEFT),
        (0, -9, (1, 1), TOP),
        (9, 9, (2, 3), RIGHT + BOTTOM),
        (1, 1, (2, 3), 0),
    ],
)
def test_stop_says_which_sides_bumped(vx, vy, place, sides):
    level, sprite = (
        Tiles(["====", "...#", "...#", "...#", "####"], {}, "#="),
        Sprite(1, 2, 9, vx, vy),
    )
    sprite.move()
    assert level.stop(sprite) == sides
    assert (sprite.x, sprite.y) == place


def test_a_sprite_lands_walks_on_and_drops_through_a_gap_of_its_own_width():
    level, walker = Tiles([".....", ".....", "##.##", "#...#"], {}), Sprite(0, 0)
    seen = []
    for _ in range(60):
        walker.vx = 0.1
        walker.vy += 0.1
        walker.move()
        landed = bool(level.stop(walker) & BOTTOM)
        seen.append((math.floor(walker.x + 0.5), math.floor(walker.y + 0.5), landed))
    assert list(dict.fromkeys(seen))[:5] == [
        (0, 0, False), (0, 1, False), (1, 1, True), (2, 1, False), (2, 2, False),
    ]  # fmt: skip
    assert walker.y > level.height


@pytest.mark.parametrize("speed", [0.05, 0.3, 0.5, 1, 2.5, 9])
@pytest.mark.parametrize("bounce", [1, 0.5])
def test_a_ball_bounces_once_off_a_wall_and_not_off_a_coin(speed, bounce):
    level, ball = Tiles([".o.#."], BRIGHTNESS), Sprite(0, 0, vx=speed)
    while ball.vx == speed:
        ball.move()
        sides = level.stop(ball, bounce=bounce)
    assert (sides, ball.x, ball.vx) == (RIGHT, 2, -speed * bounce)
    ball.move()
    assert not level.stop(ball, bounce=bounce) & RIGHT


def test_a_sprite_that_has_just_jumped_cannot_jump_again():
    assert not Tiles([".", "#"], {}).stop(Sprite(0, -0.3, vy=-0.3)) & BOTTOM


speeds = st.one_of(st.floats(-9, 9), st.sampled_from([0, 0.1, -0.1, 0.3, -0.3, 0.5, -0.5, 1, -1]))
sizes = st.integers(1, 2)
maps = st.lists(st.text("....#", min_size=6, max_size=6), min_size=6, max_size=6)


@settings(max_examples=60)
@given(maps, sizes, sizes, st.lists(st.tuples(speeds, speeds), max_size=12), st.integers(0, 1))
def test_no_move_ends_in_a_wall_passes_through_one_or_stops_short(
    rows, width, height, moves, bounce
):
    level, sprite = Tiles(rows, {}), Sprite(2, 2, width=width, height=height)

    def cell():
        return math.floor(sprite.x + 0.5), math.floor(sprite.y + 0.5)

    def free(x, y):
        letters = [level.at(x + dx, y + dy) for dx in range(width) for dy in range(height)]
        return "#" not in letters and 0 <= x <= 6 - width

    def between(one, other):
        return range(min(one, other), max(one, other) + 1)

    for x, y in (2, 2), (3, 2), (2, 3), (3, 3):
        level.put(x, y, ".")
    for vx, vy in moves * 3:
        sprite.vx, sprite.vy = vx, vy
        left, top = cell()
        sprite.move()
        goal = sprite.x, sprite.y
        sides = level.stop(sprite, bounce)
        x, y = cell()
        assert all(free(column, top) for column in between(left, x))
        assert all(free(x, row) for row in between(top, y))
        if sides & (LEFT | RIGHT):
            assert not free(x + (1 if vx > 0 else -1), top) and sprite.vx == -vx * bounce
        else:
            assert (sprite.x, sprite.vx) == (pytest.approx(goal[0], abs=0.002), vx)
        if sides & (TOP | BOTTOM):
            assert not free(x, y + (1 if vy > 0 else -1)) and sprite.vy == -vy * bounce
        else:
            assert (sprite.y, sprite.vy) == (pytest.approx(goal[1], abs=0.002), vy)


@pytest.mark.boards("v1")
def test_a_v1_pays_about_a_byte_a_cell(board):
    code = """import gc
from tiles import Tiles
def free():
    gc.collect()
    return gc.mem_free()
before = free()
level = Tiles(("#" * 100 + "\\n") * 8, {"#": 2})
print(before - free())
"""
    board.start({"main.py": code})
    assert 800 < int(board.printed) < 1300


PLATFORMER = """from camera import Camera
from collision import BOTTOM, touching
from controls import AB, A, B, held
from loop import tick
from scores import game_over
from sound import beep
from sprite import Sprite
from text import say
from tiles import Tiles

LEVEL = [
    "........................",
    "..........o.............",
    ".........###......o.....",
    ".....o...........###....",
    "....###.......#.........",
    "...o..........#........F",
    "########..#######.######",
]

def steer(player, key):
    player.vx = 0.25 * ((held() == B) - (held() == A))
    player.vy += 0.1

def platformer():
    level = Tiles(LEVEL, {"#": 2, "o": 6, "F": 9})
    player, enemy = Sprite(1, 5), Sprite(19, 5, brightness=5, vx=0.125)
    camera = Camera(level.width, level.height)
    score = 0
    while player.y < level.height and not touching(player, enemy):
        camera.follow(player)
        key = tick([player, enemy, level], 60, steer, camera)
        if level.stop(player) & BOTTOM and key == AB:
            player.vy = -0.8
        if not 18 <= enemy.x <= 22:
            enemy.vx = -enemy.vx
        if level.at(player.x, player.y) == "o":
            level.put(player.x, player.y, ".")
            score += 1
            beep(880)
        if level.at(player.x, player.y) == "F":
            say("WIN")
            return score + 10
    beep(220, 300)
    return score

def play():
    while True:
        game_over("platformer", platformer())

if __name__ == "__main__":
    play()
"""


@pytest.mark.boards("v1")
def test_a_pupils_platformer_with_coins_and_an_enemy_fits_a_v1(board, tmp_path):
    (tmp_path / "main.py").write_text(PLATFORMER)
    board.start(tmp_path)
    board.device.hold("B")
    board.run_until(lambda: "game over" in board.printed, within_ms=6000)
    assert board.printed == "game over: 1\n"  # It walked through a coin, and into the pit.
