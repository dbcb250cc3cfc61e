"""Worlds whose edges join up. `size` is the number of cells across."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Number = TypeVar("Number", int, float)


def wrap(position: "Number", size: int = 5) -> "Number":
    """Step off one edge and come back on the other: wrap(5) is 0, wrap(-1) is 4."""
    return position % size


def wrap_offset(start: float, goal: float, size: int = 5) -> float:
    """The steps from start to goal the short way round: left is negative, a tie goes right."""
    steps = (goal - start) % size
    return steps - size if steps * 2 > size else steps


def wrap_distance(start: float, goal: float, size: int = 5) -> float:
    """How far it is the short way round: from 0 to 4 is 1."""
    return abs(wrap_offset(start, goal, size))


def wrap_direction(start: float, goal: float, size: int = 5) -> float:
    """Which way is shorter: -1 for left, 1 for right or a tie, 0 if already there."""
    return max(-1, min(wrap_offset(start, goal, size), 1))
