"""The server's guards, and its care of the worker processes."""

import asyncio
import json
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from click.testing import CliRunner

from bitarcade.cli import cli
from bitarcade.frontends.classroom.web.tabs import TabLimits
from tests.frontends.classroom.helpers import COUNTER, PATIENCE_SECONDS, Server, Tab, ask, dot
from tests.outside import UNDER_WINE

LOAD = {"do": "load", "program": "*", "on": ["stubs"], "seed": 1}
POSTS = ["/api/storage", "/api/hex", "/api/attached", "/api/flash"]
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
}


@pytest.fixture(scope="module")
def server():
    server = Server()
    yield server
    server.stop()


def demo(*arguments):
    """On a thread of its own, because Playwright keeps an event loop running on this one."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(CliRunner().invoke, cli, ["demo", "--no-open", *arguments]).result()


def workers():
    found = []
    for child in psutil.Process().children():
        try:
            found += [child] * ("classroom.running.worker" in " ".join(child.cmdline()))
        except psutil.Error:
            continue
    return found


def test_the_page_comes_with_a_policy_that_allows_only_its_own_files(server):
    status, headers, body = ask(server, "/")
    assert (status, b"<title>" in body) == (200, True)
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.skipif(UNDER_WINE, reason="Wine does not list a process's sockets")
def test_it_listens_on_loopback_only(server):
    listening = [c.laddr for c in psutil.Process().net_connections() if c.status == "LISTEN"]
    assert [address.ip for address in listening if address.port == server.port] == ["127.0.0.1"]


@pytest.mark.parametrize("host", ["other.test:{}", "127.0.0.1.other.test:{}", "localhost", ""])
def test_a_foreign_host_is_refused(server, host):
    assert ask(server, "/", Host=host.format(server.port))[0] == 403


def test_localhost_is_not_foreign(server):
    assert ask(server, "/", Host=f"localhost:{server.port}")[0] == 200


@pytest.mark.parametrize("origin", ["http://other.test", "null", "http://127.0.0.1:1", None])
def test_another_site_can_neither_flash_nor_run_code(server, origin):
    headers = {"Origin": origin} if origin else {}
    assert {ask(server, path, "{}", **headers)[0] for path in POSTS} == {403}
    assert ask(server, "/api/board", **UPGRADE, **headers)[0] == 403


@pytest.mark.parametrize(
    "path", ["/../server.py", "/js/../../server.py", "/%2e%2e/server.py", "/js/"]
)
def test_nothing_outside_the_assets_is_served(server, path):
    assert ask(server, path)[0] == 404


@pytest.mark.parametrize(
    "body", ["", "[]", "{", "{}", '{"programs": "apple"}', '{"programs": [[]]}', "[" * 9999]
)
def test_a_bad_request_gets_a_reason(server, body):
    status, _, answer = ask(server, "/api/hex", body, Origin=server.origin)
    assert (status, bool(json.loads(answer)["error"]["advice"])) == (400, True)


def test_the_page_cannot_name_a_path(server, program):
    path = str(program("print('private')"))
    assert ask(server, "/api/hex", json.dumps({"programs": [path]}), Origin=server.origin)[0] == 400

    async def load():
        async with Tab(server) as tab:
            await tab.socket.send_json({**LOAD, "program": path, "target": path})
            return await tab.until("stopped")

    assert "no such program" in server.call(load())["what"]


def test_each_tab_has_its_own_board_and_frees_it_on_closing(serve, program):
    server = serve(program(COUNTER), TabLimits(tabs=2))

    async def play():
        async with Tab(server) as one, Tab(server) as two:
            for tab in (one, two):
                await tab.socket.send_json(LOAD)
                await tab.until("screens", [dot(0)])
            async with Tab(server) as three:
                assert "2 tabs" in (await three.until("refused"))["what"]
            await one.socket.send_json({"do": "input", "board": 0, "control": "A", "down": True})
            await one.until("screens", [dot(1)])
            await two.socket.send_json({"do": "step", "to": "tick"})
            while two.state["playing"] or two.state["stepping"]:
                two.state.update(await two.socket.receive_json())
            assert two.state["screens"] != [dot(1)]
            assert len(workers()) == 2
        while workers():
            await asyncio.sleep(0.02)

    server.call(play())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "limits", "why"),
    [
        pytest.param(
            "sum(range(10**14))",
            TabLimits(stuck_seconds=3),
            "hung",
            marks=pytest.mark.skipif(UNDER_WINE, reason="Wine has no other process's CPU time"),
        ),
        (
            "from microbit import *\nhoard = []\nwhile True:\n"
            "    hoard.append(list(range(9000)))\n    sleep(1)",
            TabLimits(megabytes=200),
            "too-much-memory",
        ),
    ],
    ids=["hangs", "eats memory"],
)
def test_a_runaway_program_is_stopped_and_the_server_carries_on(serve, program, code, limits, why):
    server = serve(program(code), limits)

    async def run():
        async with Tab(server) as tab:
            await tab.socket.send_json(LOAD)
            return await tab.until("stopped")

    assert server.call(run())["code"] == why
    assert (workers(), ask(server, "/")[0]) == ([], 200)


def test_a_busy_port_gets_a_clear_message(server):
    result = demo("--port", str(server.port))
    assert result.exit_code == 1
    assert f"port {server.port} is already in use" in result.stderr and "--port" in result.stderr


def test_a_missing_target_is_refused_before_serving():
    result = demo("aple", "--port", "0")
    assert (result.exit_code, "Did you mean apple?" in result.stderr) == (1, True)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl-C as a signal")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_demo_prints_its_url_runs_beside_a_pupils_json_py_and_stops_quietly(
    server, program, tmp_path, stop
):
    program("raise SystemExit('the laptop ran a board file')", "json.py")
    start = "import sys; del sys.path[0]; from bitarcade.cli import main; main()"
    command = [sys.executable, "-c", start, "demo", "game.py", "--port", "0", "--no-open"]
    program(COUNTER)
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:

        class Started:
            url = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
            origin = url.rstrip("/")

        async def play_until_ctrl_c():
            async with Tab(Started) as tab:
                await tab.socket.send_json(LOAD)
                await tab.until("screens", [dot(0)])
                children = psutil.Process(process.pid).children()
                process.send_signal(stop)
                async for _ in tab.socket:
                    pass
                return children

        try:
            (worker,) = server.call(play_until_ctrl_c())
            _, errors = process.communicate(timeout=PATIENCE_SECONDS)
        finally:
            process.kill()
    assert (process.returncode, errors, worker.is_running()) == (0, "", False)
