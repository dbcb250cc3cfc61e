"""The manual is held to the product."""

import re

import pytest

from bitarcade import limits
from bitarcade.cli import COMMANDS, cli
from bitarcade.paths import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@each_page
def test_links_and_pictures_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@each_page
def test_every_option_shown_with_a_command_exists(page):
    for verb, rest in re.findall(
        rf"bitarcade ({'|'.join(COMMANDS)})\b([^`#\n]*)", page.read_text("utf-8")
    ):
        known = {name for option in cli.get_command(None, verb).params for name in option.opts}
        assert set(re.findall(r"(?<= )--?[a-z][\w-]*", rest)) <= {*known, "--help"}


def test_the_examples_of_testing_run(board):
    names = {}
    for code in re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/testing.md").read_text("utf-8"), re.S
    ):
        exec(code, names)
    names["test_the_bowl_wraps_round_the_edge"](board)
    assert names["one"].error is None


def test_the_stated_limits_are_the_real_ones():
    table = (ROOT / "docs/own-game.md").read_text("utf-8").partition("## Limits")[2]
    for name in ("SOURCE_BYTES", "FILES", "NESTING", "HEX_BYTES", "PROGRAMS"):
        assert f"| {getattr(limits, name):,} " in table
