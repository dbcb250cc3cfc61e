"""Turns a crash into a cause and a way out."""

import ast
import re

from bitarcade.board import Board, ProgramError
from bitarcade.bundling import Bundle
from bitarcade.checking import missing
from bitarcade.checking.reading import WHOLE_NUMBERS
from bitarcade.errors import BitarcadeError, Problem
from bitarcade.models import FACTS, Model
from bitarcade.source import api
from bitarcade.source.names import names_in
from bitarcade.source.parsing import parse_module
from bitarcade.source.syntax import unsupported

FLATTEN = "Make the chain shorter: let the main loop call each function in turn."

_ADVICE = {
    r"TypeError: can't convert float to int": f"This needs a whole number. {WHOLE_NUMBERS}",
    r"ValueError: index out of bounds": "x and y go from 0 to 4. Keep them in that range.",
    r"ValueError: brightness out of bounds": "A brightness goes from 0 to 9.",
    r"TypeError: .*(to str implicitly|unsupported types? for __add__: '(int|str)', '(int|str)')": (
        "Text and numbers cannot be added. Put str(...) round the number."
    ),
    r"TypeError: .*(positional argument|keyword argument|arguments? (given|required))": (
        "The call does not match the function. Check what goes between its brackets."
    ),
    r"NameError: local variable": (
        "A function that changes a variable from outside needs `global` and its name first."
    ),
    r"EndlessLoop": "A real board would run it for ever; --on v1 or --on v2 shows that.",
    r"Pairing": "Let go of A or B until the program has started.",
    r"Panic": "Look for a call to panic(). Code 020 is the firmware's own, for too little memory.",
    r"HardFault": "Look at any use of machine.mem32 or inline assembler.",
    r"ValueError: invalid gesture": (
        "Use up, down, left, right, face up, face down, freefall, 3g, 6g, 8g or shake."
    ),
    r"ValueError: unexpected character in Image": (
        'An Image is rows of digits with colons between, like "09090:99999:99999:09990:00900".'
    ),
    r"ZeroDivisionError": "Check that the number is not 0 before you divide by it.",
    r"IndexError": "A list's places go from 0 to len(items) - 1. Check the place before using it.",
    r"KeyError": "That key is not in the dictionary. Test for it with `in`, or use get().",
    r"OSError: .*(\b28\b|ENOSPC)": "The board's storage is full. Save less, or remove old files.",
    r"OSError: .*(\b2\b|ENOENT|not found)": (
        "That file is not on the board. Put it beside the program, or catch OSError."
    ),
    r"NotImplementedError: only slices": "The board's slices have no step. Use reversed().",
    r"SyntaxError|IndentationError": (
        "The board's Python is older than a laptop's. Write this line in a plainer way."
    ),
}
_OTHERWISE = "Look at that line, and print the values that it uses just before it."


def explain(error: ProgramError, board: Board) -> BitarcadeError:
    return diagnose(error, board.model, board.bundle).as_error()


def diagnose(error: ProgramError, model: Model, bundle: Bundle | None) -> Problem:
    said = f"{error.type}: {error.message}" if error.message else error.type
    files = bundle.files if bundle else ()
    source = next((file.source for file in files if file.path == error.file), None) or ""
    found = _cause(error, said, model, source)
    cause, advice = found.what, found.advice
    if error.type == "MemoryError" and any(file.makecode for file in files):
        advice = "Shorten the program and its lists (tunes cost the most), or use a V2."
    what = f"{said.rstrip('.')}. {cause[0].upper()}{cause[1:]}" if cause else said
    return Problem(what, advice, error.file, error.line)


def _cause(error: ProgramError, said: str, model: Model, source: str) -> Problem:
    board = f"a micro:bit {model.upper()}"
    tree = parse_module(source, "", own=False).tree
    if error.type == "MemoryError":
        return Problem(f"{board} ran out of memory.", _memory_advice(error, model))
    if "recursion depth" in said:
        importing = any(statement.lineno == error.line for statement in names_in([tree]).imports)
        if importing and model == "v1":
            return Problem(
                f"on {board}, main.py can import a module that imports another, and no deeper.",
                "Import the deepest module first, at the top of main.py.",
            )
        return Problem(f"{board} can only nest about {FACTS[model].nested_calls} calls.", FLATTEN)
    if error.type == "SyntaxError":
        for problem in unsupported(tree, source, model):
            if problem.line == error.line:
                return problem
    if found := re.match(r"ImportError: no module named '(.+)'", said):
        return missing.module(found[1], model, error.file)
    if found := re.match(r"NameError: name '(\w+)'", said):
        unknown = missing.variable(found[1], model, names_in([tree]).bound)
        # NameError has already said that nothing has this name.
        more = "" if unknown.what.startswith("nothing") else f"A{unknown.what[1:]} "
        return Problem("", more + unknown.advice)
    if said.startswith("AttributeError: 'NoneType'"):
        return Problem(
            "what comes before the dot is still None.",
            "Give that variable its value (make the sprite, say) before this line runs.",
        )
    if found := re.match(r"(?:AttributeError: .*attribute '|ImportError: .* name '?)(\w+)", said):
        return _missing_member(found[1], error.line, tree, model)
    advice = next((text for key, text in _ADVICE.items() if re.match(key, said)), _OTHERWISE)
    return Problem("", advice)


def _missing_member(name: str, line: int | None, tree: ast.Module, model: Model) -> Problem:
    for node in ast.walk(tree):
        owner = None
        if isinstance(node, ast.Attribute) and node.attr == name and node.lineno == line:
            owner = ast.unparse(node.value)
        elif isinstance(node, ast.ImportFrom) and node.lineno == line:
            owner = node.module
        for path in (owner, f"microbit.{owner}") if owner else ():
            if api.members(path, model) is not None:
                return missing.member(path, name, model)
    if hasattr(str, name) or hasattr(list, name):
        advice = f"A laptop has {name}, but the board's Python is smaller. Do without it."
        return Problem("", advice)
    names, otherwise = names_in([tree]), "Check the spelling, and what is before the dot."
    return Problem("", api.suggest(name, {*names.attributes, *names.bound}, otherwise))


def _memory_advice(error: ProgramError, model: Model) -> str:
    if error.line is None:
        size = f"{FACTS[model].module_bytes // 1000} KB"
        return (
            f"The file is probably too large to compile. Split it into modules of about {size} "
            "each (`bitarcade build --files` shows the sizes)."
        )
    return (
        "Keep lists and text short, and do not let them grow for ever. If this line is an "
        "import, split that module into smaller ones."
    )
