"""Chooses how little to take out of the user's files. docs/internals/as-written.md has the rules.

Each gentler level is weighed against `usual_level`. Only a V1 that runs out of memory gets more.
"""

import ast
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from typing import TYPE_CHECKING

from bitarcade.bundling.loading.menu import MENU, programs_in
from bitarcade.bundling.shrink import Level, usual_level
from bitarcade.hexes import storage
from bitarcade.models import FACTS, Model
from bitarcade.program.bundle import Bundle
from bitarcade.source.names import imported_modules, imports_in, names_in
from bitarcade.source.parsing import Module, parse_module
from bitarcade.source.tidy import is_docstring

if TYPE_CHECKING:
    from bitarcade.board.trial import Trial

HEADROOM = 2048
"""Bytes of heap that must be free in a trial, besides these multiples of what is being kept."""
_STEADY, _GROWING = 2, 8
_COMPILING = 4  # Bytes of heap that it takes to compile each byte of a module.
_NODE_BYTES = 4
_ALWAYS_STARTS = 2000  # Code that weighs less is too small to be why a V1 runs out of memory.
_SHARED_BYTES = 256  # Once lib/ has grown by more, our games in the same menu are tried too.
_GROWERS = frozenset("append extend insert add update setdefault bytearray array list".split())

_LOST = {
    Level.TIDIED: "without its comments, docstrings and spare spaces",
    Level.PACKED: "without its comments, and with short names",
}
_FOR_STORAGE = "to fit the storage"
_FOR_FILES = "to leave room for the files that it saves"
_FOR_HEAP = "to leave a V1 enough memory"
_ONLY_PACKED = (
    "a micro:bit V1 cannot start this as it is written: it runs out of memory (MemoryError).\n"
    "So it is stored with short names, and without the code that it never uses. "
    "To use it from another editor, make it shorter."
)


def gentlest(modules: Mapping[str, Module], build: Callable[[Level], Bundle]) -> Bundle:
    """`build` gives the bundle of these modules at a level, or raises TooLarge."""
    bundle = _up_to_usual(modules, build)
    if usual_level(modules) is Level.PACKED or not any(one.own for one in modules.values()):
        return bundle
    if _weight(bundle) < _ALWAYS_STARTS:
        return bundle
    failing = [place for place in _places(bundle, bundle) if _is_full(_try(bundle, "v1", place))]
    if not failing:
        return bundle
    packed = build(Level.PACKED)
    if packed.stored() == bundle.stored() or all(_try(packed, "v1", at).error for at in failing):
        return bundle
    return _told(
        replace(packed, warnings=(*packed.warnings, _ONLY_PACKED)), Level.PACKED, _FOR_HEAP
    )


def _is_full(trial: "Trial") -> bool:
    return trial.error is not None and trial.error.type == "MemoryError"


def _up_to_usual(modules: Mapping[str, Module], build: Callable[[Level], Bundle]) -> Bundle:
    most = usual_level(modules)
    usual = build(most)
    own = [module for module in modules.values() if module.own]
    if not own:
        return usual
    if any(module.makecode for module in own):
        return replace(usual, taken_out="MakeCode is stored as short MicroPython, to fit a V1.")
    why, too_heavy = "", set[int]()
    for level in map(Level, range(most)):
        try:
            bundle = build(level)
        except storage.TooLarge:
            why = _FOR_STORAGE
            continue
        if bundle.stored() == usual.stored():  # There was nothing more that could be taken out.
            return _told(bundle, level, why)
        if short := _short_of_storage(bundle, usual, own):
            why = short
            continue
        extra = _weight(bundle) - _weight(usual)
        # The board counts a form feed as indentation, where a laptop does not.
        if extra <= 0 and not any("\f" in module.source for module in own):
            return _told(bundle, level, why)
        needed = _headroom(extra, modules)
        if extra not in too_heavy and _has_heap(bundle, usual, needed, most is Level.PACKED):
            return _told(bundle, level, why)
        why = _FOR_HEAP
        too_heavy.add(extra)
    return _told(usual, most, why)


def _told(bundle: Bundle, level: Level, why: str) -> Bundle:
    if level is Level.AS_WRITTEN:
        return bundle
    return replace(bundle, taken_out=f"Your code is stored {_LOST[level]}, {why}.")


def _short_of_storage(bundle: Bundle, usual: Bundle, own: list[Module]) -> str:
    used = storage.chunks_used(bundle.stored())
    if used <= storage.chunks_used(usual.stored()):
        return ""
    if used > storage.ROOM - storage.SPARE_CHUNKS:
        return _FOR_STORAGE
    names = names_in(module.tree for module in own)
    saves = names.read["open"] and any(re.fullmatch("w[bt]?", text) for text in names.strings)
    return _FOR_FILES if saves and used > storage.ROOM // 2 else ""


