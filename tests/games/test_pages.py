"""Every game's page follows the template, and its changes can be made and taken back."""

import re

import pytest

from bitarcade.paths import GAME_PAGES
from bitarcade.program.changes import changes_of, parse_changes
from tests.games.arcade import GAMES
from tests.games.changes import source_of

every_game = pytest.mark.parametrize("game", [game.name for game in GAMES])


def page_with(diff):
    return f"## Changes to try\n\n### Faster\n\nWatch\nit go.\n\n```diff\n{diff}```\n"


@every_game
def test_the_page_follows_the_template_and_is_listed(game):
    page = (GAME_PAGES / f"{game}.md").read_text(encoding="utf-8")
    assert page.startswith(f"# {game}\n")
    assert f"](../img/{game}.gif)" in page
    assert f"](../../games/{game}.py)" in page
    assert re.findall(r"(?m)^## ([^:\n]+)", page) == ["How to play", "The idea", "Changes to try"]
    assert f"]({game}.md)" in (GAME_PAGES / "README.md").read_text(encoding="utf-8")


@every_game
def test_each_change_can_be_made_and_undone(game):
    source, changes = source_of(game), changes_of(game)
    assert changes
    for change in changes.values():
        compile(change.apply(source), change.title, "exec")
        assert change.undo(change.apply(source)) == source


def test_a_change_matches_whole_lines_and_leaves_the_rest_alone():
    change = parse_changes(page_with("-x = 1\n+x = 2\n@@\n go()\n\n+stop()\n"))["Faster"]
    assert change.words == "Watch it go."
    before = "x = 10\nx = 1\ngo()\n\nmine()"
    after = "x = 10\nx = 2\ngo()\n\nstop()\nmine()"
    assert change.apply(before) == after
    assert change.undo(after) == before


@pytest.mark.parametrize(("source", "times"), [("x = 3\n", 0), ("x = 1\nx = 1\n", 2)])
def test_a_change_is_refused_unless_it_has_one_place(source, times):
    with pytest.raises(ValueError, match=f"{times} times"):
        parse_changes(page_with("-x = 1\n+x = 2\n"))["Faster"].apply(source)


@pytest.mark.parametrize(
    ("page", "complaint"),
    [
        ("# apple\n", "has no"),
        (page_with("x = 1\n+x = 2\n"), "should start with"),
        (page_with("+x = 2\n"), "show where"),
        (page_with("-x = 1\n"), "show where"),
        (page_with(" x = 1\n"), "change something"),
        (page_with("-a\n+b\n").replace("### ", ""), "under a"),
        (page_with("-a\n+b\n") + "\n```diff\n-c\n+d\n```\n", "one diff"),
        (page_with("-a\n+b\n") + "\n### Faster\n\nAgain.\n\n```diff\n-c\n+d\n```\n", "two changes"),
    ],
)
def test_a_badly_written_change_is_not_skipped(page, complaint):
    with pytest.raises(ValueError, match=complaint):
        parse_changes(page)
