"""Chooses how far to minify the user's files: a fixed rule, then a retry if a V1 runs out of heap.

docs/internals/as-written.md has the rule and its reasons.
"""

import ast
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bitarcade.board.play import Trace
from bitarcade.board.trial import try_bundle
from bitarcade.bundling.loading.plan import CROWDED_BYTES
from bitarcade.bundling.minify import Level
from bitarcade.bundling.minify.safety import can_minify
from bitarcade.errors import Problem
from bitarcade.hexes import storage
from bitarcade.models import HEAP_FLOOR
from bitarcade.program.bundle import Bundle
from bitarcade.source.names import names_in
from bitarcade.source.parsing import Module
from bitarcade.source.stripping import is_docstring, strip_source

MAX_DOCSTRING_BYTES = 500
"""A V1 keeps every docstring in its heap, so only a small program may keep this much."""

TRIAL_FLOOR = HEAP_FLOOR + 384
"""A trial sees only the start of a game, so it must leave heap for later play too."""

_REMOVED = {
    Level.STRIPPED: "without its comments, docstrings and spare spaces",
    Level.MINIFIED: "without its comments, and with short names",
}
_FOR_HEAP = "to leave a V1 enough memory"
_STARTS_ONLY_MINIFIED = Problem(
    "a micro:bit V1 cannot start this as it is written: it runs out of memory (MemoryError).",
    "So it is stored with short names, and without the code that it never uses. "
    "To use it from another editor, make it shorter.",
    severity="warning",
    code="needs-minifying",
)

Build = Callable[[Level], Bundle]
"""Gives the bundle at a level, or raises storage.TooLarge."""


def choose_level(modules: Mapping[str, Module], build: Build, *, retry: bool = True) -> Bundle:
    """The bundle of these modules at the lowest level that suits. Only `retry` boots a board."""
    own = [module for module in modules.values() if module.own]
    if not own:
        return build(Level.MINIFIED)
    if any(module.makecode for module in own):
        note = "MakeCode is stored as short MicroPython, to fit a V1."
        return replace(build(Level.MINIFIED), taken_out=note)
    code_bytes = sum(len(strip_source(module.source, module.tree)) for module in own)
    crowded = code_bytes > CROWDED_BYTES and len(own) < len(modules)
    if crowded and all(can_minify(module, modules) for module in own):
        return minified(build)

    docstring_bytes = sum(map(_docstring_bytes, own))
    allowance = max(0, min(MAX_DOCSTRING_BYTES, CROWDED_BYTES - code_bytes))
    if docstring_bytes > allowance:
        reason = _FOR_HEAP
    elif any("\f" in module.source for module in own):
        reason = "because a board takes a form feed for indentation"
    else:
        reason = _storage_shortage(build, own)
    bundle = _with_note(build, Level.STRIPPED, reason) if reason else build(Level.AS_WRITTEN)
    stripped = partial(_with_note, build, Level.STRIPPED, _FOR_HEAP)
    library_bytes = sum(len(file.stored) for file in bundle.files if not file.own)
    keeps_docstrings = docstring_bytes > 0 and not reason
    if not retry or not (keeps_docstrings or code_bytes + library_bytes > CROWDED_BYTES):
        return bundle
    if keeps_docstrings and any(map(_is_near_floor, _trials(bundle))):
        bundle = stripped()
    return retry_on_memory_error(bundle, [stripped, partial(_minified_to_start, build)])


def minified(build: Build) -> Bundle:
    return _with_note(build, Level.MINIFIED, _FOR_HEAP)


def _docstring_bytes(module: Module) -> int:
    docstrings = filter(is_docstring, ast.walk(module.tree))
    return sum(len(ast.unparse(docstring).encode()) for docstring in docstrings)


def _storage_shortage(build: Build, own: list[Module]) -> str:
    """Why the storage has no room for the code as written; empty if it has."""
    try:
        used = storage.chunks_used(build(Level.AS_WRITTEN).stored())
    except storage.TooLarge:
        return "to fit the storage"
    names = names_in(module.tree for module in own)
    saves = names.read["open"] and any(re.fullmatch("w[bt]?", text) for text in names.strings)
    if used > storage.ROOM - storage.SPARE_CHUNKS:
        reason = "to fit the storage"
    elif saves and used > storage.ROOM // 2:
        reason = "to leave room for the files that it saves"
    else:
        return ""
    return reason if storage.chunks_used(build(Level.STRIPPED).stored()) < used else ""


def retry_on_memory_error(bundle: Bundle, candidates: Iterable[Callable[[], Bundle]]) -> Bundle:
    """Try each in turn while a V1 runs out of heap, but keep one only if it helps."""
    for candidate in candidates:
        if failures := _memory_errors(bundle):
            with suppress(storage.TooLarge):
                other = candidate()
                bundle = other if _memory_errors(other) < failures else bundle
    return bundle


def _minified_to_start(build: Build) -> Bundle:
    bundle = minified(build)
    # A menu takes memory too, so each of its programs may well start alone as written.
    warning = () if bundle.program.menu else (_STARTS_ONLY_MINIFIED,)
    return replace(bundle, warnings=bundle.warnings + warning)


def _memory_errors(bundle: Bundle) -> int:
    """How many of the user's programs in the bundle raise MemoryError as they start on a V1."""
    errors = (trace.error for trace in _trials(bundle))
    return sum(error is not None and error.type == "MemoryError" for error in errors)


def _trials(bundle: Bundle) -> list[Trace]:
    menu = bundle.program.menu
    places: list[int | None] = [one.place for one in menu if one.own] if menu else [None]
    return [try_bundle(bundle, "v1", place) for place in places]


def _is_near_floor(trace: Trace) -> bool:
    return not trace.error and any(free < TRIAL_FLOOR for _, free in trace.heap)


def _with_note(build: Build, level: Level, reason: str) -> Bundle:
    return replace(build(level), taken_out=f"Your code is stored {_REMOVED[level]}, {reason}.")
