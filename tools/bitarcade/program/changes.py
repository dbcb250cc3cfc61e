"""Reads a game's "Changes to try". docs/internals/writing-pages.md describes the format."""

import re
from dataclasses import dataclass

from bitarcade.paths import GAME_PAGES

_SECTION = re.compile(r"(?ms)^## Changes to try\n(.*?)(?=^## |\Z)")
_CHANGE = re.compile(r"(?s)([^\n]+)\n\n(.+?)\n\n```diff\n(.*?)```\s*")


@dataclass(frozen=True)
class Hunk:
    before: tuple[str, ...]
    after: tuple[str, ...]


@dataclass(frozen=True)
class Change:
    title: str
    words: str
    hunks: tuple[Hunk, ...]

    def apply(self, source: str) -> str:
        for hunk in self.hunks:
            source = _replace(source, hunk.before, hunk.after)
        return source

    def undo(self, source: str) -> str:
        for hunk in reversed(self.hunks):
            source = _replace(source, hunk.after, hunk.before)
        return source

    def is_made_in(self, source: str) -> bool:
        """The old lines may still be there after a change that only adds, and the reverse."""
        return all(
            bool(_places(source, hunk.after))
            and (len(hunk.after) > len(hunk.before) or not _places(source, hunk.before))
            for hunk in self.hunks
        )


def _places(source: str, wanted: tuple[str, ...]) -> list[int]:
    lines = tuple(source.split("\n"))
    return [at for at in range(len(lines)) if lines[at : at + len(wanted)] == wanted]


def _replace(source: str, old: tuple[str, ...], new: tuple[str, ...]) -> str:
    lines, places = source.split("\n"), _places(source, old)
    if len(places) != 1:
        raise ValueError(f"{old} should be in the source once, but is there {len(places)} times.")
    return "\n".join((*lines[: places[0]], *new, *lines[places[0] + len(old) :]))


def parse_diff(diff: str) -> tuple[Hunk, ...]:
    hunks = []
    for text in re.split(r"(?m)^@@\n", diff):
        lines = [line or " " for line in text.splitlines()]  # Editors trim a blank line's mark.
        for line in lines:
            if line[0] not in " +-":
                raise ValueError(f"{line!r} should start with -, + or a space.")
        before = tuple(line[1:] for line in lines if line[0] != "+")
        after = tuple(line[1:] for line in lines if line[0] != "-")
        if not before or not after or before == after:
            raise ValueError(f"{text!r} should change something, and show where.")
        hunks.append(Hunk(before, after))
    return tuple(hunks)


def parse_changes(page: str) -> dict[str, Change]:
    """A page's changes by title, in the page's order."""
    section = _SECTION.search(page)
    if not section:
        raise ValueError("the page has no '## Changes to try'.")
    opening, *parts = re.split(r"(?m)^### ", section[1])
    if "```" in opening:
        raise ValueError("a diff should come under a '### ' title.")
    changes = {}
    for part in parts:
        found = _CHANGE.fullmatch(part)
        if not found or part.count("```") != 2:
            raise ValueError(f"{part.splitlines()[0]!r} should have some words, then one diff.")
        title, words, diff = found.groups()
        if title in changes:
            raise ValueError(f"two changes are called {title!r}.")
        changes[title] = Change(title, " ".join(words.split()), parse_diff(diff))
    return changes


def changes_of(game: str) -> dict[str, Change]:
    return parse_changes((GAME_PAGES / f"{game}.md").read_text(encoding="utf-8"))
