import json

import pytest

from bitarcade.frontends.classroom.inspecting.variables import show


class Ball:
    def __init__(self):
        self.x, self.name, self._hidden = 1.5, "red", 3

    def __repr__(self):
        raise AssertionError("the program's own code was run")

    __getattr__ = __repr__


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (True, "True"),
        (1 / 3, "0.333333"),
        (2.0, "2.0"),
        (float("nan"), "nan"),
        ("a\nb", "'a\\nb'"),
        ({"a": [1, 2]}, "{'a': [1, 2]}"),
        ((1,), "(1,)"),
        (set(), "set()"),
        (list(range(99)), "[0, 1, 2, 3, 4, 5, 6, 7, …]"),
        ([Ball(), Ball()], "[Ball, Ball]"),
        (Ball(), "Ball(x=1.5, name='red')"),
        (10**5000, "a huge number"),
    ],
    ids=lambda value: value if type(value) is str else "",
)
def test_a_value_is_shown_briefly(value, text):
    assert show(value) == text


def test_a_list_that_holds_itself_has_an_end():
    loop = []
    loop.append(loop)
    assert show(loop) == "[[[…]]]"


def test_an_image_is_shown_as_the_board_prints_it(deck):
    game = deck({"main.py": "from microbit import *\nface = Image.HAPPY\nsleep(5000)"})
    game.step()
    assert game.variables == {"face": "Image('00000:09090:00000:90009:09990:')"}


def test_a_sprite_with_no_real_place_is_left_out_of_the_world(deck):
    code = (
        "from loop import tick\nfrom sprite import Sprite\n"
        "lost = Sprite(float('nan'), 0, 0)\nfound = Sprite(1, 2)\n"
        "while True:\n    tick([lost, found], 100)"
    )
    game = deck({"main.py": code})
    game.step()
    assert [sprite["name"] for sprite in game["world"]["sprites"]] == ["found"]
    json.dumps(game.playback.state(), allow_nan=False)
