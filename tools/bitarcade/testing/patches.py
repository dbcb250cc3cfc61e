"""What becomes of a test's `mock.patch("random.randint")`, or any patch of CPython's own modules.

Imported board code sees it, as ordinary Python would. A program on a Board cannot.
"""

import random
from collections.abc import Callable
from typing import Any

ORIGINALS = {
    name: dict(vars(__import__(name))) for name in "builtins gc math os random time".split()
}
_BOARD_RANDOM = "choice getrandbits randint random randrange seed uniform".split()
_RANDOM_PATCHED = """random.{} is patched, but a program on `board` has the board's own random.
To fix its numbers, give board.start or board.load a seed. Or import the function, and call that."""


def with_patches(module: str, lookup: Callable[[str], Any]) -> Callable[[str], Any]:
    """`lookup`, except for names that are patched in CPython's `module` after this file loads."""
    live, original = vars(__import__(module)), ORIGINALS[module]

    def find(name: str) -> Any:
        patched = name in live and live[name] is not original.get(name) and name[:1] != "_"
        return live[name] if patched else lookup(name)

    return find


def refuse_patched_random() -> None:
    """A test that relies on the patch would pass or fail by chance."""
    __tracebackhide__ = True
    for name in _BOARD_RANDOM:
        if not isinstance(getattr(getattr(random, name), "__self__", None), random.Random):
            raise AssertionError(_RANDOM_PATCHED.format(name))
