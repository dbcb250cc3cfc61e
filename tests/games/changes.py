"""A game's source, as shipped or with one of its page's "Changes to try" made."""

from bitarcade.paths import GAMES
from bitarcade.program.changes import changes_of


def source_of(game: str) -> str:
    return (GAMES / f"{game}.py").read_text(encoding="utf-8")


def changed(game: str, title: str) -> dict[str, str]:
    """A pupil's copy of the game with this change made, for `board.start`."""
    return {"main.py": changes_of(game)[title].apply(source_of(game))}
