"""`trail`, and the other names of lib/ that cfc930b was first to document."""

import pytest

pytestmark = pytest.mark.boards("stubs", "v1", "v2")

PROGRAMS = {
    "trail": """
from sprite import Sprite
from trail import Trail
assert (Trail(4).length, Trail(4).brightness, Trail(4, 2).brightness) == (4, 9, 2)
comet, tail = Sprite(0, 0, vx=1), Trail(length=2, brightness=3)
for _ in range(3):
    tail.add(comet)
    comet.move()
assert tail.cells == [(2, 0), (1, 0)] and not tail.crossed()
assert tail.covers(sprite=Sprite(1, 0)) and not tail.covers(comet)
tail.length += 1
tail.add(sprite=Sprite(1, 0))
assert tail.cells == [(1, 0), (2, 0), (1, 0)] and tail.crossed()
""",
    "wrap_round": """
from sprite import Sprite
from wrap import wrap_round
ball = Sprite(4.5, -1)
wrap_round(ball)
assert (ball.x, ball.y) == (-0.5, 4)
wrap_round(sprite=ball, width=10, height=3)
assert ball.y == 1
""",
    "rally": """
from rally import PAST_LEFT, PAST_RIGHT, take_turns
assert (PAST_LEFT, PAST_RIGHT) == (-1, 1)
assert (take_turns(2, 0), take_turns(speed=2, points_played=1)) == (2, -2)
""",
    "silhouette": """
from parallax import silhouette
for hill in silhouette([4, 2], 6), silhouette(tops=[4, 2], brightness=6):
    assert [hill.get_pixel(1, y) for y in range(5)] == [0, 0, 6, 6, 6]
""",
    "best_score": """
from scores import best_score, record
assert best_score("mine") == 0
record("mine", 7)
assert best_score(name="mine") == 7
""",
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_sums(board, name):
    board.start({"main.py": PROGRAMS[name] + "print('ok')"})
    board.run_until(lambda: board.printed == "ok\n", 3000)


COMET = """
from loop import tick
from sprite import Sprite
from trail import Trail
comet, tail = Sprite(0, 0, vx=1), Trail(2, 3)
lamp = Sprite(0, 4, blink=1)
for _ in range(3):
    tail.add(comet)
    comet.move()
comet.vx = 0
while True:
    tick([comet, tail, lamp], 200)
"""


def test_a_trail_is_drawn_and_a_sprite_blinks(board):
    board.start({"main.py": COMET})
    for lamp in "909":
        board.expect(f"03390:00000:00000:00000:{lamp}0000", within_ms=2000)
