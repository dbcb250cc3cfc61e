"""The editor's routes, under /api/edit. The guard lets only a page with the secret reach them."""

import asyncio
import contextlib
import hashlib
import re
import tempfile
from pathlib import Path

from aiohttp import web

from bitarcade import disk
from bitarcade.errors import BitarcadeError
from bitarcade.frontends.classroom.editing import saving, verdicts
from bitarcade.frontends.classroom.editing.completion import complete
from bitarcade.frontends.classroom.editing.drafts import check_length, draft_from, is_users
from bitarcade.frontends.classroom.editing.opening import opened
from bitarcade.frontends.classroom.messages import Json, not_understood, parse
from bitarcade.frontends.classroom.web.picker import Picker
from bitarcade.models import MODELS
from bitarcade.program import catalog
from bitarcade.program.changes import Change, changes_of
from bitarcade.program.targets import Target, resolve

_LONGEST_LINE = 200


class EditRoutes:
    """A request names its program as {"program": id}, with a "draft" if that has edits."""

    def __init__(self, picker: Picker) -> None:
        self._picker = picker
        self._games = catalog.games()
        self._reading = asyncio.Lock()
        self._checking = asyncio.Semaphore(len(MODELS))
        self._checks: set[asyncio.Task[Json]] = set()
        self._hexes: tempfile.TemporaryDirectory[str] | None = None

    def all(self) -> list[web.RouteDef]:
        handlers = [self.read, self.check, self.changes, self.complete]
        handlers += [self.brought, self.save, self.open]
        return [web.post(f"/api/edit/{handler.__name__}", handler) for handler in handlers]

    async def read(self, request: web.Request) -> web.Response:
        program = resolve([self._program(parse(await request.read()))])[0]
        async with self._reading:
            found = await asyncio.to_thread(verdicts.by_reading, program)
        return web.json_response({"found": found})

    async def check(self, request: web.Request) -> web.Response:
        order = parse(await request.read())
        if order.get("board") not in MODELS:
            raise not_understood()
        program = self._program(order)
        async with self._checking:
            check = asyncio.create_task(verdicts.by_playing(program, order["board"]))
            self._checks.add(check)
            check.add_done_callback(self._checks.discard)
            return web.json_response(await check)

    async def changes(self, request: web.Request) -> web.Response:
        """A game's changes to try. A pupil's copy of the game is known by its ICON."""
        order = parse(await request.read())
        source = _source(order)
        icons = re.findall(r'(?m)^ICON = "(.*)"', source)
        games = [game for game in self._games if game.name == order.get("program")]
        games += [game for game in self._games if game.icon in icons]
        changes = changes_of(games[0].name).values() if games else ()
        return web.json_response({"changes": [_toggle(change, source) for change in changes]})

    async def complete(self, request: web.Request) -> web.Response:
        order = parse(await request.read())
        source, before = _source(order), _text(order, "before")[-_LONGEST_LINE:]
        return web.json_response({"offers": await asyncio.to_thread(complete, source, before)})

    async def brought(self, request: web.Request) -> web.Response:
        """The other files that saving under a new name would write."""
        program = resolve([self._program(parse(await request.read()))])[0]
        return web.json_response({"files": [file.name for file in saving.brought_along(program)]})

    async def save(self, request: web.Request) -> web.Response:
        """With "as", under that new name. Otherwise over files that are still as in "beganAs"."""
        order = parse(await request.read())
        program = self._program(order)
        if not isinstance(program, Target):
            raise not_understood()
        home = self._picker.home(order["program"])
        has_files = home is not None and is_users(home)
        if "as" in order:
            originals = draft_from(order["draft"]).originals
            if has_files:
                originals = {file.name: saving.on_disk(file) for file in program.unsaved}
            path, written = saving.save_as(program, _text(order, "as"), originals)
            saved = {"id": self._picker.add(path), "path": str(path.resolve()), "written": written}
            return web.json_response(saved)
        if not isinstance(order.get("beganAs"), dict):
            raise not_understood()
        if not has_files:
            raise BitarcadeError("this program has no file of yours.", "Save it as a new file.")
        changed = saving.save(program, order["beganAs"])
        path = Path(str(program)).resolve()
        written = [] if changed else [file.name for file in program.unsaved]
        return web.json_response({"changed": changed, "path": str(path), "written": written})

    async def open(self, request: web.Request) -> web.Response:
        name, data = request.query.get("name", ""), await request.read()
        return web.json_response(await asyncio.to_thread(opened, name, data, self._keep))

    def _keep(self, name: str, data: bytes) -> str:
        """List a copy of this hex until the server stops."""
        self._hexes = self._hexes or tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        path = Path(self._hexes.name, hashlib.sha256(data).hexdigest()[:8], name)
        disk.write_bytes(path, data)
        return self._picker.add(path)

    async def close(self, app: web.Application) -> None:
        for check in self._checks:
            check.cancel()
        await asyncio.gather(*self._checks, return_exceptions=True)
        if self._hexes:
            self._hexes.cleanup()

    def _program(self, order: Json) -> str | Target:
        return self._picker.program(order.setdefault("program"), order.get("draft"))


def _toggle(change: Change, source: str) -> Json:
    """`source` is what a click would give, or None if the lines that it needs were edited."""
    made, toggled = change.is_made_in(source), None
    with contextlib.suppress(ValueError):
        toggled = change.undo(source) if made else change.apply(source)
    return {"title": change.title, "words": change.words, "made": made, "source": toggled}


def _source(order: Json) -> str:
    source = _text(order, "source")
    check_length(source.encode(errors="replace"))
    return source


def _text(order: Json, key: str) -> str:
    if not isinstance(text := order.get(key), str):
        raise not_understood()
    return text
