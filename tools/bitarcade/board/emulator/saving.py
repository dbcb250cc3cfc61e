"""Saves the contents of everything that some objects can reach, and puts them back in place.

Objects keep their identity, so closures, bound methods and the callbacks that C holds stay valid,
and no part has to say what its state is. A type that is not listed here is refused, never skipped.
Contents are kept in pages, and a page that has not changed is shared with the save before.
"""

import ctypes
import functools
import gc
import operator
import pickle
import random
import re
import struct
import types
from _ctypes import CFuncPtr
from array import array
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from itertools import chain
from typing import Any, NamedTuple

_PAGE = 2048  # Bytes of a buffer, or items of anything else.
_OVERHEAD = 300  # About the bytes that a Saved takes, without its pages.
_MISSING = object()


class CannotSave(TypeError):
    """Some state is of a type that could not be put back, such as a generator."""


class _Store(NamedTuple):
    """How one type of thing that can change is read and written: as bytes, or as items."""

    read: Callable[[Any], Any]
    write: Callable[[Any, Any], object]
    raw: bool = False


def _refill(add: str) -> Callable[[Any, Any], object]:
    return lambda thing, items: (thing.clear(), getattr(thing, add)(items))


def _write_dict(thing: dict[object, object], items: Sequence[object]) -> None:
    thing.clear()
    thing.update(zip(items, items[len(items) // 2 :], strict=False))


def _write_whole(thing: Any, items: Any) -> None:
    thing[:] = array(thing.typecode, items) if isinstance(thing, array) else items


def _attributes(names: Sequence[str]) -> _Store:
    def read(thing: object) -> tuple[object, ...]:
        try:
            return tuple([getattr(thing, name, _MISSING) for name in names])
        except ValueError:  # A cell that is not yet filled.
            return (_MISSING,)

    def write(thing: object, values: Sequence[object]) -> None:
        for name, value in zip(names, values, strict=True):
            object.__setattr__(thing, name, value)
            if value is _MISSING:
                object.__delattr__(thing, name)

    return _Store(read, write)


_C_DATA = _Store(bytes, lambda c, data: ctypes.memmove(ctypes.byref(c), data, len(data)), raw=True)
_STORES: dict[type, _Store] = {
    dict: _Store(lambda thing: (*thing, *thing.values()), _write_dict),
    list: _Store(tuple, _write_whole),
    set: _Store(tuple, _refill("update")),
    deque: _Store(tuple, _refill("extend")),
    types.CellType: _attributes(["cell_contents"]),
    bytearray: _Store(lambda thing: thing, _write_whole, raw=True),
    array: _Store(bytes, _write_whole, raw=True),
    random.Random: _Store(
        lambda thing: pickle.dumps(thing.getstate()),
        lambda thing, data: thing.setstate(pickle.loads(data)),
        raw=True,
    ),
}

_Parts = Callable[[Any], Iterable[object]]
_Way = tuple[_Store | None, tuple[_Parts, ...]]
_HOLDERS: dict[type, _Parts] = {
    tuple: iter,
    frozenset: iter,
    defaultdict: lambda thing: [thing.default_factory],
    memoryview: lambda view: [view.obj],
    functools.partial: lambda call: [call.func, *call.args, *call.keywords.values()],
    types.MethodType: lambda method: [method.__self__, method.__func__],
    types.BuiltinMethodType: lambda method: [method.__self__],
    types.MethodWrapperType: lambda method: [method.__self__],
    types.FunctionType: lambda f: filter(
        None, (*(f.__closure__ or ()), f.__defaults__, f.__kwdefaults__, vars(f))
    ),
    type(functools.cache(abs)): lambda cached: [cached.__wrapped__],
    type(ctypes.byref(ctypes.c_int())): lambda reference: [reference._obj],
}
"""Things that never change themselves, and what each holds that might."""

_PLAIN: frozenset[type] = frozenset([int, bool, float, str, bytes, type(None)])
_CONSTANTS: tuple[type, ...] = (
    *_PLAIN,
    *(complex, range, slice, type, Enum, re.Pattern, struct.Struct, operator.itemgetter),
    *(types.ModuleType, types.MethodDescriptorType, types.WrapperDescriptorType),
)
_IN_PYTHON = ("bitarcade", "abc", "typing", "codecs", "encodings")
"""Packages whose classes keep all that they know in their attributes."""


def _callback(pointer: Any) -> list[object]:
    """The Python function behind a C callback."""
    thunks = (pointer._objects or {}).values()
    return [part for part in gc.get_referents(*thunks) if callable(part)]


def _own_attributes(thing: object) -> list[object]:
    return [getattr(thing, "__dict__", None)]


def _way_with(kind: type) -> _Way:
    """How to save a thing of this type, and how to find the other things that it holds."""
    if kind is object or issubclass(kind, _CONSTANTS):
        return None, ()
    if issubclass(kind, CFuncPtr):
        return None, (_callback,)
    if issubclass(kind, (ctypes.Array, ctypes._SimpleCData, ctypes.Structure)):
        return _C_DATA, ()
    store, parts, slots = None, [], []
    for base in kind.__mro__[:-1]:
        if base in _STORES:
            store = _STORES[base]
            break
        if base in _HOLDERS:
            parts.append(_HOLDERS[base])
        elif base.__module__.partition(".")[0] in _IN_PYTHON or base is types.SimpleNamespace:
            members = vars(base).items()
            slots += [n for n, member in members if type(member) is types.MemberDescriptorType]
            parts.append(_own_attributes)
        else:
            raise CannotSave(f"a snapshot cannot save a {kind.__module__}.{kind.__qualname__}")
    slots = [name for name in slots if name != "__dict__"]
    if slots and store:
        raise CannotSave(f"a snapshot cannot save the slots of a {kind.__qualname__}")
    return _attributes(slots) if slots else store, tuple(dict.fromkeys(parts))


class Saved(NamedTuple):
    """What one thing held."""

    thing: Any
    store: _Store
    length: int
    pages: Sequence[Any]
    reached: Sequence[Sequence[object]]
    """For each page of items, the things that can change which they are, or hold."""


def _unchanged(saved: Saved) -> bool:
    """Equal items are not enough: 1 is not True, and two empty lists are not one list."""
    thing, (read, _, raw), length, pages, _ = saved
    items = read(thing)
    if len(items) != length:
        return False
    if raw:
        return all(map(items.startswith, pages, range(0, length, _PAGE)))
    return all(map(operator.is_, items, pages[0] if len(pages) == 1 else chain(*pages)))


def _same_page(old: Any, new: Any) -> bool:
    if isinstance(old, bytes):
        return bool(old == new)
    return len(old) == len(new) and all(map(operator.is_, old, new))


class Saver:
    """`left_out` are the types whose state, if they have any, the caller looks after."""

    def __init__(self, left_out: tuple[type, ...] = ()) -> None:
        self._left_out = left_out
        self._ways: dict[type, _Way] = {}
        self._latest: Mapping[int, Saved] = {}
        self._added = 0

    def save(self, roots: Iterable[object]) -> tuple[tuple[Saved, ...], int]:
        """What was saved, and about how many of its bytes the last save or restore did not hold."""
        latest, self._added = self._latest, 0
        found: dict[int, Saved] = {}
        waiting = list(self._reach(roots))
        for thing in waiting:  # The list grows as things are opened.
            if (key := id(thing)) not in found:
                saved = latest.get(key)
                if saved is None or not _unchanged(saved):
                    saved = self._save_one(thing, saved)
                found[key] = saved
                for reached in saved.reached:
                    waiting += reached
        self._latest = found
        return tuple(found.values()), self._added + 8 * len(found)

    def restore(self, everything: Sequence[Saved]) -> None:
        for saved in everything:
            if not _unchanged(saved):
                thing, store, _, pages, _ = saved
                store.write(thing, b"".join(pages) if store.raw else tuple(chain(*pages)))
        self._latest = {id(saved.thing): saved for saved in everything}

    def _save_one(self, thing: object, before: Saved | None) -> Saved:
        store = self._ways[type(thing)][0]
        assert store
        items = store.read(thing)
        items = bytes(items) if store.raw else items
        pages, fresh = [], 0
        reached: list[Sequence[object]] = []
        for number, start in enumerate(range(0, len(items), _PAGE)):
            page = items[start : start + _PAGE]
            if before and start < before.length and _same_page(before.pages[number], page):
                pages.append(before.pages[number])
                reached += before.reached[number : number + 1]
            else:
                pages.append(page)
                fresh += len(page)
                if not store.raw:
                    reached.append(self._reach(page))
        self._added += _OVERHEAD + 8 * len(pages) + (fresh if store.raw else 10 * fresh)
        return Saved(thing, store, len(items), pages, reached)

    def _reach(self, items: Iterable[object]) -> Sequence[object]:
        reached, waiting, ways = {}, list(items), self._ways
        for thing in waiting:
            if (kind := type(thing)) in _PLAIN:
                continue
            if kind not in ways:
                ways[kind] = (None, ()) if issubclass(kind, self._left_out) else _way_with(kind)
            store, parts = ways[kind]
            if store is _C_DATA and (owners := thing._objects):  # type: ignore[attr-defined]
                waiting.append(owners)  # It is only a view of another's memory.
            elif store:
                reached[id(thing)] = thing
            for held in parts:
                waiting += held(thing)
        return tuple(reached.values())
