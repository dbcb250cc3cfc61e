"""Sprites, and the loop that draws and moves them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sprite import Sprite

IMPORTS = "from controls import B, wait\nfrom loop import draw, tick\nfrom sprite import Sprite\n"


class Canvas(dict):
    def set_pixel(self, x, y, brightness):
        assert type(x) is type(y) is int  # A board refuses floats.
        self[x, y] = brightness


def painted(sprite, left=0, top=0):
    canvas = Canvas()
    sprite.draw(canvas, left, top)
    return canvas


@given(*[st.integers(-8, 8)] * 4, st.integers(1, 9), st.integers(1, 9))
def test_only_the_part_in_view_is_painted(x, y, left, top, width, height):
    box = {(x + dx - left, y + dy - top) for dx in range(width) for dy in range(height)}
    wanted = {cell: 6 for cell in box if cell[0] in range(5) and cell[1] in range(5)}
    assert painted(Sprite(x, y, brightness=6, width=width, height=height), left, top) == wanted


@pytest.mark.parametrize(("x", "leds"), [(1.4, [1]), (1.5, [2]), (-0.5, [0]), (-0.6, [])])
def test_a_fraction_is_drawn_at_the_nearest_led(x, leds):
    assert [cell[0] for cell in painted(Sprite(x, 0))] == leds


def test_brightness_0_hides_a_sprite_without_covering_others():
    assert painted(Sprite(1, 1, 0)) == {}


def test_blinking_counts_ticks():
    sprite, lit = Sprite(0, 0, blink=2), ""
    for _ in range(8):
        lit += "*" if painted(sprite) else "."
        sprite.move()
    assert lit == "**..**.."


def test_a_kind_of_sprite_can_blink_without_telling_the_constructor():
    class Coin(Sprite):
        blink = 3

    assert Coin(0, 0).blink == 3


@pytest.mark.boards("stubs", "v1", "v2")
def test_a_moving_sprite_leaves_no_blank_or_half_drawn_frame(board):
    code = "s = [Sprite(0, 0, 9, 1), Sprite(0, 0, 3, width=5)]\nwhile True: tick(s, 100)"
    board.start({"main.py": IMPORTS + code})
    board.run(700)
    rows = [frame.pixels.row(0) for frame in board.frames]
    assert rows == ["93333", "39333", "33933", "33393", "33339", "33333"]


def test_a_press_moves_nothing_until_the_tick(board):
    code = """
def steer(player, key):
    player.vx = 1 if key == B else 0
s = [Sprite(0, 0)]
while True: tick(s, 1000, steer)"""
    board.start({"main.py": IMPORTS + code})
    board.press("B")
    board.run(600)
    assert board.screen.row(0) == "90000"
    board.run(300)
    assert board.screen.row(0) == "09000"


def test_the_camera_says_what_is_at_the_top_left(board):
    code = "from camera import Camera\nc = Camera()\nc.pan(10, 20)\ndraw([Sprite(11, 23)], c)"
    board.start({"main.py": IMPORTS + code})
    board.expect("..... ..... ..... .9... .....", within_ms=100)
