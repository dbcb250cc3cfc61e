"""The examples in docs/lib/: `pycon` blocks are doctests, `python` blocks whole programs."""

import doctest

import pytest

from tests.pages import DOCS, examples

PAGES = sorted((DOCS / "lib").glob("*.md"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_there_are_examples_and_they_give_what_the_page_says(page):
    text = "\n".join(examples(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted or examples(page, "python")
    assert not failed


@pytest.mark.boards("stubs", "v1")
@pytest.mark.parametrize(
    "program",
    [
        pytest.param(program, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, program in enumerate(examples(page, "python"), 1)
    ],
)
@pytest.mark.slow
def test_the_whole_programs_run_and_show_something(board, program):
    board.start({"main.py": program})
    board.device.hold("B")
    board.run(200)
    board.press("A")
    board.device.release("B")
    board.run(1000)
    assert board.frames or board.printed
