"""vector, wrap and camera."""

import math

import pytest
from camera import Camera
from hypothesis import given
from hypothesis import strategies as st
from sprite import Sprite
from vector import add, clamp, distance, heading, scale, turn_left, turn_right
from wrap import wrap, wrap_direction, wrap_distance, wrap_offset, wrap_round

from tests.lib.test_sprite import painted

numbers = st.integers(-200, 200)
points = st.tuples(numbers, numbers)
sizes = st.integers(1, 40)


@given(points, points, numbers)
def test_scaling_a_sum_scales_both_parts(a, b, factor):
    assert scale(add(a, b), factor) == add(scale(b, factor), scale(a, factor))
    assert add(a, scale(a, -1)) == (0, 0)


def test_add_and_scale_work_on_each_coordinate():
    assert add((1, 2), (10, 20)) == (11, 22)
    assert scale((1, -2), 3) == (3, -6)


@given(numbers, numbers, sizes)
def test_clamp_gives_the_nearest_number_in_range(number, low, length):
    nearest = min(range(low, low + length), key=lambda n: abs(n - number))
    assert clamp(number, low, low + length - 1) == nearest


@given(points, points)
def test_going_the_distance_along_the_heading_arrives(a, b):
    angle = heading(a, b)
    step = scale((math.cos(angle), math.sin(angle)), distance(a, b))
    assert add(a, step) == pytest.approx(b, abs=1e-9)
    assert distance(a, b) == pytest.approx(math.dist(a, b))


@pytest.mark.parametrize(
    ("goal", "degrees"), [((3, 2), 0), ((2, 3), 90), ((1, 2), 180), ((2, 1), -90), ((2, 2), 0)]
)
def test_headings_turn_clockwise_from_the_right(goal, degrees):
    assert math.degrees(heading((2, 2), goal)) == degrees


@given(points, points)
def test_a_sprite_is_measured_as_its_place_is(a, b):
    for ends in ((Sprite(*a), b), (list(a), Sprite(*b)), (Sprite(*a), Sprite(*b))):
        assert (distance(*ends), heading(*ends)) == (distance(a, b), heading(a, b))


@given(st.floats(-50, 50), st.floats(-50, 50))
def test_a_sprite_wrapped_round_the_screen_is_always_drawn(x, y):
    sprite = Sprite(x, y)
    wrap_round(sprite)
    assert len(painted(sprite)) == 1


@given(points, sizes, sizes)
def test_wrapping_a_sprite_moves_it_by_whole_laps_and_keeps_its_speed(quarters, width, height):
    x, y = scale(quarters, 0.25)
    sprite = Sprite(x, y, vx=1, vy=-2)
    wrap_round(sprite, width, height)
    assert -0.5 <= sprite.x < width - 0.5 and -0.5 <= sprite.y < height - 0.5
    assert ((x - sprite.x) % width, (y - sprite.y) % height) == (0, 0)
    assert (sprite.vx, sprite.vy) == (1, -2)


@pytest.mark.boards("stubs", "v1", "v2")
def test_sprites_are_wrapped_and_measured_on_a_board(board):
    code = """
from sprite import Sprite
from vector import distance, heading
from wrap import wrap_round
ball = Sprite(4.5, -1, blink=2)
wrap_round(ball)
print(ball.x, ball.y, ball.blink, distance(ball, (2.5, 0)), heading((-1, 4), ball))"""
    board.start({"main.py": code})
    board.run_until(lambda: "\n" in board.printed)
    assert board.printed == "-0.5 4 2 5.0 0.0\n"


def test_the_screen_wraps_at_both_edges():
    assert [wrap(x) for x in (-1, 0, 4, 5)] == [4, 0, 4, 0]


@given(numbers, sizes)
def test_wrap_lands_inside_by_whole_laps(position, size):
    assert wrap(position, size) in range(size)
    assert (position - wrap(position, size)) % size == 0


@given(numbers, numbers, sizes)
def test_following_the_direction_arrives_in_the_fewest_steps(start, goal, size):
    fewest = min(abs(n) for n in range(-size, size) if (start + n - goal) % size == 0)
    assert wrap_distance(start, goal, size) == wrap_distance(goal, start, size) == fewest
    assert wrap(start + wrap_offset(start, goal, size), size) == wrap(goal, size)
    for _ in range(fewest):
        start += wrap_direction(start, goal, size)
    assert wrap(start, size) == wrap(goal, size)
    assert wrap_direction(start, goal, size) == 0


def test_a_tie_goes_right():
    assert wrap_direction(0, 3, 6) == wrap_direction(3, 0, 6) == 1


@given(points)
def test_a_free_camera_keeps_its_sprite_in_the_middle(place):
    camera = Camera()
    camera.follow(Sprite(place[0] - 0.5, place[1] + 0.4))
    assert (place[0] - camera.x, place[1] - camera.y) == (2, 2)


@given(sizes, sizes, st.lists(points, min_size=1))
def test_a_bounded_camera_never_looks_past_an_edge(width, height, pans):
    camera = Camera(width, height)
    for pan in pans:
        camera.pan(*pan)
        assert 0 <= camera.x <= max(0, width - 5)
        assert 0 <= camera.y <= max(0, height - 5)


@given(sizes, sizes, points)
def test_a_bounded_camera_keeps_its_sprite_in_view(width, height, place):
    sprite, camera = Sprite(place[0] % width, place[1] % height), Camera(width, height)
    camera.follow(sprite)
    assert sprite.x - camera.x in range(5)
    assert sprite.y - camera.y in range(5)


@pytest.mark.parametrize(("size", "corner"), [({"width": 12}, (7, 27)), ({"height": 12}, (18, 7))])
def test_a_camera_with_one_size_follows_freely_the_other_way(size, corner):
    camera = Camera(**size)
    camera.follow(Sprite(20, 29))
    assert (camera.x, camera.y) == corner


@pytest.mark.parametrize("vx", [1, -1])
def test_a_wide_sprite_that_wraps_shows_on_both_edges(vx):
    car, rows = Sprite(2, 1, width=2, vx=vx), []
    for _ in range(6):
        rows.append("".join(str(painted(car).get((x, 1), 0)) for x in range(5)))
        car.move()
        wrap_round(car)
    assert rows[::vx] == ["00990", "00099", "90009", "99000", "09900", "00990"]


@given(st.floats(-9, 9), st.floats(-9, 9), *[st.integers(1, 4)] * 2, *[st.integers(4, 8)] * 2)
def test_a_wrapped_sprite_shows_every_led_that_is_in_view(x, y, width, height, across, down):
    sprite = Sprite(x, y, width=width, height=height)
    wrap_round(sprite, across, down)
    left, top = math.floor(sprite.x + 0.5), math.floor(sprite.y + 0.5)
    box = {((left + x) % across, (top + y) % down) for x in range(width) for y in range(height)}
    assert set(painted(sprite)) == {cell for cell in box if max(cell) < 5}


def test_quarter_turns_go_the_way_that_they_look_on_the_screen():
    sprite = Sprite(0, 0, vx=2, vy=0)
    turn_right(sprite)
    assert (sprite.vx, sprite.vy) == (0, 2)
    turn_right(sprite)
    assert (sprite.vx, sprite.vy) == (-2, 0)
    turn_left(sprite)
    assert (sprite.vx, sprite.vy) == (0, 2)
    turn_left(sprite)
    assert (sprite.vx, sprite.vy) == (2, 0)
