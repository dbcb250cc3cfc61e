"""Tiles and picture sprites in the World view."""

import pytest
from playwright.sync_api import expect

LEVEL = """from camera import Camera
from loop import tick
from picture import Picture
from sprite import Sprite
from tiles import Tiles
BRIGHTNESS = {"#": 2, "o": 9}
level = Tiles(["", "", "", "......o", "####.###"], BRIGHTNESS)
ship, dot = Picture(1, 1, "090:959"), Sprite(4, 0)
camera = Camera(level.width, level.height)
while True:
    tick([ship, dot, level], 100, camera=camera)
    level.put(0, 4, ".")
"""


def test_a_level_is_scenery_that_can_change_and_a_picture_keeps_its_shape(deck):
    game = deck({"main.py": LEVEL})
    game.step(times=3)
    world = game["world"]
    assert (world["tiles"], world["size"]) == (["", "", "", "0000009", "02220222"], [8, 5])
    assert [(one["name"], one["look"], one.get("picture")) for one in world["sprites"]] == [
        ("ship", "", ["090", "959"]),
        ("dot", "", None),
    ]


@pytest.mark.slow
def test_the_map_shows_each_lit_cell_of_both(visit, serve, program):
    page = visit(serve(program(LEVEL)), "view=world")
    expect(page.locator("#world .pixel")).to_have_count(8)
    expect(page.locator("#world .pixel.outside")).to_have_count(4)
    expect(page.locator("#world .sprite")).to_have_count(4 + 1)
