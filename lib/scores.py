"""The end of a game, and the best scores. docs/internals/score-file.md has the format."""

from controls import AB, wait
from microbit import Image, display

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

SCORE_FILE = "scores.txt"
HEADER = "scores 1\n"
TICK_MS = 100
FACE_AT_MS = 600  # Until then the game's last picture stays, to show what went wrong.
SCORE_AT_MS = 1200


def record(name: str, score: int) -> int:
    """Save the score if it is this game's best. Return the best before it, or 0. Never fails."""
    best = 0
    old = ""
    new = HEADER
    try:
        name = "_".join(name.split())  # In the file, a space marks the end of the name.
        try:
            old = open(SCORE_FILE).read()
        except OSError:
            pass  # No game has been played yet.
        for line in old.replace("\r", "\n").split("\n"):
            words = line.split()
            if len(words) == 2 and words[1].isdigit() and words[0] in ("scores", name):
                if words[0] == name:
                    best = max(best, int(words[1]))
                elif words[1] != "1":
                    return 0  # A newer version's file is not ours to change.
            elif words:
                new += line + "\n"
        if score > best:
            try:
                _write("%s%s %d\n" % (new, name, score))
            except OSError:
                _write(old)  # Opening the file wiped it, and the new text did not fit.
    except Exception:
        pass  # The storage is full, or the file is too big to read.
    return best


def best_score(name: str) -> int:
    """This game's best score so far, or 0."""
    return record(name, 0)  # 0 beats nothing, so nothing is saved.


def _write(text: str) -> None:
    file = open(SCORE_FILE, "w")
    file.write(text)
    file.close()


def game_over(name: str, score: int, sound: "Callable | None" = None) -> None:
    """Report and save the score, and show it until A+B is pressed. A smile means a new best.

    If there is a `sound(new_best)`, such as `sound.end_tune`, it plays as the face appears.
    """
    print("game over:", score)
    best = record(name, score)
    ms = 0
    # A player who is still firing with A+B should not restart without seeing the result.
    while wait(TICK_MS) != AB or ms < FACE_AT_MS:
        ms += TICK_MS
        if ms == FACE_AT_MS:
            display.show(Image.HAPPY if score > best else Image.SAD)
            if sound:
                sound(score > best)
        if ms == SCORE_AT_MS:
            display.scroll("%d best %d" % (score, max(score, best)), wait=False, loop=True)
