import pytest
from sprite import Sprite
from trail import Trail

from tests.lib.test_sprite import painted


def trail_through(*places, length=9, brightness=4):
    trail = Trail(length, brightness)
    for place in places:
        trail.add(Sprite(*place))
    return trail


def test_the_oldest_cells_go_when_it_is_too_long():
    trail = trail_through((0, 0), (1, 0), (2, 0), (3, 0), length=3)
    assert trail.cells == [(3, 0), (2, 0), (1, 0)]
    trail.length = 1
    trail.add(Sprite(4, 0))
    assert trail.cells == [(4, 0)]


def test_a_fraction_counts_as_the_led_that_it_is_drawn_on():
    trail = trail_through((1.5, -0.6))
    assert trail.cells == [(2, -1)]
    assert trail.covers(Sprite(2.4, -1.5))
    assert not trail.covers(Sprite(2.5, -1))


@pytest.mark.parametrize(("length", "bitten"), [(0, False), (4, False), (5, True)])
def test_a_snake_may_follow_its_tail_but_not_bite_it(length, bitten):
    square = (0, 0), (1, 0), (1, 1), (0, 1), (0, 0)
    assert trail_through(*square, length=length).crossed() == bitten


def test_only_the_cells_in_view_are_painted():
    places = (9, 3), (10, 3), (14, 7), (15, 7), (14, 8), (10, 2)
    assert painted(trail_through(*places), 10, 3) == {(0, 0): 4, (4, 4): 4}
    assert painted(trail_through(*places, brightness=0), 10, 3) == {}


@pytest.mark.boards("v1")
def test_a_cell_costs_a_quarter_of_a_sprite(board):
    code = """
import gc
from sprite import Sprite
from trail import Trail
def used():
    gc.collect()
    return gc.mem_alloc()
trail, sprites, head = Trail(25), [], Sprite(0, 0)
before = used()
for _ in range(25):
    trail.add(head)
between = used()
for _ in range(25):
    sprites.append(Sprite(0, 0))
print((between - before) // 25, (used() - between) // 25)"""
    board.start({"main.py": code})
    board.run_until(lambda: "\n" in board.printed)
    assert list(map(int, board.printed.split())) == pytest.approx([20, 90], rel=0.1)
