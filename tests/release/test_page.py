"""The classroom page's /api routes and bookmarks. The socket's messages are private."""

import asyncio
import contextlib
import http.client
import json
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import aiohttp
import pytest
from playwright.sync_api import sync_playwright

from tests.release.desk import ECHO, PATIENCE_S, bitarcade, boot, eventually, running


@contextlib.contextmanager
def demo(*targets):
    """Gives only the host and port: a bookmark or a script holds nothing else of this run's."""
    with running("log", "demo", *targets, "--port", 0, "--no-open") as output:
        yield eventually(lambda: re.search(r"http://(127\.0\.0\.1:\d+)/", output()))[1]


def ask(host, route, order=None, status=200):
    with contextlib.closing(http.client.HTTPConnection(host, timeout=PATIENCE_S)) as link:
        if order is None:
            link.request("GET", route)
        else:
            link.request("POST", route, json.dumps(order), {"Origin": f"http://{host}"})
        reply = link.getresponse()
        body = reply.read()
    assert reply.status == status, body
    return body


async def open_socket(host):
    async with (
        aiohttp.ClientSession() as client,
        client.ws_connect(f"http://{host}/api/board", origin=f"http://{host}") as link,
    ):
        return not link.closed


def test_the_routes(plug):
    with demo(ECHO) as host:
        assert b"<title>" in ask(host, "/")
        listed = json.loads(ask(host, "/api/programs"))
        programs = {program["id"]: program for program in listed["programs"]}
        assert listed["first"] == "*" and {"*", "apple", "arcade", "lessons"} <= set(programs)
        assert {"name", "summary", "controls", "icon"} <= set(programs["apple"])
        assert (programs["apple"]["group"], programs["apple"]["kind"]) == ("arcade", "game")

        room = json.loads(ask(host, "/api/storage", {"programs": ["apple", "*"]}))
        assert (room["chunks"]["v1"], room["chunks"]["v2"]) == (224, 160)
        assert 0 < room["used"] < 160 and room["name"] and isinstance(room["warnings"], list)
        refusal = json.loads(ask(host, "/api/hex", {"programs": ["no_such_game"]}, status=400))
        assert refusal["error"]["what"] and "advice" in refusal["error"]
        Path("got.hex").write_bytes(ask(host, "/api/hex", {"programs": ["*"]}))
        assert boot("got.hex")[0].startswith("dice")

        assert "error" in json.loads(ask(host, "/api/attached", {}, status=400))
        drive = plug()
        found = json.loads(ask(host, "/api/attached", {}))
        assert len(found["boards"]) == 1 and Path(found["backups"]).name == "bitarcade-backups"
        order = {"programs": ["*"], "boards": found["boards"], "erase_unread": True}
        lines = ask(host, "/api/flash", order)
        steps = [json.loads(line) for line in lines.splitlines()]
        [last] = [step for step in steps if step.get("stage") == "flashed"]
        assert last["board"] == found["boards"][0] and last["message"] and len(drive.hexes) == 1

        with ThreadPoolExecutor() as pool:  # Playwright may have an event loop on this thread.
            assert pool.submit(asyncio.run, open_socket(host)).result()


def visit(chromium, address, text):
    """Open the page, wait until it shows this text, and give the address that it then keeps."""
    flags = ["--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        with contextlib.closing(browser):
            page = browser.new_page()
            page.goto(address)
            page.get_by_text(text).locator("visible=true").first.wait_for(timeout=120_000)
            return page.evaluate("decodeURIComponent(location.hash)")


@pytest.mark.slow
def test_bookmarks():
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if not chromium:
        required = os.environ.get("BITARCADE_REQUIRE_TOOLS")
        (pytest.fail if required else pytest.skip)("chromium is not installed")
    dice = re.search(r"dice \d+ v1", bitarcade("run", ECHO, "--on=v1", "--seed=7", "--for=1000"))[0]
    with demo(ECHO) as host, ThreadPoolExecutor() as pool:
        for bookmark, text in [
            ("program=pong_radio&on=v1,v2&view=board&seed=7", "pong_radio"),
            ("program=*&on=v1&view=serial&seed=7", dice),
        ]:
            kept = pool.submit(visit, chromium, f"http://{host}/#{bookmark}", text).result()
            assert set(bookmark.split("&")) <= set(kept[1:].split("&"))
