"""One tab's process: commands come in on stdin and changes go out on stdout, as JSON lines."""

import os
import queue
import sys
import time
from functools import partial
from typing import IO

from bitarcade import workers
from bitarcade.frontends.classroom.messages import Json, parse, to_line
from bitarcade.frontends.classroom.running.session import Session
from bitarcade.frontends.classroom.web import stuck

_HEARTBEAT_SECONDS = 0.25


def main() -> None:
    commands, reports_out = workers.connect(_read_command)
    sys.breakpointhook = lambda *_, **__: None  # Nobody could answer pdb here.
    session = Session(partial(stuck.watchdog, commands.get()["alarmSeconds"]))
    sent: Json = {}
    sent_at = 0.0
    while True:
        try:
            session.obey(commands.get(timeout=session.idle_seconds))
            while True:
                session.obey(commands.get_nowait())
        except queue.Empty:
            session.work()
        state = session.state()
        news = {key: value for key, value in state.items() if sent.get(key, ...) != value}
        if news or time.monotonic() > sent_at + _HEARTBEAT_SECONDS:
            try:
                reports_out.write(to_line(news))
                reports_out.flush()
            except OSError:
                os._exit(0)
            sent, sent_at = state, time.monotonic()


def _read_command(pipe: IO[bytes]) -> Json:
    """Runs on its own thread, so it can dump the stack while the program blocks the main one."""
    command = parse(pipe.readline())
    if command.get("do") == "dump stack":
        stuck.dump_now()
    return command
