"""A server on a thread, a Playback worked by hand, and the page as a user sees it."""

import asyncio
import http.client
import threading
from contextlib import AsyncExitStack

import aiohttp
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bitarcade.bundling import bundle_sources, bundle_targets
from bitarcade.frontends.classroom.inspecting.listing import Listing
from bitarcade.frontends.classroom.running.playback import Playback
from bitarcade.frontends.classroom.running.recording import Change
from bitarcade.frontends.classroom.running.run import Setup
from bitarcade.frontends.classroom.web.guard import SECRET
from bitarcade.frontends.classroom.web.server import make_app, serving

PATIENCE_SECONDS = 90

COUNTER = """\
from microbit import *
count = 0
while True:
    count += button_a.get_presses()
    display.clear()
    display.set_pixel(count % 5, 0, 9)
    sleep(20)
"""
DIMMER = """\
from microbit import *
while True:
    pin0.write_analog(pin1.read_analog())
    sleep(20)
"""


def dot(x, y=0, level=9):
    """A screen with one LED lit."""
    rows = ["00000"] * 5
    rows[y] = "0" * x + str(level) + "0" * (4 - x)
    return ":".join(rows)


class Server:
    """`bitarcade demo TARGET --on stubs`, which is quick. `on=None` leaves the option out."""

    def __init__(self, target=None, limits=None, port=0, on="stubs"):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._stack = AsyncExitStack()
        app = make_app(target and str(target), limits, target and on)
        self.url = self.call(self._stack.enter_async_context(serving(app, port)))
        self.secret = app[SECRET]
        self.origin = self.url.rstrip("/")
        self.port = int(self.origin.rpartition(":")[2])

    def call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(PATIENCE_SECONDS)

    def stop(self):
        if not self._loop.is_closed():
            self.call(self._stack.aclose())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()


class Tab:
    """The page's side of the WebSocket."""

    def __init__(self, server, secret=None):
        self.server, self.secret, self.state = server, secret, {}

    async def __aenter__(self):
        self.client = aiohttp.ClientSession()
        url = f"{self.server.url}api/board" + (f"?secret={self.secret}" if self.secret else "")
        self.socket = await self.client.ws_connect(url, origin=self.server.origin)
        return self

    async def __aexit__(self, *exception):
        await self.socket.close()
        await self.client.close()

    async def until(self, key, value=None):
        while not self.state.get(key) or value not in (None, self.state[key]):
            self.state.update(await self.socket.receive_json())
        return self.state[key]


def ask(server, path, body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_SECONDS)
    try:
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read()
    finally:
        connection.close()


class Deck:
    """A paused Playback. Each call returns once the boards have got there."""

    def __init__(self, program, on=("stubs",), seed=1):
        bundle = bundle_targets([program]) if isinstance(program, str) else bundle_sources(program)
        self.listing = Listing(bundle)
        self.playback = Playback(Setup(bundle, self.listing, on, seed))

    def __getitem__(self, key):
        return self.playback.state()[key]

    def settle(self):
        while self["stepping"] or self["catchingUp"] is not None:
            self.playback.work(1)

    def step(self, to="tick", times=1):
        for _ in range(times):
            self.playback.step(to)
            self.settle()

    def until(self, wanted, to="tick", most=400):
        for _ in range(most):
            if wanted():
                return
            self.step(to)
        raise AssertionError(f"not within {most} steps")

    def seek(self, ms):
        self.playback.seek(ms)
        self.settle()

    def tap(self, control, board=0):
        self.hold(control, board)
        self.hold(control, board, down=False)

    def hold(self, control, board=0, down=True):
        self.playback.act(Change(board, control, down))

    @property
    def screen(self):
        return self["screens"][0]

    @property
    def place(self):
        return self["where"]["path"].rpartition("/")[2], self["where"]["line"]

    @property
    def variables(self):
        scopes = reversed(self["where"]["scopes"])
        return {name: value for scope in scopes for name, value in scope["values"]}

    def sprite(self, name):
        return next(one for one in self["world"]["sprites"] if one["name"] == name)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_screen(page, screen, board=0):
    expect(page.locator(".leds").nth(board)).to_have_attribute("data-screen", screen)


def expect_state(page, words):
    expect(page.locator("#state")).to_have_text(words)


def check_with_axe(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
