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


class _Accessor(NamedTuple):
    """How one mutable type is read and written: as bytes, or as items."""

    read: Callable[[Any], Any]
    write: Callable[[Any, Any], object]
    raw: bool = False


def _refill(add: str) -> Callable[[Any, Any], object]:
    return lambda obj, items: (obj.clear(), getattr(obj, add)(items))


def _write_dict(obj: dict[object, object], items: Sequence[object]) -> None:
    obj.clear()
    obj.update(zip(items, items[len(items) // 2 :], strict=False))


def _write_whole(obj: Any, items: Any) -> None:
    obj[:] = array(obj.typecode, items) if isinstance(obj, array) else items


def _attributes(names: Sequence[str]) -> _Accessor:
    def read(obj: object) -> tuple[object, ...]:
        try:
            return tuple([getattr(obj, name, _MISSING) for name in names])
        except ValueError:  # A cell that is not yet filled.
            return (_MISSING,)

    def write(obj: object, values: Sequence[object]) -> None:
        for name, value in zip(names, values, strict=True):
            object.__setattr__(obj, name, value)
            if value is _MISSING:
                object.__delattr__(obj, name)

    return _Accessor(read, write)


_C_DATA = _Accessor(
    bytes, lambda c, data: ctypes.memmove(ctypes.byref(c), data, len(data)), raw=True
)
_ACCESSORS: dict[type, _Accessor] = {
    dict: _Accessor(lambda obj: (*obj, *obj.values()), _write_dict),
    list: _Accessor(tuple, _write_whole),
    set: _Accessor(tuple, _refill("update")),
    deque: _Accessor(tuple, _refill("extend")),
    types.CellType: _attributes(["cell_contents"]),
    bytearray: _Accessor(lambda obj: obj, _write_whole, raw=True),
    array: _Accessor(bytes, _write_whole, raw=True),
    random.Random: _Accessor(
        lambda obj: pickle.dumps(obj.getstate()),
        lambda obj, data: obj.setstate(pickle.loads(data)),
        raw=True,
    ),
}

_Referents = Callable[[Any], Iterable[object]]
_Strategy = tuple[_Accessor | None, tuple[_Referents, ...]]
_IMMUTABLE_CONTAINERS: dict[type, _Referents] = {
    tuple: iter,
    frozenset: iter,
    defaultdict: lambda obj: [obj.default_factory],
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
"""Immutable types, and how to list the objects that each refers to."""

_SCALARS: frozenset[type] = frozenset([int, bool, float, str, bytes, type(None)])
_CONSTANTS: tuple[type, ...] = (
    *_SCALARS,
    *(complex, range, slice, type, Enum, re.Pattern, struct.Struct, operator.itemgetter),
    *(types.ModuleType, types.MethodDescriptorType, types.WrapperDescriptorType),
)
_PURE_PYTHON_PACKAGES = ("bitarcade", "abc", "typing", "codecs", "encodings")
"""Packages whose classes keep all their state in Python attributes."""


def _callback(pointer: Any) -> list[object]:
    """The Python function behind a C callback."""
    thunks = (pointer._objects or {}).values()
    return [part for part in gc.get_referents(*thunks) if callable(part)]


def _own_attributes(obj: object) -> list[object]:
    return [getattr(obj, "__dict__", None)]


def _strategy_for(kind: type) -> _Strategy:
    """How to save an object of this type, and how to list the objects that it refers to."""
    if kind is object or issubclass(kind, _CONSTANTS):
        return None, ()
    if issubclass(kind, CFuncPtr):
        return None, (_callback,)
    if issubclass(kind, (ctypes.Array, ctypes._SimpleCData, ctypes.Structure)):
        return _C_DATA, ()
    accessor, parts, slots = None, [], []
    for base in kind.__mro__[:-1]:
        if base in _ACCESSORS:
            accessor = _ACCESSORS[base]
            break
        if base in _IMMUTABLE_CONTAINERS:
            parts.append(_IMMUTABLE_CONTAINERS[base])
        elif (
            base.__module__.partition(".")[0] in _PURE_PYTHON_PACKAGES
            or base is types.SimpleNamespace
        ):
            members = vars(base).items()
            slots += [n for n, member in members if type(member) is types.MemberDescriptorType]
            parts.append(_own_attributes)
        else:
            raise CannotSave(f"a snapshot cannot save a {kind.__module__}.{kind.__qualname__}")
    slots = [name for name in slots if name != "__dict__"]
    if slots and accessor:
        raise CannotSave(f"a snapshot cannot save the slots of a {kind.__qualname__}")
    return _attributes(slots) if slots else accessor, tuple(dict.fromkeys(parts))


class Saved(NamedTuple):
    """One object's saved contents."""

    obj: Any
    accessor: _Accessor
    length: int
    pages: Sequence[Any]
    reached: Sequence[Sequence[object]]
    """For each page of items, the mutable objects that are reachable from them."""


def _unchanged(saved: Saved) -> bool:
    """Equal items are not enough: 1 is not True, and two empty lists are not one list."""
    obj, (read, _, raw), length, pages, _ = saved
    items = read(obj)
    if len(items) != length:
        return False
    if raw:
        return all(map(items.startswith, pages, range(0, length, _PAGE)))
    return all(map(operator.is_, items, pages[0] if len(pages) == 1 else chain(*pages)))


def _same_page(old: Any, new: Any) -> bool:
    if isinstance(old, bytes):
        return bool(old == new)
    return len(old) == len(new) and all(map(operator.is_, old, new))


class GraphSaver:
    """`left_out` are the types whose state, if they have any, the caller looks after."""

    def __init__(self, left_out: tuple[type, ...] = ()) -> None:
        self._left_out = left_out
        self._strategies: dict[type, _Strategy] = {}
        self._latest: Mapping[int, Saved] = {}
        self._added = 0

    def save(self, roots: Iterable[object]) -> tuple[tuple[Saved, ...], int]:
        """What was saved, and about how many of its bytes the last save or restore did not hold."""
        latest, self._added = self._latest, 0
        found: dict[int, Saved] = {}
        waiting = list(self._reach(roots))
        for obj in waiting:  # The list grows as objects are visited.
            if (key := id(obj)) not in found:
                saved = latest.get(key)
                if saved is None or not _unchanged(saved):
                    saved = self._save_one(obj, saved)
                found[key] = saved
                for reached in saved.reached:
                    waiting += reached
        self._latest = found
        return tuple(found.values()), self._added + 8 * len(found)

    def restore(self, everything: Sequence[Saved]) -> None:
        for saved in everything:
            if not _unchanged(saved):
                obj, accessor, _, pages, _ = saved
                accessor.write(obj, b"".join(pages) if accessor.raw else tuple(chain(*pages)))
        self._latest = {id(saved.obj): saved for saved in everything}

    def _save_one(self, obj: object, before: Saved | None) -> Saved:
        accessor = self._strategies[type(obj)][0]
        assert accessor
        items = accessor.read(obj)
        items = bytes(items) if accessor.raw else items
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
                if not accessor.raw:
                    reached.append(self._reach(page))
        self._added += _OVERHEAD + 8 * len(pages) + (fresh if accessor.raw else 10 * fresh)
        return Saved(obj, accessor, len(items), pages, reached)

    def _reach(self, items: Iterable[object]) -> Sequence[object]:
        reached, waiting, strategies = {}, list(items), self._strategies
        for obj in waiting:
            if (kind := type(obj)) in _SCALARS:
                continue
            if kind not in strategies:
                strategies[kind] = (
                    (None, ()) if issubclass(kind, self._left_out) else _strategy_for(kind)
                )
            accessor, parts = strategies[kind]
            if accessor is _C_DATA and (owners := obj._objects):  # type: ignore[attr-defined]
                waiting.append(owners)  # It is only a view of another's memory.
            elif accessor:
                reached[id(obj)] = obj
            for held in parts:
                waiting += held(obj)
        return tuple(reached.values())
