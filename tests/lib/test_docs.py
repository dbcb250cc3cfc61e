"""The examples in docs/lib*.md: `pycon` blocks are doctests, `python` blocks whole programs."""

import doctest
import re
from pathlib import Path

import pytest

PAGES = sorted((Path(__file__).parents[2] / "docs").glob("lib*.md"))


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_give_what_the_page_says(page):
    text = "\n".join(block for block in blocks(page, r"\w*") if block.startswith(">>>"))
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted
    assert not failed


@pytest.mark.boards("stubs", "v1")
@pytest.mark.parametrize(
    "program",
    [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, block in enumerate(blocks(page, "python"), 1)
        if not block.startswith(">>>")
    ],
)
def test_the_whole_programs_run_and_show_something(board, program):
    board.start({"main.py": program})
    board.press("B")
    board.touch(1)
    board.run(1000)
    assert board.frames or board.printed
