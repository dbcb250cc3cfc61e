"""Reading the manual's pages."""

import re
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
"""Not `bitarcade.paths.ROOT`, which is inside the package when a wheel is being tested."""
DOCS = CHECKOUT / "docs"

_BLOCK = re.compile(r"(?ms)^(`{3,})(\w*)\n(.*?)^\1$")


def blocks(page):
    """(language, text) for each fenced block, in order."""
    return [(language, text) for _, language, text in _BLOCK.findall(page.read_text("utf-8"))]


def examples(page, language):
    return [text for kind, text in blocks(page) if kind == language]


def prose(page):
    return _BLOCK.sub("", page.read_text("utf-8"))
