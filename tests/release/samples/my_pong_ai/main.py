"""Watch the computer play Pong against itself, one match after another.

Controls: none needed.
"""

from pong import match

ICON = "50000:50000:00900:00005:00005"

LEVEL = 2


def play() -> None:
    while True:
        print("game over:", match(LEVEL)[0])


if __name__ == "__main__":
    play()
