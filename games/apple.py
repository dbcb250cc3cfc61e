"""Catch the falling apples in your bowl. Each one falls faster than the last.

Controls: A moves left, B moves right. Step off one edge and you come back on the other.
"""

from collision import relocate, same_cell
from controls import A, B
from loop import draw, tick
from scores import game_over
from sound import beep, end_tune
from sprite import Sprite
from vector import clamp
from wrap import wrap_round

ICON = "00900:00000:00000:50005:05550"

SLOWEST_MS = 500  # How long the first apple takes to fall one row.
SPEED_UP_MS = 10  # Each catch takes this much off...
FASTEST_MS = 50  # ...down to this.
TICK_MS = 50  # The bowl can move this often.
READY_ROWS = 4  # Your first apple hangs still for as long as it takes to fall this far.
BOTTOM_ROW = 4


def fall_ms(score: int) -> int:
    """How long an apple takes to fall one row."""
    return max(FASTEST_MS, SLOWEST_MS - SPEED_UP_MS * score)


def steer(bowl: Sprite, key: int) -> None:
    """A press only changes the bowl's vector. The loop does the moving."""
    if key == A:
        bowl.vx -= 1
    if key == B:
        bowl.vx += 1


def caught(apple: Sprite, bowl: Sprite) -> bool:
    return same_cell(apple, bowl)


def missed(apple: Sprite, bowl: Sprite) -> bool:
    return apple.y == BOTTOM_ROW and not caught(apple, bowl)


def one_step(move: float) -> float:
    """However far a computer asks to go, it gets one step, just as you do."""
    return clamp(move, -1, 1)


def catch_apples(computer=None) -> int:
    """Play until an apple is missed, and return the score.

    If there is a `computer(bowl_x, apple_x)`, it chooses a move after each fall: -1, 0 or 1.
    """
    bowl = Sprite(2, BOTTOM_ROW, brightness=5)
    apple = Sprite(0, 0)
    relocate(apple, height=1)  # Anywhere in the top row.
    score = 0
    ready_ms = 0 if computer else READY_ROWS * fall_ms(score)
    while True:
        # The bowl gets several short ticks. The apple only falls in the last of them.
        for ms_left in range(ready_ms + fall_ms(score), 0, -TICK_MS):
            if ms_left <= TICK_MS:
                apple.vy = 1
            tick([bowl, apple], min(ms_left, TICK_MS), steer)
            wrap_round(bowl)
            bowl.vx = 0
            apple.vy = 0
        ready_ms = 0

        if caught(apple, bowl):
            score += 1  # page: point
            beep(880)
            relocate(apple, height=1)
        elif missed(apple, bowl):
            beep(220, 300)
            draw([bowl, apple])
            return score
        elif computer:
            # page: decision by computer means move left, stay, move right
            bowl.vx = one_step(computer(bowl.x, apple.x))


def play() -> None:
    while True:
        game_over("apple", catch_apples(), end_tune)


if __name__ == "__main__":
    play()
