"""What the fixture raises: an exception on the board, a wrong screen, or a timeout."""

import builtins
from functools import cache

from bitarcade.board import ProgramError
from bitarcade.source import api


class BoardError(Exception):
    """Also of the built-in type that the board raised, so `pytest.raises(ValueError)` works."""

    error: ProgramError
    no_room_to_load = False
    """A V1 could not hold the program as written, so this says nothing of it as built."""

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
    built_in = name in (api.members("builtins", "v1") or ())
    # SystemExit and KeyboardInterrupt are left out, as they would end the whole test run.
    if not built_in or not name.endswith(("Error", "Iteration")):
        return BoardError
    return type(name, (BoardError, getattr(builtins, name)), {"__module__": "builtins"})
