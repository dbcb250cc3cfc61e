"""The counts that a game keeps, such as its score and its fuel, found by their variables' names."""

from collections.abc import Sequence
from types import FrameType

from bitarcade.frontends.classroom.inspecting.variables import number

Tallies = dict[str, float]

# For each name: what it means when the count goes up, and when it goes down.
_MEANINGS = {
    **dict.fromkeys(("score", "points", "won", "goals"), ("point", None)),
    **dict.fromkeys(("lost", "let_in", "misses"), ("miss", None)),
    "lives": (None, "miss"),
    **dict.fromkeys(("level", "fuel", "health"), (None, None)),
}


def tallies_in(frames: Sequence[FrameType]) -> Tallies:
    """`frames` are the game's, innermost first."""
    scopes = [frame.f_locals for frame in frames] + [frame.f_globals for frame in frames]
    found: Tallies = {}
    for name in _MEANINGS:
        value = next((scope[name] for scope in scopes if name in scope), None)
        if (count := number(value)) is not None and not isinstance(value, bool):
            found[name] = round(count, 2)
    if "score" in found:
        found.pop("points", None)  # They are only on their way into the score.
    return found


def change(before: Tallies, now: Tallies) -> tuple[str, str] | None:
    """'point' or 'miss', and the count that says so."""
    for name, count in now.items():
        was = before.get(name, count)
        if count != was and (kind := _MEANINGS[name][count < was]):
            return kind, f"{name} = {count:g}"
    return None
