"""The sprites or the large picture that a game has just drawn, as numbers for the world view."""

import math
from collections.abc import Mapping, Sequence
from itertools import islice
from types import FrameType
from typing import Any

from bitarcade.frontends.classroom.inspecting.variables import attributes, is_image, number
from bitarcade.frontends.classroom.messages import Json

_MOST_SPRITES = 100
_LARGEST_PICTURE = 48
_LARGEST_LEVEL = 200
_FIELDS = {"x": None, "y": None, "vx": 0, "vy": 0, "width": 1, "height": 1, "brightness": 9}


def describe_world(
    drawn: Mapping[str, Any],
    frames: Sequence[FrameType],
    names: Mapping[int, str],
    before: Json | None,
) -> Json:
    """`drawn` is the locals of `loop.draw`, and `frames` are the game's, innermost first."""
    looks = _looks(frames)
    sprites: list[Json] = []
    tiles = None
    for key, sprite in {id(one): one for one in islice(drawn["sprites"], _MOST_SPRITES)}.items():
        held = attributes(sprite)
        fields = {name: number(held.get(name, usual)) for name, usual in _FIELDS.items()}
        if None not in fields.values():  # Scenery has no position.
            name = names.get(key, f"sprite {len(sprites) + 1}")
            sprites.append({**fields, "name": name, "look": looks.get(fields["brightness"], "")})
            if is_image(held.get("_image")):
                sprites[-1]["picture"] = _image_rows(held["_image"])
        else:
            tiles = tiles or _tile_rows(held)
    camera = {name: number(value) for name, value in attributes(drawn["camera"]).items()}
    size = [camera.get("width"), camera.get("height")]
    # A game whose space wraps round says how far apart in its WORLD.
    wraps = number(frames[0].f_globals.get("WORLD")) if frames and not all(size) else None
    corner = [camera.get("x") or 0, camera.get("y") or 0]
    if tiles:  # A level moves by whole LEDs, and a BRIGHTNESS is of its letters, not of sprites.
        corner = [math.ceil(place - 0.5) for place in corner]
        sprites = [{**sprite, "look": ""} for sprite in sprites]
    return {
        "sprites": sprites,
        "tiles": tiles,
        "camera": corner if drawn["camera"] is not None else None,
        "size": size if all(size) else [wraps, wraps] if wraps else None,
        "wraps": bool(wraps),
        "drift": _drift(sprites, before) if wraps else [0, 0],
    }


def _tile_rows(held: Mapping[str, object]) -> list[str] | None:
    """A brightness digit for each cell of a `tiles.Tiles`."""
    rows, table = held.get("rows"), held.get("brightness")
    if type(rows) is not list or type(table) is not dict:
        return None
    digits = {letter: str(n) for letter, n in table.items() if type(n) is int and 0 <= n <= 9}
    lines = (row[:_LARGEST_LEVEL] for row in rows[:_LARGEST_LEVEL] if type(row) is str)
    return ["".join(digits.get(letter, "0") for letter in line) for line in lines]


def _image_rows(image: object) -> list[str]:
    return repr(image).split("'")[1].split(":")[:-1]


def _drift(sprites: list[Json], before: Json | None) -> list[float]:
    """How far space has slid past a player who stands still while everything else moves."""
    x, y = before["drift"] if before else (0, 0)
    if len(sprites) < 2 or sprites[0]["vx"] or sprites[0]["vy"]:
        return [x, y]
    return [x + sprites[1]["vx"], y + sprites[1]["vy"]]


def _looks(frames: Sequence[FrameType]) -> dict[object, str]:
    """What each brightness stands for, in a game that has a BRIGHTNESS for each name."""
    table = frames[0].f_globals.get("BRIGHTNESS") if frames else None
    pairs = table.items() if type(table) is dict else ()
    return {number(level): name for name, level in pairs if type(name) is str}


def describe_picture(frames: Sequence[FrameType], screen: str, before: Json | None) -> Json | None:
    """An Image of the game's that is larger than the screen, if the screen shows a piece of it."""
    scopes = [frame.f_locals for frame in frames] + [frame.f_globals for frame in frames]
    values = [value for scope in scopes for value in scope.values()]
    cameras = (attributes(one) for one in values if type(one).__name__ == "Camera")
    likely = [(number(one.get("x")) or 0, number(one.get("y")) or 0) for one in cameras]
    near_x, near_y = likely[0] if likely else before["camera"] if before else (0, 0)
    wanted = screen.split(":")
    for image in filter(is_image, values):
        rows = _image_rows(image)
        size = [len(rows[0]) if rows else 0, len(rows)]
        if size == [5, 5] or max(size) > _LARGEST_PICTURE:
            continue
        places = [
            [x, y]
            for y in range(size[1] - 4)
            for x in range(size[0] - 4)
            if all(rows[y + row].startswith(wanted[row], x) for row in range(5))
        ]
        if places:
            corner = min(places, key=lambda at: abs(at[0] - near_x) + abs(at[1] - near_y))
            still = {"sprites": [], "wraps": False, "drift": [0, 0]}
            return {**still, "camera": corner, "size": size, "picture": rows}
    return None
