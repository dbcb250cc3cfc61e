"""Gives programs in a menu their own copy of lib/, if sharing it leaves a V1 short of heap.

A shared module keeps all that any program uses, and is minified only as far as all of them allow.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bitarcade.board.trial import try_bundle
from bitarcade.bundling.levels import TRIAL_FLOOR, minified
from bitarcade.bundling.loading.plan import Groups, Plan
from bitarcade.bundling.minify import Level
from bitarcade.bundling.minify.groups import groups_of
from bitarcade.hexes import storage
from bitarcade.program.bundle import Bundle
from bitarcade.source.parsing import Module

_COPY_CHUNKS = 10  # The least storage that a copy takes.
_MIN_GAIN = 100  # Bytes of heap.
_Build = Callable[[Plan, Level], Bundle]


def isolate(bundle: Bundle, modules: Mapping[str, Module], plan: Plan, build: _Build) -> Bundle:
    """Try all that can be minified apart from the rest, then each that is still short, alone."""
    if _free_chunks(bundle) < _COPY_CHUNKS or not any(short := _shortfalls(bundle)):
        return bundle
    singles = groups_of(modules, plan)
    together = frozenset[int]().union(*singles)
    kept: Groups = ()
    for group in (together, *singles):
        if any(short[place] for place in (range(len(short)) if group is together else group)):
            groups = tuple(one for one in (*(old - group for old in kept), group) if one)
            groups = () if len(group) == len(short) else groups
            with suppress(storage.TooLarge):
                other = minified(partial(build, replace(plan, isolated=groups)))
                if _free_chunks(other) >= 0 and sum(_shortfalls(other)) <= sum(short) - _MIN_GAIN:
                    bundle, short, kept = other, _shortfalls(other), groups
    return bundle


def _free_chunks(bundle: Bundle) -> int:
    return storage.ROOM - storage.SPARE_CHUNKS - storage.chunks_used(bundle.stored())


def _shortfalls(bundle: Bundle) -> list[int]:
    """How much free heap each program lacks. A MemoryError outweighs any of that."""
    trials = [try_bundle(bundle, "v1", entry.place) for entry in bundle.program.menu]
    return [
        TRIAL_FLOOR * len(trials)
        if trial.error and trial.error.type == "MemoryError"
        else max([0, *(TRIAL_FLOOR - free for _, free in trial.heap)])
        for trial in trials
    ]
