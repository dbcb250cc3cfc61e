import math
import random
from itertools import pairwise
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from microbit import Image
from parallax import Layer, silhouette
from skyline import fit, polynomial, polynomial_curve, sine_curve


def seeded(seed):
    return patch("skyline.random", random.Random(seed))


def degree_of(curve):
    """Each round of differences lowers a polynomial's degree by one."""
    degree = -1
    while any(curve):
        curve = [b - a for a, b in pairwise(curve)]
        degree += 1
    return degree


def test_coefficients_go_from_the_highest_power_down():
    assert polynomial([2, 0, -1, 5], 3) == 2 * 27 - 3 + 5


@pytest.mark.parametrize("degree", range(2, 8))
def test_a_polynomial_curve_has_exactly_the_degree_asked_for(degree):
    with seeded(degree):
        assert {degree_of(polynomial_curve(degree)) for _ in range(30)} == {degree}


def test_the_degree_is_three_by_default():
    assert degree_of(polynomial_curve()) == 3


@pytest.mark.parametrize("degree", [-1, 1, 8])
def test_other_degrees_are_refused(degree):
    with pytest.raises(ValueError, match="2 to 7"):
        polynomial_curve(degree)


def test_a_sine_curve_is_two_waves_added():
    with patch("skyline.random.randint", side_effect=[5, 10, 2, 12, 31, 4]):
        curve = sine_curve()
    waves = [2 * math.sin(0.5 * x + 1) + 4 * math.sin(1.2 * x + 3.1) for x in range(9)]
    assert curve == pytest.approx(waves)


@pytest.mark.parametrize("curve", [polynomial_curve, sine_curve])
def test_skylines_vary_and_use_their_whole_height(curve):
    with seeded(0):
        skylines = [tuple(fit(curve(), 1, 3)) for _ in range(50)]
    assert len(set(skylines)) > 30
    assert {(min(skyline), max(skyline)) for skyline in skylines} == {(1, 3)}


@given(st.lists(st.floats(-200, 200), min_size=1), st.integers(0, 4), st.integers(0, 4))
def test_fitting_keeps_the_shape_and_stays_in_range(curve, low, extra):
    heights = fit(sorted(curve), low, low + extra)
    assert heights == sorted(heights)
    assert heights[0] == low
    assert heights[-1] <= low + extra


def top_row(layer, left):
    screen = Image(5, 5)
    screen.fill(9)
    layer.draw(screen, left, 0)
    return "".join(str(screen.get_pixel(x, 0)) for x in range(5))


def strip(row):
    return Image(":".join([row] * 5))


@pytest.mark.parametrize(("depth", "row"), [(1, "56787"), (2, "34567"), (4, "23456"), (8, "12345")])
def test_a_deeper_layer_slides_less(depth, row):
    assert top_row(Layer(strip("12345678"), depth), 4) == row


def test_a_layer_runs_back_and_forth_for_ever_in_both_directions():
    layer = Layer(strip("123"), 1)
    assert [top_row(layer, left) for left in (-1, 0, 4001)] == ["21232", "12321", "23212"]
    assert top_row(Layer(strip("4"), 1), 7) == "44444"


def test_dark_leds_are_see_through():
    assert top_row(Layer(strip("10203"), 1), 0) == "19293"


@pytest.mark.slow
@pytest.mark.parametrize(("stubs", "firmware"), [("stubs-v1", "v1"), ("stubs", "v2")])
def test_a_board_makes_the_same_skylines_as_a_laptop(board, stubs, firmware):
    program = """
from skyline import fit, polynomial_curve, sine_curve
for n in range(60):
    print(fit(polynomial_curve(2 + n % 6), 1, 3), fit(sine_curve(), 1, 3))
"""
    printed = []
    for on in (stubs, firmware):
        other = board.partner(on)
        other.start({"main.py": program})
        other.run_until(lambda other=other: other.device.finished, within_ms=30_000)
        printed.append(other.printed.splitlines())
    assert len(printed[0]) == 60
    assert printed[0] == printed[1]


def test_a_silhouette_is_filled_in_from_each_top_down():
    assert repr(silhouette([4, 0, 2, 5], 3)) == repr(Image("0300:0300:0330:0330:3330"))


@pytest.mark.parametrize("depth", [1, 2, 4])
def test_a_layer_that_moves_looks_as_if_the_camera_went_the_other_way(depth):
    still, moving = (Layer(silhouette([0, 1, 2, 3, 4, 2], 3), depth) for _ in range(2))
    moving.vx = -1
    for left in range(1, 20):
        moving.move()
        watched, moved = Image(5, 5), Image(5, 5)
        still.draw(watched, left, 0)
        moving.draw(moved, 0, 0)
        assert repr(moved) == repr(watched)
