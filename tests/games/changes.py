"""A game's source, as shipped or with one of its page's "Changes to try" made."""

from bitarcade.bundling.changes import changes_of
from bitarcade.paths import GAMES


def source_of(game: str) -> str:
    return (GAMES / f"{game}.py").read_text(encoding="utf-8")


def changed(game: str, title: str) -> dict[str, str]:
    """A pupil's copy of the game with this change made, for `board.start`."""
    return {"main.py": changes_of(game)[title].apply(source_of(game))}