def _has_heap(bundle: Bundle, usual: Bundle, needed: int, crowded: bool) -> bool:
    if needed > FACTS["v1"].heap_bytes:
        # No trial could show so much. But there is nothing to spare a V1 that it cannot start.
        return all(_hopeless(bundle, usual, place) for place in _places(bundle, usual))
    return all(_suits(bundle, usual, place, needed, crowded) for place in _places(bundle, usual))


def _places(bundle: Bundle, usual: Bundle) -> Iterator[int | None]:
    """The place in the menu of each program whose heap differs between the two."""
    menu, main = bundle.get(MENU), bundle.get(storage.MAIN)
    if not menu or not main or main.own or not bundle.get("chooser.py"):
        yield None
        return
    everyone = _weight(bundle, own=False) - _weight(usual, own=False) > _SHARED_BYTES
    for place, name in enumerate(programs_in(menu.stored)):
        if everyone or ((file := bundle.get(f"{name}.py")) and file.own):
            yield place


def _suits(bundle: Bundle, usual: Bundle, place: int | None, needed: int, crowded: bool) -> bool:
    def roomy(trial: "Trial") -> bool:
        return trial.loaded and (trial.least_free_heap or 0) >= needed

    # Try the likelier winner first, since that trial often settles it.
    if crowded and not roomy(_try(usual, "v1", place)):
        return _hopeless(bundle, usual, place)
    trial = _try(bundle, "v1", place)
    if not trial.error:
        return roomy(trial)
    return _hopeless(bundle, usual, place) or (
        roomy(trial) and _same_crash(trial, _try(usual, "v1", place))
    )


def _hopeless(bundle: Bundle, usual: Bundle, place: int | None) -> bool:
    """Whether a V1 stops at the same mistake whatever is taken out, and a V2 is no worse off."""
    at_best = _try(usual, "v1", place)
    if at_best.loaded or not _same_crash(_try(bundle, "v1", place), at_best):
        return False
    if _weight(bundle) < FACTS["v2"].module_bytes // 2:
        return True
    trial = _try(bundle, "v2", place)
    return not trial.error and (trial.least_free_heap or 0) > FACTS["v2"].heap_bytes // 2


def _same_crash(one: "Trial", other: "Trial") -> bool:
    """A crash for want of hardware or a file does not count: a real board may have them."""
    first, second = one.error, other.error
    if not first or not second or other.notices or second.type == "OSError":
        return False
    if first.type == second.type == "MemoryError":
        return not other.loaded
    return (first.type, first.file, first.line) == (second.type, second.file, second.line)


def _try(bundle: Bundle, model: Model, place: int | None) -> "Trial":
    from bitarcade.board.trial import try_bundle  # Boards stand on bundles, so this comes late.

    return try_bundle(bundle, model, place)


def _headroom(extra: int, modules: Mapping[str, Module]) -> int:
    """The free heap to ask of a trial. It sees only the start, and later play may need more."""
    own = {name: module for name, module in modules.items() if module.own}
    growing = any(_can_grow(module.tree) for module in own.values())
    late = (_code_weight(own[name].source.encode()) for name in _imported_late(own) & own.keys())
    return HEADROOM + extra * (_GROWING if growing else _STEADY) + _COMPILING * max(late, default=0)


def _can_grow(tree: ast.Module) -> bool:
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(attr=name) | ast.Name(id=name) if name in _GROWERS:
                return True
            case ast.BinOp(ast.List() | ast.Constant(str() | bytes()), ast.Mult()) | ast.ListComp():
                return True
    return False


def _imported_late(modules: Mapping[str, Module]) -> set[str]:
    """The modules that may be compiled after a trial has ended."""
    late: set[str] = set()
    for module in modules.values():
        names = names_in([module.tree])
        if names.read["__import__"]:
            return set(modules) - {"main"}
        opening = set(takewhile(_only_loads, module.tree.body))
        late.update(
            m for s in imports_in([module.tree]) if s not in opening for m in imported_modules(s)
        )
    return late


def _only_loads(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Import | ast.ImportFrom) or is_docstring(statement)


def _weight(bundle: Bundle, *, own: bool = True) -> int:
    """Roughly the heap that all the stored code takes, or only ours. Comments weigh nothing."""
    code = (file for file in bundle.files if file.is_code and (own or not file.own))
    return sum(_code_weight(file.stored) for file in code)


@lru_cache(maxsize=256)
def _code_weight(code: bytes) -> int:
    nodes = list(ast.walk(parse_module(code.decode(), "", own=False).tree))
    words = {word for node in nodes for _, word in ast.iter_fields(node) if isinstance(word, str)}
    pieces = sum(isinstance(node, ast.expr | ast.stmt | ast.arg) for node in nodes)
    return _NODE_BYTES * pieces + sum(len(word.encode(errors="replace")) for word in words)
