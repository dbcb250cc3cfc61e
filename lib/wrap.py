"""Worlds whose edges join up. `size` is the number of cells across."""


def wrap(position: int, size: int = 5) -> int:
    """Step off one edge and come back on the other: wrap(5) is 0, wrap(-1) is 4."""
    return position % size


def wrap_offset(start: int, goal: int, size: int = 5) -> int:
    """The steps from start to goal the short way round: left is negative, a tie goes right."""
    steps = (goal - start) % size
    return steps - size if steps * 2 > size else steps


def wrap_distance(start: int, goal: int, size: int = 5) -> int:
    """How far it is the short way round: from 0 to 4 is 1."""
    return abs(wrap_offset(start, goal, size))


def wrap_direction(start: int, goal: int, size: int = 5) -> int:
    """Which way is shorter: -1 for left, 1 for right or a tie, 0 if already there."""
    return max(-1, min(wrap_offset(start, goal, size), 1))
