"""Tells MakeCode Python from MicroPython, by the names that it uses and never defines."""

import ast
import re

from bitarcade.source.names import imported_modules, names_in
from bitarcade.source.parsing import Module

_OWN_NAMES = frozenset(
    """basic game input led images loops control console serial pins servos Math Button
    IconNames LedSpriteProperty BeatFraction Melodies Note""".split()
)
_MICROPYTHON_NAMES = frozenset(
    """display button_a button_b sleep Image accelerometer compass running_time microbit pin0 pin1
    pin2 pin_logo uart""".split()
)
_SURE = re.compile(
    r"basic\.\w+|input\.on_\w+|input\.button_is_pressed|game\.(create_sprite|LedSprite)|led\.plot"
)
_MAKECODE_ONLY = re.compile(
    r"music\.(\w+_(tone|melody|playable)|beat|rest)|radio\.(set_\w+|send_(?!bytes)\w+|on_\w+)"
    r"|pause|forever"
)


def is_makecode(module: Module, *, by_randint: bool = True) -> bool:
    """True only for a program that MicroPython would stop with a NameError or AttributeError.

    A bare `randint` is the weakest sign: a plain program that forgot its import has one too.
    """
    names = names_in([module.tree])
    free = {name for name in names.read if not names.bound[name]}
    starred = {imported_modules(s)[0] for s in names.imports if s.names[0].name == "*"}
    if starred - {"microbit"} or not {"exec", "globals"}.isdisjoint(free):
        return False  # Any name may have been defined.
    used = set()
    for node in ast.walk(module.tree):
        match node:
            case ast.Attribute(ast.Name(id=owner), member) if owner in free:
                used.add(f"{owner}.{member}")
            case ast.Call(ast.Name(id=name)) if name in free:
                used.add(name)
    sure = any(map(_SURE.fullmatch, used))
    micropython = not _MICROPYTHON_NAMES.isdisjoint(free)
    if names.imports:
        borrowed = any(imported_modules(s)[0] == "microbit" for s in names.imports if not starred)
        return sure and not micropython and not borrowed
    if sure or micropython:
        return sure
    owners = {name.partition(".")[0] for name in used if "." in name}
    return (
        not _OWN_NAMES.isdisjoint(owners)
        or any(map(_MAKECODE_ONLY.fullmatch, used))
        or (by_randint and "randint" in used)
        or _annotated_as_makecode(module.tree)
    )


def _annotated_as_makecode(tree: ast.Module) -> bool:
    notes = [s.annotation for s in tree.body if isinstance(s, ast.AnnAssign)]
    return "number" in names_in(notes).read
