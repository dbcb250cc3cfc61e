"""collision and edges."""

import random
from fractions import Fraction

import pytest
from collision import hits, overlaps, relocate, remove, same_cell
from edges import BOTTOM, LEFT, RIGHT, TOP, bounce, past_edges, reflect, stop
from hypothesis import given, settings
from hypothesis import strategies as st
from sprite import Sprite

places, speeds, sizes = st.integers(-3, 7), st.integers(-6, 6), st.integers(1, 3)
sprites = st.builds(Sprite, places, places, st.just(9), speeds, speeds, sizes, sizes)


def cells(sprite):
    return {(sprite.x + x, sprite.y + y) for x in range(sprite.width) for y in range(sprite.height)}


@pytest.mark.parametrize(
    ("x", "y", "same"), [(2, 3, True), (1.5, 3.4, True), (2.5, 3, False), (2, 2, False)]
)
def test_same_cell_goes_by_the_nearest_led(x, y, same):
    assert same_cell(Sprite(2, 3), Sprite(x, y)) is same


@given(sprites, sprites)
def test_boxes_overlap_when_they_share_a_cell(a, b):
    assert overlaps(a, b) == overlaps(b, a) == bool(cells(a) & cells(b))


@settings(max_examples=300)
@given(sprites, sprites)
def test_hits_agrees_with_replaying_the_move_in_slow_motion(a, b):
    steps = 2 * 2 * 12 * 12  # Finer than the shortest meeting that these speeds allow.

    def meet(step):
        dx = (a.x - b.x) * steps + (a.vx - b.vx) * step
        dy = (a.y - b.y) * steps + (a.vy - b.vy) * step
        across = (0.5 - a.width) * steps < dx < (b.width - 0.5) * steps
        return across and (0.5 - a.height) * steps < dy < (b.height - 0.5) * steps

    met = any(meet(step) for step in range(steps + 1))
    a.move()
    b.move()
    assert hits(a, b) == hits(b, a) == met


@given(st.integers(3, 1000))
def test_a_bullet_of_any_speed_hits_what_it_jumps_over(speed):
    bullet, alien, neighbour = Sprite(2, 4, vy=-speed), Sprite(2, 2), Sprite(3, 2)
    bullet.move()
    assert not overlaps(bullet, alien)
    assert hits(bullet, alien)
    assert not hits(bullet, neighbour)


def test_sprites_that_swap_places_have_met():
    a, b = Sprite(1, 0, vx=1), Sprite(2, 0, vx=-1)
    a.move()
    b.move()
    assert hits(a, b)


def test_remove_takes_out_only_those_named_and_forgives_repeats():
    a, b, c = Sprite(0, 0), Sprite(0, 0), Sprite(0, 0)
    everything = [a, b, c]
    remove(everything, a, c, a)
    assert everything == [b]


def test_relocate_reaches_every_cell_of_its_area_and_no_other(monkeypatch):
    monkeypatch.setattr("collision.random", random.Random(1))
    sprite, seen = Sprite(9, 9), set()
    for _ in range(200):
        relocate(sprite, 4, 2)
        seen.add((sprite.x, sprite.y))
    assert seen == cells(Sprite(0, 0, width=4, height=2))


@given(sprites)
def test_past_edges_names_each_edge_with_a_cell_beyond_it(sprite):
    xs, ys = zip(*cells(sprite), strict=True)
    beyond = {LEFT: min(xs) < 0, RIGHT: max(xs) > 5, TOP: min(ys) < 0, BOTTOM: max(ys) > 3}
    assert past_edges(sprite, 6, 4) == sum(edge for edge in beyond if beyond[edge])


@given(st.integers(0, 16), st.integers(-100, 100))
def test_one_big_bounce_is_many_small_ones(quarters, speed):
    start, direction = Fraction(quarters, 4), 1 if speed > 0 else -1
    position = start
    for _ in range(abs(speed)):
        if not 0 <= position + Fraction(direction, 4) <= 4:
            direction = -direction
        position += Fraction(direction, 4)
    assert reflect(start + Fraction(speed, 4), speed, 4) == (position, direction * abs(speed))


@given(sprites)
def test_bounce_ends_inside_at_the_same_speed(sprite):
    before = abs(sprite.vx), abs(sprite.vy)
    bounce(sprite)
    assert not past_edges(sprite)
    assert (abs(sprite.vx), abs(sprite.vy)) == before


def test_a_sprite_as_wide_as_the_world_has_no_room_to_bounce():
    sprite = Sprite(1, 2, vx=1, vy=1, width=5)
    bounce(sprite)
    assert (sprite.x, sprite.vx, sprite.vy) == (0, 0, 1)


@given(sprites)
def test_stop_halts_at_an_edge_and_nowhere_else(sprite):
    before, was_out = vars(sprite).copy(), past_edges(sprite)
    stop(sprite)
    assert not past_edges(sprite)
    if was_out:
        assert (sprite.vx, sprite.vy) == (0, 0)
    else:
        assert vars(sprite) == before


@pytest.mark.boards("stubs", "v1")
def test_the_edge_responses_come_from_collision_too(board):
    main = "from collision import bounce\nfrom sprite import Sprite\ns = Sprite(5, 0, vx=1)\n"
    board.start({"main.py": main + "bounce(s)\nprint(s.x, s.vx)"})
    assert board.printed == "3 -1\n"
