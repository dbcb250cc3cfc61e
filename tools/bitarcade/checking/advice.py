"""Turns a crash into a cause and a way out."""

from bitarcade.board import Board, ProgramError
from bitarcade.errors import BitarcadeError


def explain(error: ProgramError, board: Board) -> BitarcadeError:
    return BitarcadeError(f"{error.type}: {error.message}", file=error.file, line=error.line)
