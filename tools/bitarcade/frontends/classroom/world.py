"""The sprites and the camera that a game has just drawn, as numbers for the world view."""

from collections.abc import Mapping, Sequence
from itertools import islice
from types import FrameType
from typing import Any

from bitarcade.frontends.classroom.messages import Json
from bitarcade.frontends.classroom.variables import attributes, number

_MOST_SPRITES = 100
_FIELDS = {"x": None, "y": None, "vx": 0, "vy": 0, "width": 1, "height": 1, "brightness": 9}


def describe_world(
    drawn: Mapping[str, Any], frames: Sequence[FrameType], before: Json | None
) -> Json:
    """`drawn` is the locals of `loop.draw`, and `frames` are the game's, innermost first."""
    names = names_in(frames)
    sprites = []
    for key, sprite in {id(one): one for one in islice(drawn["sprites"], _MOST_SPRITES)}.items():
        held = attributes(sprite)
        fields = {name: number(held.get(name, usual)) for name, usual in _FIELDS.items()}
        if None not in fields.values():  # Scenery has no position.
            sprites.append({**fields, "name": names.get(key, "")})
    camera = {name: number(value) for name, value in attributes(drawn["camera"]).items()}
    size = [camera.get("width"), camera.get("height")]
    # A game whose space wraps round says how far apart in its WORLD.
    wraps = number(frames[0].f_globals.get("WORLD")) if frames and not all(size) else None
    corner = [camera.get("x") or 0, camera.get("y") or 0]
    return {
        "sprites": sprites,
        "camera": corner if drawn["camera"] is not None else None,
        "size": size if all(size) else [wraps, wraps] if wraps else None,
        "wraps": bool(wraps),
        "drift": _drift(sprites, before) if wraps else [0, 0],
    }


def _drift(sprites: list[Json], before: Json | None) -> list[float]:
    """How far space has slid past a player who stands still while everything else moves."""
    x, y = before["drift"] if before else (0, 0)
    if len(sprites) < 2 or sprites[0]["vx"] or sprites[0]["vy"]:
        return [x, y]
    return [x + sprites[1]["vx"], y + sprites[1]["vy"]]


def names_in(frames: Sequence[FrameType]) -> dict[int, str]:
    """What the game calls each of its objects, by `id`. The outermost function's name wins."""
    scopes = [frame.f_locals for frame in reversed(frames)] + [one.f_globals for one in frames]
    names: dict[int, str] = {}
    for scope in scopes:
        for name, value in scope.items():
            names.setdefault(id(value), name)
    return names
