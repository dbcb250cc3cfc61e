from importlib.util import find_spec

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import outside
from tests.frontends.classroom.helpers import PATIENCE_SECONDS, Deck, Server


@pytest.fixture
def serve():
    servers = []
    yield lambda *args, **options: servers.append(Server(*args, **options)) or servers[-1]
    for server in servers:
        server.stop()


@pytest.fixture
def deck():
    decks = []
    yield lambda *args, **options: decks.append(Deck(*args, **options)) or decks[-1]
    for one in decks:
        one.playback.close()


@pytest.fixture
def program(tmp_path):
    """Saves the user's game.py."""

    def save(code, name="game.py"):
        path = tmp_path / name
        path.write_text(code, encoding="utf-8")
        return path

    return save


@pytest.fixture(scope="session")
def browser():
    if find_spec("bench") is None:
        outside.missing("the browser is set up by tools/bench, which is not in the wheel")
    from bench.classroom import CHROMIUM_FLAGS, CHROMIUM_NAMES

    path = outside.require(*CHROMIUM_NAMES)
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser, serve):
    """Opens the page. A script error, a breach of its policy or a request elsewhere fails."""
    contexts, faults = [], []

    def open_page(server, choices="", *, editing=False, **options):
        options = {"viewport": {"width": 1024, "height": 768}, **options}
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda asked: server.origin in asked.url or faults.append(asked.url))
        secret = f"?secret={server.secret}" * editing
        page.goto(f"{server.url}{secret}#seed=1&{choices}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
