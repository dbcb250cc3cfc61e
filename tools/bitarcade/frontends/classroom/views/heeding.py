"""What a program's code says about how it is played."""

import ast
from collections.abc import Mapping

from bitarcade.board.inputs import CONTROLS, GESTURE, PRESS, TILT, TOUCH
from bitarcade.frontends.classroom.inspecting.listing import Listing

# For each kind of control: the start of the names that read it, and what to call it.
_READ_BY = {
    PRESS: ("button_", "the buttons"),
    TOUCH: ("pin", "the pins or the logo"),
    TILT: ("accelerometer", "a tilt"),
    GESTURE: ("accelerometer", "a shake"),
}


def is_game(listing: Listing, files: Mapping[str, bytes]) -> bool:
    """Whether it is built on lib/'s loop or its scores. `files` are those on its board."""
    return bool(listing.named("loop.py")) or any(b"game over:" in data for data in files.values())


def ignores(listing: Listing, control: str) -> str | None:
    """What to call this control, if the program is sure never to read it."""
    if control not in CONTROLS or not listing.sources:
        return None
    start, words = _READ_BY[CONTROLS[control]]
    names = (_name(node) for source in listing.sources for node in ast.walk(source.tree))
    return (
        None
        if any(name.startswith((start, "getattr", "eval", "exec")) for name in names)
        else words
    )


def _name(node: ast.AST) -> str:
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name) | ast.alias(name=name):
            return name
    return ""
