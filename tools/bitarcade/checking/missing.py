"""Problems for a module, member or variable that a board or the program lacks."""

import ast
import builtins
import sys
from collections.abc import Collection
from functools import cache
from pathlib import Path

from bitarcade.errors import Problem
from bitarcade.hexes.runtimes import runtime_version
from bitarcade.models import BUILT_IN, FACTS, Model
from bitarcade.paths import LIB
from bitarcade.source import api
from bitarcade.source.parsing import load_module, module_name
from bitarcade.source.scopes import SymbolTable

_HOMES = ("random", "math", "time", "neopixel")
"""Modules whose names are often used bare."""
_INSTEAD = {
    "property": "Use a plain attribute, or an ordinary method.",
    "shuffle": "Take items out one at a time, with items.pop(random.randrange(len(items))).",
    "hypot": "Write math.sqrt(x * x + y * y).",
    "typing": "Take the import out: the board never looks at annotations.",
    "__future__": "Take the import out.",
    "breakpoint": "Take this line out when you have finished with it.",
    "rjust": 'Write "{:>5}".format(text).',
    "ljust": 'Write "{:<5}".format(text).',
    "zfill": 'Write "{:05}".format(number).',
    "push": "Use append.",
    "length": "Write len(...) round it.",
    "encode": 'Write bytes(text, "utf8").',
    "decode": 'Write str(data, "utf8").',
    "splitlines": 'Write text.split("\\n").',
}
_NEWER = {
    "microbit.microphone": "record record_into is_recording stop_recording set_sensitivity "
    "sound_level_db SENSITIVITY_LOW SENSITIVITY_MEDIUM SENSITIVITY_HIGH",
    "audio": "AudioRecording AudioTrack sound_level",
    "microbit.display": "rotate",
    "microbit.SoundEvent": "CLAP",
    **dict.fromkeys(
        (f"microbit.pin{pin}" for pin in (0, 1, 2, "_logo")),
        "was_touched get_touches touch_calibrate",
    ),
}
"""What V2's MicroPython has gained in its source since the pinned release."""


def _instead(name: str) -> str:
    return _INSTEAD.get(name, "Do without it.")


def laptop_only(kind: str, name: str) -> str:
    """Advice, if on a laptop a built-in type such as 'str' has this member."""
    if not hasattr(getattr(builtins, kind, None), name):
        return ""
    return f"A laptop has {name}, but the board's Python is smaller. {_instead(name)}"


def _only_on_v2(name: str, shown: str) -> Problem:
    what = f"a micro:bit V1 has no {shown}; only a V2 has."
    if name in _INSTEAD:
        return Problem(what, _INSTEAD[name], code="v2-only")
    advice, hint = "Do without it, or use only V2 boards.", "To check for those, add --board v2."
    return Problem(what, advice, code="v2-only", cli_hint=hint)


def _only_on_laptops(name: str, shown: str) -> Problem:
    what = f"a micro:bit has no {shown}, though a laptop has."
    return Problem(what, _instead(name), code="laptop-only")


def module(name: str, model: Model, importer: str | None) -> Problem:
    if name in BUILT_IN:
        return _only_on_v2(name, f"module called {name}")
    if name.partition(".")[0] in sys.stdlib_module_names:
        return _only_on_laptops(name, f"module called {name}")
    if f"{name}.py" in (file.name for file in LIB.glob("*.py")):
        advice = "`bitarcade build` adds it to any program that has an `import` line for it."
        return Problem(f"our module {name} is not in this hex.", advice, code="no-module")
    what = f"a micro:bit has no module called {name}"
    if "." in name:
        advice = "Put the file beside this one, and import it by name."
        return Problem(f"{what}: it has no folders.", advice, code="no-module")
    beside = Path(importer).parent.glob("*.[pP][yY]*") if importer else ()
    files = (module_name(file.name) or "" for file in (*LIB.glob("*.py"), *beside))
    known = {*FACTS[model].modules, *files}
    advice = api.suggest(name, known, f"Put {name}.py beside this file.")
    return Problem(f"{what}.", advice, code="no-module")


def member(owner: str, name: str, model: Model) -> Problem:
    """`owner` is a path that `api.members` knows."""
    shown = name if owner == "microbit" else f"{owner.removeprefix('microbit.')}.{name}"
    if name in (api.members(owner, "v2") or ()):
        return _only_on_v2(name, shown)
    if name in _NEWER.get(owner.replace("microbit.audio", "audio"), "").split():
        what = f"MicroPython {runtime_version(model)}, which bitarcade uses, has no {shown}."
        advice = "It needs a V2 with a newer MicroPython. Do without it here."
        return Problem(what, advice, code="too-new")
    names = api.members(owner, model) or frozenset()
    listing = f"It has: {', '.join(sorted(names)[:24])}."
    advice = api.suggest(name, names, listing, prefix=shown.removesuffix(name))
    board = "micro:bit V2" if name in (api.members(owner, "v1") or ()) else "micro:bit"
    return Problem(f"a {board} has no {shown}.", _INSTEAD.get(name, advice), code="no-member")


def in_module(owner: str, name: str, tree: ast.Module) -> Problem:
    """`owner` is a module of the user's or of lib/, and `tree` is its code."""
    defined = {getattr(statement, "name", "") for statement in tree.body} - {""}
    names = {one for one in SymbolTable(tree).top.bound if one[0] != "_"}
    listing = f"It has: {', '.join(sorted(defined & names or names)[:24]) or 'nothing'}."
    advice = f"{api.suggest(name, names, '')} {listing}".strip()
    return Problem(f"{owner}.py has no {name}.", advice, code="not-in-file")


def unknown_name(name: str, advice: str = "") -> Problem:
    return Problem(f"nothing is called {name} here.", advice, code="no-name")


def variable(name: str, model: Model, in_reach: Collection[str], tree: ast.Module) -> Problem:
    microbit = api.members("microbit", model) or frozenset()
    for statement in ast.walk(tree):
        match statement:
            case ast.Expr(ast.Compare(ast.Name(compared), [ast.Eq()])) if compared == name:
                advice = f"To give it a value, use one = on line {statement.lineno}: == only asks."
                return unknown_name(name, advice)
    if name in in_reach:
        advice = "It is given a value only later, in a function, or on a line that did not run."
        return unknown_name(name, advice)
    if name in microbit:
        return unknown_name(name, "Put `from microbit import *` at the top of this file.")
    if name in FACTS[model].modules:
        return unknown_name(name, f"Put `import {name}` at the top of this file.")
    if any(name in (api.members(owner, "v2") or ()) for owner in ("microbit", "builtins")):
        return _only_on_v2(name, name)
    if hasattr(builtins, name):
        return _only_on_laptops(name, name)
    homes = (one for one in _HOMES if name in (api.members(one, model) or ()) and len(name) > 1)
    if home := next(homes, None) or _library().get(name):
        return unknown_name(name, f"Put `from {home} import {name}` at the top of this file.")
    known = {*in_reach, *microbit, *(api.members("builtins", model) or ()), "True", "False", "None"}
    otherwise = "Give it a value before you use it, or put quotes round it if it is text."
    return unknown_name(name, api.suggest(name, known, otherwise))


@cache
def _library() -> dict[str, str]:
    """The module of each function and class in lib/, and of the keys."""
    homes = {
        statement.name: file.stem
        for file in sorted(LIB.glob("*.py"))
        for statement in load_module(file).tree.body
        if isinstance(statement, ast.FunctionDef | ast.ClassDef) and statement.name[0] != "_"
    }
    return homes | dict.fromkeys(("A", "B", "AB"), "controls")
