"""The manual is held to the product."""

import re

import pytest

from bitarcade import limits
from bitarcade.cli import COMMANDS, cli
from tests.commands import bitarcade
from tests.pages import CHECKOUT, DOCS, examples, prose

PAGES = [CHECKOUT / "README.md", *sorted(DOCS.rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(CHECKOUT)))


def links(page):
    """(file, anchor) for each link and picture."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@each_page
def test_links_and_pictures_lead_somewhere(page):
    for file, anchor in links(page):
        assert file.exists()
        assert not anchor or anchor in anchors(file)


def test_every_page_is_listed():
    listed = {file for page in PAGES if page.name == "README.md" for file, _ in links(page)}
    assert set(PAGES[1:]) - listed == set()


@each_page
def test_every_option_shown_with_a_command_exists(page):
    for verb, rest in re.findall(
        rf"bitarcade ({'|'.join(COMMANDS)})\b([^`#\n]*)", page.read_text("utf-8")
    ):
        known = {name for option in cli.get_command(None, verb).params for name in option.opts}
        assert set(re.findall(r"(?<= )--?[a-z][\w-]*", rest)) <= {*known, "--help"}


@each_page
def test_every_make_target_and_path_that_is_named_exists(page):
    targets = re.findall(r"(?m)^([\w-]+):", (CHECKOUT / "Makefile").read_text("utf-8"))
    code = "\n".join([*re.findall(r"`([^`]+)`", prose(page)), *examples(page, "sh")])
    assert set(re.findall(r"(?m)^make ([\w-]+)", code)) <= set(targets)
    paths = re.findall(r"(?m)^(?:lib|games|firmware|sim_stubs|tools|tests|docs)/[\w./*]*$", code)
    missing = [path for path in paths if not any(CHECKOUT.glob(path.rstrip("/")))]
    assert [path for path in missing if "NAME" not in path] == []


@pytest.mark.slow
def test_the_examples_of_testing_pass(pytester):
    bitarcade("new", "dodge")
    code = "\n".join(examples(DOCS / "testing.md", "python"))
    (pytester.path / "dodge/test_dodge.py").write_text(code, "utf-8")
    pytester.runpytest_subprocess("dodge").assert_outcomes(passed=code.count("def test_"))


@pytest.mark.boards("stubs", "v1", "v2")
def test_the_readmes_game_is_won_by_dodging_and_lost_by_standing_still(board):
    [game] = examples(CHECKOUT / "README.md", "python")
    board.start({"main.py": game}, seed=1)
    assert board.screen == "00400:00000:00000:00000:00900"
    board.press("B")
    board.run_until(lambda: board.screen.row(4) == "00490")
    board.run_until(lambda: board.printed.endswith("\n"), within_ms=120_000)
    assert int(board.printed.removeprefix("game over: ")) >= 1


def test_the_examples_of_scripting_run(capsys):
    names = {}
    for code in examples(DOCS / "scripting.md", "python"):
        if "microbit_sim" not in code:  # tests/sim_stubs/test_alone.py runs that one.
            exec(code, names)
    assert names["one"].error is None
    assert "['main.py']" in capsys.readouterr().out


def test_the_stated_limits_are_the_real_ones():
    table = (DOCS / "commands.md").read_text("utf-8").partition("## Limits")[2]
    zips = ("DOWNLOAD_ENTRIES", "PUPIL_ENTRIES", "PUPIL_BYTES", "ZIP_NESTING")
    assert f"| {limits.PROJECT_BYTES:,} " in table
    for name in ("SOURCE_BYTES", "FILES", "NESTING", "HEX_BYTES", "HAND_INS", *zips):
        assert f"| {getattr(limits, name):,} " in table
