"""What a program's source says about how it is played. A hex has none, so it says nothing."""

import ast

from bitarcade.board.inputs import CONTROLS, GESTURE, PRESS, TILT, TOUCH
from bitarcade.frontends.classroom.listing import Listing

# For each kind of control: the start of the names that read it, and what to call it.
_READ_BY = {
    PRESS: ("button_", "the buttons"),
    TOUCH: ("pin", "the pins or the logo"),
    TILT: ("accelerometer", "a tilt"),
    GESTURE: ("accelerometer", "a shake"),
}


def can_be_lost(listing: Listing) -> bool:
    """Whether it starts straight into a game that is built on lib/."""
    return not listing.has_menu and any(map(listing.named, ("loop.py", "scores.py")))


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
