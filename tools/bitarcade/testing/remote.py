"""What `board.load` returns. Plain values are copied; anything else stays on the board."""

import ast
import contextlib
import itertools
import weakref
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from typing import Any

from bitarcade.source.names import names_in
from bitarcade.testing import values
from bitarcade.testing.failures import MissingName
from bitarcade.testing.link import SCRATCH, Link


class _Caller:
    """Makes calls with the test's values, and knows which of the board's slots are in use."""

    def __init__(self, link: Link) -> None:
        self.link = link
        self._fresh = itertools.count(SCRATCH + 1)
        self._free: list[int] = []

    def keep(self, what: str, function: str, /, *args: object, **named: object) -> "Remote":
        """The result of a call, left on the board."""
        __tracebackhide__ = True
        slot = self._free.pop() if self._free else next(self._fresh)
        listed = "".join(f"{self._serialise(arg)}," for arg in args)
        kind, text = self.link.call(what, slot, function, listed, self._serialise(named))
        token = self.link.kept[slot] = object()

        def code() -> str:
            if self.link.kept.get(slot) is not token:
                raise AssertionError(
                    f"the result of {what} is not on the board, which has gone back to a snapshot "
                    "that does not hold it. Ask for it again after board.restore."
                )
            return f"kept[{slot}]"

        remote = Remote(self, code, what, kind, text)
        weakref.finalize(remote, self._free.append, slot)
        return remote

    def call(self, what: str, function: str, /, *args: object, **named: object) -> Any:
        """The result of a call, with as much of it copied as is plain."""
        __tracebackhide__ = True
        remote = self.keep(what, function, *args, **named)
        kind = remote._kind
        if (
            remote._text.startswith("<generator object")
            and self.link.program.entry.makecode is not None
        ):
            return self.call(what, "__import__('mc_tasks').run", remote)  # A function that pauses.
        if kind in values.PLAIN:
            with contextlib.suppress(ValueError):
                return values.read(remote._text)
        if kind == "dict":
            return {key: remote[key] for key in remote}
        if kind in ("list", "tuple"):
            items = [remote[index] for index in range(len(remote))]
            return items if kind == "list" else tuple(items)
        return remote

    def _serialise(self, value: object) -> str:
        return values.serialise(value, self._serialise_remote)

    def _serialise_remote(self, value: object) -> str:
        if isinstance(value, Remote) and value._caller is self:
            return value._code()
        raise TypeError(
            f"{value!r} cannot be sent to this board. Pass numbers, text, None, and lists, tuples, "
            "sets or dicts of them, or something that came from the same board.load."
        )


class Remote:
    """A function, a sprite or any other object on the board. Using it uses the real one."""

    _caller: _Caller
    _code: Callable[[], str]
    _name: str
    _kind: str
    _text: str

    def __init__(
        self, caller: _Caller, code: Callable[[], str], name: str, kind: str, text: str
    ) -> None:
        vars(self).update(_caller=caller, _code=code, _name=name, _kind=kind, _text=text)

    def __call__(self, /, *args: object, **named: object) -> Any:
        __tracebackhide__ = True
        caller, what = self._caller, f"{self._name}()"
        # The function may change a list that it is given, and the test's own must then follow.
        mutable = {id(v): v for v in (*args, *named.values()) if type(v) in _MUTABLE}
        copies = {key: caller.keep(what, "lambda v:v", value) for key, value in mutable.items()}
        result = caller.call(
            what,
            self._code(),
            *(copies.get(id(value), value) for value in args),
            **{name: copies.get(id(value), value) for name, value in named.items()},
        )
        for key, copy in copies.items():
            if caller.keep(what, "lambda v:v", copy)._text != copy._text:
                _refill(mutable[key], caller.call(what, "lambda v:v", copy))
        return result

    def __getattr__(self, name: str) -> Any:
        __tracebackhide__ = True
        if name.startswith("__"):  # pytest and Python ask for many of these.
            raise AttributeError(name)
        return self._caller.call(name, "getattr", self, name)

    def __setattr__(self, name: str, value: object) -> None:
        __tracebackhide__ = True
        self._caller.call(name, "setattr", self, name, value)

    def __getitem__(self, key: object) -> Any:
        __tracebackhide__ = True
        return self._caller.call(f"{self._name}[{key!r}]", "lambda a,b:a[b]", self, key)

    def __iter__(self) -> Iterator[Any]:
        __tracebackhide__ = True
        yield from self._caller.call(self._name, "list", self)

    def __len__(self) -> int:
        return int(self._caller.call(self._name, "len", self))

    def __bool__(self) -> bool:
        return bool(self._caller.call(self._name, "bool", self))

    def __eq__(self, other: object) -> bool:
        try:
            self._caller._serialise(other)
        except TypeError:
            return NotImplemented
        return bool(self._caller.call(self._name, "lambda a,b:a==b", self, other))

    def __repr__(self) -> str:
        return self._text


class RemoteModule(Remote):
    """A loaded program: its functions, classes, constants and variables, and those it imports."""

    def __init__(self, link: Link) -> None:
        name, path = link.program.name, link.program.entry.path
        super().__init__(
            _Caller(link), lambda: f"__import__({name!r})", name, "module", f"<{path}>"
        )

    def __getattr__(self, name: str) -> Any:
        __tracebackhide__ = True
        if name.startswith("__"):
            raise AttributeError(name)
        self._caller.link.reach(name)
        try:
            return super().__getattr__(name)
        except AttributeError:
            raise MissingName(self._missing_message(name)) from None

    def __setattr__(self, name: str, value: object) -> None:
        __tracebackhide__ = True
        self._caller.link.reach(name)
        super().__setattr__(name, value)

    def _missing_message(self, name: str) -> str:
        program = self._caller.link.program
        for node in ast.walk(program.entry.tree):
            if isinstance(node, ast.FunctionDef) and node.name == name and node.col_offset:
                return (
                    f"{program.entry.path} defines {name} inside another block, at line "
                    f"{node.lineno}, where a test cannot reach it. "
                    "Move it above that block, with no indent."
                )
        message = f"{program.entry.path} has nothing called {name!r}"
        if program.stops_at:
            message += f" above line {program.stops_at}, where it starts to play"
        near = get_close_matches(name, names_in([program.entry.tree]).bound.keys() - {name}, n=1)
        return f"{message}. Did you mean {near[0]}?" if near else f"{message}."


_MUTABLE = (list, dict, set, bytearray)


def _refill(old: Any, new: Any) -> None:
    old.clear()
    (old.update if isinstance(old, dict | set) else old.extend)(new)
