"""Gives each tab a worker process, relays its messages, and ends it when it must."""

import asyncio
import contextlib
import sys
import tempfile
from asyncio.subprocess import PIPE, Process
from dataclasses import dataclass
from typing import IO

import psutil
from aiohttp import WSCloseCode, WSMsgType, web

from bitarcade import limits, workers
from bitarcade.errors import BitarcadeError
from bitarcade.frontends.classroom.messages import Json, parse, problem, to_line
from bitarcade.frontends.classroom.web import guard, stuck
from bitarcade.frontends.classroom.web.picker import Picker

_LONGEST_COMMAND = 4096
_LONGEST_REPORT = 64_000_000
_LOOK_SECONDS = 0.1
_ANSWER_SECONDS = 0.2
_START_AGAIN = "Change the program, or choose another."


@dataclass(frozen=True)
class TabLimits:
    tabs: int = 8
    stuck_seconds: float = 10
    """Of processor time with no word from the worker, so a busy laptop does not count."""
    megabytes: int = 600


class Tabs:
    """Every open tab."""

    def __init__(self, picker: Picker, limits: TabLimits) -> None:
        self._picker = picker
        self._limits = limits
        self._open: set[web.WebSocketResponse] = set()

    async def connect(self, request: web.Request) -> web.WebSocketResponse:
        may_edit = guard.may_edit(request)
        longest = limits.HEX_BYTES if may_edit else _LONGEST_COMMAND
        page = web.WebSocketResponse(max_msg_size=longest, compress=False, timeout=1)
        await page.prepare(request)
        if len(self._open) >= self._limits.tabs:
            full = BitarcadeError(
                f"{self._limits.tabs} tabs of this page are open, and that is the limit.",
                "Close one, and this tab will start by itself.",
            )
            await page.send_json({"refused": problem(full)})
        else:
            self._open.add(page)
            try:
                with tempfile.TemporaryFile() as stderr:
                    await _Tab(page, self._picker, self._limits, may_edit).run(stderr)
            finally:
                self._open.remove(page)
        await page.close()
        return page

    async def close(self, app: web.Application) -> None:
        await asyncio.gather(*(page.close(code=WSCloseCode.GOING_AWAY) for page in self._open))


class _Tab:
    _worker: Process

    def __init__(
        self, page: web.WebSocketResponse, picker: Picker, limits: TabLimits, may_edit: bool
    ) -> None:
        self._page = page
        self._may_edit = may_edit
        self._picker = picker
        self._limits = limits
        self._heard = False
        self._state: Json = {}

    async def run(self, stderr: IO[bytes]) -> None:
        command = workers.command("bitarcade.frontends.classroom.running.worker", "main")
        self._worker = await asyncio.create_subprocess_exec(
            *command,
            env=workers.environment(),
            stdin=PIPE,
            stdout=PIPE,
            stderr=stderr,
            limit=_LONGEST_REPORT,
        )
        self._send({"alarmSeconds": self._limits.stuck_seconds / 2})
        jobs = [asyncio.create_task(job()) for job in (self._commands, self._reports, self._watch)]
        try:
            done, _ = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for job in jobs:
                job.cancel()
            if self._worker.returncode is None:
                # asyncio's own kill can reap the process, behind the back of its watcher.
                with contextlib.suppress(psutil.Error):
                    psutil.Process(self._worker.pid).kill()
            await asyncio.gather(*jobs, return_exceptions=True)
            await self._worker.communicate(b"")
        stderr.seek(0)
        said = stderr.read().decode(errors="replace")
        if "Traceback" in said or "Fatal" in said:  # A bug of ours.
            sys.stderr.write(said)
        with contextlib.suppress(ConnectionError):
            try:
                done.pop().result()
            except BitarcadeError as error:
                if error.code in ("too-much-memory", "hung"):
                    error.file, error.line = self._place(said)
                await self._page.send_json({"stopped": problem(error)})

    def _place(self, stderr: str) -> tuple[str | None, int | None]:
        """Where the program was caught or, if it was asleep just then, where it was last seen."""
        program, where = (self._state.get(key) or {} for key in ("program", "where"))
        caught = stuck.place_in(stderr, program.get("files", ()))
        return caught or (where.get("path"), where.get("line"))

    def _send(self, command: Json) -> None:
        assert self._worker.stdin
        self._worker.stdin.write(to_line(command))

    async def _commands(self) -> None:
        assert self._worker.stdin
        async for message in self._page:
            if message.type != WSMsgType.TEXT:
                return
            command = parse(message.data)
            if command.get("do") == "load":
                command["target"] = self._target(command)
                typed_edits = command.get("draft") is not None and command.get("typed") is True
                command["default"] = self._picker.back_end(command.get("program"), typed_edits)
            with contextlib.suppress(ConnectionError):  # `_reports` tells of a dead worker.
                self._send(command)
                await self._worker.stdin.drain()

    def _target(self, load: Json) -> str | None:
        if load.get("draft") is None:
            return self._picker.target(load.get("program"))
        if not self._may_edit:
            raise guard.no_secret()
        return self._picker.home(load.get("program"))

    async def _reports(self) -> None:
        assert self._worker.stdout
        while (line := await self._worker.stdout.readline()).endswith(b"\n"):
            self._heard = True
            if news := parse(line):
                self._state |= news
                await self._page.send_str(line.decode())
        raise BitarcadeError("the program brought its board down.", _START_AGAIN)

    async def _watch(self) -> None:
        heard_at = 0.0
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            try:
                process = psutil.Process(self._worker.pid)
                seconds, size = sum(process.cpu_times()[:2]), process.memory_info().rss
            except psutil.Error:
                continue
            if self._heard:
                self._heard, heard_at = False, seconds
            if size > self._limits.megabytes * 2**20:
                self._send({"do": "dump stack"})
                await asyncio.sleep(_ANSWER_SECONDS)
                raise BitarcadeError(
                    f"the program was stopped for using over {self._limits.megabytes} MB of "
                    "memory. A micro:bit has less than a tenth of one.",
                    f"Look for a list or a text that keeps growing. {_START_AGAIN}",
                    code="too-much-memory",
                )
            if heard_at and seconds - heard_at > self._limits.stuck_seconds:
                raise BitarcadeError(
                    "the program was stopped, because one line of it never finished.",
                    f"Look for a huge number or range. {_START_AGAIN}",
                    code="hung",
                )
