from hypothesis import given
from hypothesis import strategies as st
from microbit import Image
from wireframe import line, prism, project

points = st.tuples(st.integers(0, 8), st.integers(0, 8))


def rows(image):
    return [
        "".join(str(image.get_pixel(x, y) or ".") for x in range(image.width()))
        for y in range(image.height())
    ]


def test_depth_moves_a_point_right_and_up():
    assert project(3, 7, 0) == (3, 7)
    assert project(3, 7, 4) == (5, 5)
    assert project(3, 7, -4) == (1, 9)
    assert project(3, 7, 4, 100) == (7, 3)
    assert project(3, 7, 4, 0) == (3, 7)
    assert project(0, 0, 3) == (2, -2)


@given(points, points)
def test_a_line_is_unbroken_straight_and_reaches_both_ends(start, end):
    image = Image(9, 9)
    line(image, start, end, 7)
    lit = {(x, y) for x in range(9) for y in range(9) if image.get_pixel(x, y) == 7}
    dx, dy = end[0] - start[0], end[1] - start[1]
    longest = max(abs(dx), abs(dy))
    assert {start, end} <= lit
    assert len(lit) == len({point[abs(dy) > abs(dx)] for point in lit}) == longest + 1
    assert all(2 * abs((x - start[0]) * dy - (y - start[1]) * dx) <= longest for x, y in lit)


def test_lines_are_clipped_and_the_brighter_one_wins_a_crossing():
    image = Image(3, 3)
    line(image, (-4, 1), (9, 1), 9)
    line(image, (1, 9), (1, -4), 2)
    assert rows(image) == [".2.", "999", ".2."]


def test_a_cube():
    image = Image(7, 7)
    prism(image, [(0, 2), (4, 2), (4, 6), (0, 6)], 4)
    assert rows(image) == [
        "..52225",
        ".52..52",
        "99999.2",
        "9.2.9.2",
        "9.52925",
        "95..95.",
        "99999..",
    ]
