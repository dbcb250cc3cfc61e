"""Saves the contents of everything that some objects can reach, and puts them back in place.

Objects keep their identity, so closures, bound methods and the buffers that C holds stay valid,
and no part has to say what its state is. A type that is not listed here is refused, never skipped.
An object that has not changed, or a page of a buffer, is shared with the save before.
"""

import functools
import gc
import operator
import pickle
import random
import re
import struct
import types
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from itertools import zip_longest
from typing import Any, NamedTuple

_PAGE = 2048
_OVERHEAD = 300  # About the bytes that a Saved takes, without its items.

_Items = tuple[Any, ...]
_Referents = Callable[[Any], Iterable[object]]


class CannotSave(TypeError):
    """Some state is of a type that could not be put back, such as a generator."""


class _Accessor(NamedTuple):
    """How one mutable type is read and written: as items, or as bytes if it is `paged`."""

    read: Callable[[Any], Any]
    write: Callable[[Any, Any], object]
    paged: bool = False


_Strategy = tuple[_Accessor | None, tuple[_Referents, ...]]


def _refill(add: str) -> Callable[[Any, Any], object]:
    return lambda obj, items: (obj.clear(), getattr(obj, add)(items))


def _write_dict(obj: dict[object, object], items: _Items) -> None:
    obj.clear()
    obj.update(zip(items, items[len(items) // 2 :], strict=False))


def _write_whole(obj: Any, items: Any) -> None:
    obj[:] = items


def _write_cell(cell: types.CellType, items: _Items) -> None:
    if items:
        (cell.cell_contents,) = items
    else:
        del cell.cell_contents


_ACCESSORS: dict[type, _Accessor] = {
    dict: _Accessor(lambda obj: (*obj, *obj.values()), _write_dict),
    list: _Accessor(tuple, _write_whole),
    set: _Accessor(tuple, _refill("update")),
    deque: _Accessor(tuple, _refill("extend")),
    types.CellType: _Accessor(lambda cell: tuple(gc.get_referents(cell)), _write_cell),
    bytearray: _Accessor(lambda obj: obj, _write_whole, paged=True),
    random.Random: _Accessor(
        lambda obj: pickle.dumps(obj.getstate()),
        lambda obj, data: obj.setstate(pickle.loads(data)),
        paged=True,
    ),
}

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
}
"""Immutable types, and how to list the objects that each refers to."""

_CONSTANTS = (int, float, str, bytes, range, slice, type, Enum, re.Pattern, struct.Struct)
_STATELESS = (types.NoneType, types.ModuleType, types.MethodDescriptorType)
_PURE_PYTHON_PACKAGES = ("bitarcade", "abc", "typing", "codecs", "encodings")
"""Packages whose classes keep all their state in Python attributes."""


def _own_attributes(obj: object) -> list[object]:
    return [getattr(obj, "__dict__", None)]


def _strategy_for(kind: type, left_out: tuple[type, ...]) -> _Strategy:
    """How to save an object of this type, and how to list the objects that it refers to."""
    if issubclass(kind, _CONSTANTS + _STATELESS + left_out):
        return None, ()
    parts: dict[_Referents, None] = {}
    for base in kind.__mro__[:-1]:
        pure = base.__module__.partition(".")[0] in _PURE_PYTHON_PACKAGES
        if base in _ACCESSORS:
            return _ACCESSORS[base], tuple(parts)
        if base in _IMMUTABLE_CONTAINERS:
            parts[_IMMUTABLE_CONTAINERS[base]] = None
        elif pure and not vars(base).get("__slots__"):
            parts[_own_attributes] = None
        else:
            raise CannotSave(f"a snapshot cannot save a {kind.__module__}.{kind.__qualname__}")
    return None, tuple(parts)


class Saved(NamedTuple):
    """One object's items or pages, and the mutable objects that are reachable from them."""

    obj: object
    accessor: _Accessor
    items: _Items
    reached: _Items


def _read(obj: object, accessor: _Accessor, before: _Items) -> _Items:
    """The object's items or pages. With no change, this is `before` itself."""
    items = accessor.read(obj)
    if accessor.paged:
        pages = [items[start : start + _PAGE] for start in range(0, len(items), _PAGE)]
        pairs = zip_longest(pages, before[: len(pages)])
        items = tuple(old if old == page else bytes(page) for page, old in pairs)
    # Equal items are not enough: 1 is not True, and two empty lists are not one list.
    same = len(items) == len(before) and all(map(operator.is_, items, before))
    return before if same else tuple(items)


class GraphSaver:
    """`left_out` are the types whose state, if they have any, the caller looks after."""

    def __init__(self, left_out: tuple[type, ...] = ()) -> None:
        find = functools.partial(_strategy_for, left_out=left_out)
        self._strategy: Callable[[type], _Strategy] = functools.cache(find)
        self._latest: dict[int, Saved] = {}

    def save(self, roots: Iterable[object]) -> tuple[tuple[Saved, ...], int]:
        """What was saved, and about how many of its bytes the last save or restore did not hold."""
        found: dict[int, Saved] = {}
        waiting, size = list(self._reach(roots)), 0
        for obj in waiting:  # The list grows as objects are visited.
            if id(obj) in found:
                continue
            saved, accessor = self._latest.get(id(obj)), self._strategy(type(obj))[0]
            assert accessor
            before = saved.items if saved else ()
            items = _read(obj, accessor, before)
            if not saved or items is not before:
                saved = Saved(obj, accessor, items, () if accessor.paged else self._reach(items))
                size += _OVERHEAD + 8 * (len(items) + len(saved.reached))
                if accessor.paged:
                    size += _PAGE * len({*map(id, items)} - {*map(id, before)})
            found[id(obj)] = saved
            waiting += saved.reached
        self._latest = found
        return tuple(found.values()), size + 8 * len(found)

    def restore(self, everything: Sequence[Saved]) -> None:
        for obj, accessor, items, _ in everything:
            if _read(obj, accessor, items) is not items:
                accessor.write(obj, b"".join(items) if accessor.paged else items)
        self._latest = {id(saved.obj): saved for saved in everything}

    def _reach(self, items: Iterable[object]) -> _Items:
        """The nearest mutable objects."""
        reached, waiting = {}, list(items)
        for obj in waiting:
            accessor, parts = self._strategy(type(obj))
            if accessor:
                reached[id(obj)] = obj
            for held in parts:
                waiting += held(obj)
        return tuple(reached.values())
