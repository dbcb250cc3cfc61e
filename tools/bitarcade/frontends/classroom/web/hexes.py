"""The routes behind 'Put on a board': the storage and the verdict, the hex, and flashing."""

import asyncio
import contextlib
import threading
from pathlib import Path

from aiohttp import web

from bitarcade import flashing
from bitarcade.bundling import Bundle, bundle_targets
from bitarcade.bundling.editor import bundle_for_editor
from bitarcade.checking.findings import Verdict
from bitarcade.checking.starting import caution, hex_notes, hex_warnings, judge_hex
from bitarcade.errors import BitarcadeError
from bitarcade.flashing.discovery import no_board
from bitarcade.frontends.classroom.messages import Json, not_understood, parse, problem, to_line
from bitarcade.frontends.classroom.web import guard
from bitarcade.frontends.classroom.web.picker import Picker
from bitarcade.hexes import storage
from bitarcade.hexes.hexfile import read_hex
from bitarcade.hexes.hexwriter import universal_hex
from bitarcade.models import FACTS
from bitarcade.program.targets import is_hex, split_ending


class HexRoutes:
    """Each request names its programs as {"programs": [id, ...]}, and any "drafts" by id.

    With "editor": true, the hex is one to hand out for the Python Editor.
    """

    def __init__(self, picker: Picker) -> None:
        self._picker = picker
        self._flashing = asyncio.Lock()
        self._stop = threading.Event()

    async def storage(self, request: web.Request) -> web.Response:
        try:
            program = await self._build(request)
        except storage.TooLarge as error:
            report: Json = {"used": error.chunks, "error": problem(error)}
        else:
            verdicts = await asyncio.to_thread(judge_hex, program)
            warnings = list(map(str, hex_warnings(verdicts)))
            said = {"warnings": warnings, "notes": hex_notes(program, verdicts)}
            if isinstance(program, Path):
                return web.json_response({"name": split_ending(program.name)[0], **said})
            used = storage.chunks_used(program.stored())
            menu = [entry.name for entry in program.program.menu]
            report = {"name": program.name, "used": used, "menu": menu, **said}
        return web.json_response(
            {**report, "chunks": {m: facts.storage_chunks for m, facts in FACTS.items()}}
        )

    async def download(self, request: web.Request) -> web.Response:
        program = await self._build(request)
        if isinstance(program, Path):
            return web.Response(body=await asyncio.to_thread(read_hex, program))
        data = await asyncio.to_thread(universal_hex, program.stored(), program.originals)
        return web.Response(body=data)

    async def attached(self, request: web.Request) -> web.Response:
        boards = await asyncio.to_thread(flashing.find_boards)
        if not boards:
            raise no_board("no micro:bit is plugged in").as_error()
        backups = str(flashing.BACKUPS.resolve())
        return web.json_response({"boards": [str(board) for board in boards], "backups": backups})

    async def flash(self, request: web.Request) -> web.StreamResponse:
        """Flash only the boards that the user saw and agreed to, with a JSON line for each step."""
        order = parse(await request.read())
        if self._flashing.locked():
            raise BitarcadeError("boards are being flashed already.", "Wait for that to finish.")
        async with self._flashing:
            program = await self._build(request)
            verdicts = await asyncio.to_thread(judge_hex, program)
            agreed = order.get("boards")
            found = {str(board): board for board in await asyncio.to_thread(flashing.find_boards)}
            if not _is_list_of_text(agreed) or not set(order["boards"]) <= set(found):
                raise BitarcadeError(
                    "the boards have changed since they were listed, so none was erased.",
                    "Press Flash again.",
                )
            boards = [board for name, board in found.items() if name in order["boards"]]
            erase_unread = order.get("erase_unread") is True
            return await self._flash(request, program, boards, verdicts, erase_unread)

    async def close(self, app: web.Application) -> None:
        """Erase no more boards, and see the copies that have begun through."""
        self._stop.set()
        async with self._flashing:
            pass

    async def _flash(
        self,
        request: web.Request,
        program: Bundle | Path,
        boards: list[flashing.Attached],
        verdicts: list[Verdict],
        erase_unread: bool,
    ) -> web.StreamResponse:
        loop = asyncio.get_running_loop()
        steps: asyncio.Queue[Json | None] = asyncio.Queue()

        def tell(progress: flashing.Progress) -> None:
            step = {**progress._asdict(), "board": str(progress.board)}
            loop.call_soon_threadsafe(steps.put_nowait, step)

        def work() -> None:
            for board in boards:
                if words := caution(verdicts, board.model):
                    tell(flashing.Progress(board, "note", f"{words}."))
            # The page asks about unread boards only after their ports have had their wait.
            timing = flashing.Timing(port=0) if erase_unread else flashing.Timing()
            for result in flashing.flash(
                program,
                boards,
                erase_unread=erase_unread,
                on_progress=tell,
                timing=timing,
                stop=self._stop,
            ):
                if result.unread:
                    tell(flashing.Progress(result.board, "unread", result.reason))
                elif result.advice:
                    tell(flashing.Progress(result.board, "note", result.advice))

        job = asyncio.create_task(asyncio.to_thread(work))
        job.add_done_callback(lambda _: steps.put_nowait(None))
        response = web.StreamResponse()
        while step := await steps.get():
            with contextlib.suppress(ConnectionError):  # A closed tab must not stop a copy.
                await response.prepare(request)
                await response.write(to_line(step))
        await job
        return response

    async def _build(self, request: web.Request) -> Bundle | Path:
        order = parse(await request.read())
        drafts = order.get("drafts") or {}
        if drafts and not guard.may_edit(request):
            raise guard.no_secret()
        if not isinstance(drafts, dict):
            raise not_understood()
        if not _is_list_of_text(order.get("programs")):
            raise BitarcadeError("no game is ticked.", "Tick at least one.")
        names = dict.fromkeys(order["programs"])
        targets = [self._picker.program(name, drafts.get(name)) for name in names]
        if order.get("editor") is True:
            return await asyncio.to_thread(bundle_for_editor, targets)
        if len(targets) == 1 and isinstance(targets[0], str) and is_hex(targets[0]):
            return Path(targets[0])
        return await asyncio.to_thread(bundle_targets, targets)


def _is_list_of_text(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(one, str) for one in value)
