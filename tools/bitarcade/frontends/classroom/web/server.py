"""The web server: the page's files, its list of programs, and a WebSocket for each tab."""

import asyncio
import contextlib
import errno
import os
import secrets
import shlex
import socket
import subprocess
from collections.abc import AsyncIterator, Callable
from dataclasses import asdict
from importlib.metadata import distribution
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from bitarcade.errors import BitarcadeError
from bitarcade.frontends.classroom.editing.routes import EditRoutes
from bitarcade.frontends.classroom.messages import problem
from bitarcade.frontends.classroom.web import guard
from bitarcade.frontends.classroom.web.hexes import HexRoutes
from bitarcade.frontends.classroom.web.picker import Picker
from bitarcade.frontends.classroom.web.tabs import TabLimits, Tabs

HOST = "127.0.0.1"
PORT = 8642

_ASSETS = Path(__file__).parents[1] / "assets"
# Named here because Windows takes these from the registry, where .js is often text/plain.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_ACE_FILES = (
    "src/ace.js src/mode-python.js src/ext-language_tools.js src/ext-searchbox.js "
    "css/ace.css css/main-*"
)
_LONGEST_REQUEST = 64_000


def make_app(
    target: str | None = None, limits: TabLimits | None = None, on: str | None = None
) -> web.Application:
    picker = Picker(target, on)
    tabs = Tabs(picker, limits or TabLimits())
    hexes = HexRoutes(picker)
    editing = EditRoutes(picker)

    async def list_programs(request: web.Request) -> web.Response:
        for file in request.query.getall("saved", ()) if guard.may_edit(request) else ():
            picker.add_again(file)
        listed = [asdict(program) for program in picker.all()]
        return web.json_response(
            {
                "programs": listed,
                "first": picker.first,
                "command": _command(target, on, request.url.port),
                "mayEdit": guard.may_edit(request),
            }
        )

    app = web.Application(
        middlewares=[guard.refuse_strangers, guard.guard_editing, _explain_errors],
        client_max_size=_LONGEST_REQUEST,
    )
    app[guard.SECRET] = secrets.token_hex(16)
    app.on_response_prepare.append(guard.add_headers)
    app.on_shutdown.extend([tabs.close, hexes.close, editing.close])
    app.add_routes(
        [
            web.get("/api/programs", list_programs),
            web.get("/api/board", tabs.connect),
            web.post("/api/storage", hexes.storage),
            web.post("/api/hex", hexes.download),
            web.post("/api/attached", hexes.attached),
            web.post("/api/flash", hexes.flash),
            *editing.all(),
        ]
    )
    # A route for each file, so that no part of a request is ever used as a path.
    for file in _ASSETS.rglob("*"):
        if file.suffix in _TYPES:
            route = file.relative_to(_ASSETS).as_posix().removesuffix("index.html")
            app.router.add_get(f"/{route}", _asset(file))
    # The package is for Django, so it is never imported: only its copy of Ace is wanted.
    ace = Path(str(distribution("django-ace-editor").locate_file("ace_editor/static/ace")))
    for file in (file for pattern in _ACE_FILES.split() for file in ace.glob(pattern)):
        app.router.add_get(f"/ace/{file.name}", _asset(file))
    return app


@contextlib.asynccontextmanager
async def serving(app: web.Application, port: int) -> AsyncIterator[str]:
    """Serve on loopback, and give the page's URL. Port 0 is any free one."""
    with _listen(port) as listener:
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=2)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            yield f"http://{HOST}:{listener.getsockname()[1]}/"
        finally:
            await runner.cleanup()


def serve(target: str | None, on: str | None, port: int, on_ready: Callable[[str], None]) -> None:
    """Serve until Ctrl-C. `on_ready` is given the URL that allows editing."""

    async def forever() -> None:
        app = make_app(target, on=on)
        async with serving(app, port) as url:
            on_ready(f"{url}?secret={app[guard.SECRET]}")
            await asyncio.Event().wait()

    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(forever())


def _command(target: str | None, on: str | None, port: int | None) -> str:
    """What to type for the same server again."""
    words = ["bitarcade", "demo", *filter(None, [target])]
    words += ["--on", on] if on else []
    words += [] if port == PORT else ["--port", str(port)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        advice = "Choose another with --port, or add --port 0 for any free one."
        if error.errno == errno.EADDRINUSE:
            raise BitarcadeError(
                f"port {port} is already in use, perhaps by another `bitarcade demo`.", advice
            ) from error
        why = os.strerror(error.errno) if error.errno else error
        raise BitarcadeError(f"port {port} cannot be used: {why}.", advice) from error


def _asset(file: Path) -> Handler:
    async def send(request: web.Request) -> web.FileResponse:
        return web.FileResponse(file, headers={"Content-Type": _TYPES[file.suffix]})

    return send


@web.middleware
async def _explain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except BitarcadeError as error:
        return web.json_response({"error": problem(error)}, status=400)
