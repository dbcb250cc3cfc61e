"""What the fixture raises: an exception on the board, a wrong screen, or a timeout."""

import builtins
from functools import cache

from bitarcade.board import ProgramError

# SystemExit and KeyboardInterrupt are left out, as they would end the whole test run.
_BUILT_IN = frozenset(
    """ArithmeticError AssertionError AttributeError EOFError ImportError IndentationError
    IndexError KeyError LookupError MemoryError NameError NotImplementedError OSError OverflowError
    RuntimeError StopIteration SyntaxError TypeError UnicodeError ValueError ZeroDivisionError
    """.split()
)


class BoardError(Exception):
    """Also of the built-in type that the board raised, so `pytest.raises(ValueError)` works."""

    error: ProgramError

    def __str__(self) -> str:
        return str(self.args[0])


class WrongScreen(AssertionError):
    """Raised by `board.expect`."""


class MissingName(AttributeError):
    """A loaded program has no such function or variable."""


class Timeout(AssertionError):
    """Its arguments are what happened, and then what would help the author of the test."""

    def __str__(self) -> str:
        return "\n".join(self.args)


def failure(error: ProgramError, context: str) -> BoardError:
    raised = _kind(error.type)(f"{error} {context}")
    raised.error = error
    return raised


@cache
def _kind(name: str) -> type[BoardError]:
    if name not in _BUILT_IN:
        return BoardError
    return type(name, (BoardError, getattr(builtins, name)), {"__module__": "builtins"})
