"""Screens as tests write them, and as failures show them."""

import re

from bitarcade.board import Screen


def as_screen(picture: str) -> Screen | None:
    """Five rows of digits, or dots for dark, parted by colons or white space."""
    cells = re.sub(r"[\s:]", "", picture).replace(".", "0")
    if not re.fullmatch(r"[0-9]{25}", cells):
        return None
    return Screen(":".join(cells[start : start + 5] for start in range(0, 25, 5)))


def drawn(screen: Screen) -> list[str]:
    return [" ".join(screen.row(y).replace("0", ".")) for y in range(5)]


def side_by_side(left: Screen, right: Screen, titles: tuple[str, str]) -> list[str]:
    lines = [f"{titles[0]:14}{titles[1]}"]
    for rows in zip(drawn(left), drawn(right), strict=True):
        lines.append(f"{rows[0]:14}{rows[1]}" + ("   <- differs" if rows[0] != rows[1] else ""))
    return lines
