"""One tab's process: commands come in on stdin and changes go out on stdout, as JSON lines."""

import os
import queue
import signal
import sys
import threading
import time

from bitarcade.frontends.classroom.messages import Json, parse, to_line
from bitarcade.frontends.classroom.session import Session

_HEARTBEAT_SECONDS = 0.25


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to deal with.
    # Move the pipes aside, so that nothing else in this process can read or write them.
    commands_in, reports_out = os.dup(0), open(os.dup(1), "wb")  # noqa: SIM115
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(sys.stderr.fileno(), 1)
    commands: queue.SimpleQueue[Json] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(commands_in, commands), daemon=True).start()

    session = Session()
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


def _listen(descriptor: int, commands: "queue.SimpleQueue[Json]") -> None:
    with open(descriptor, "rb") as pipe:
        for line in pipe:
            commands.put(parse(line))
    os._exit(0)  # The server has gone, and the program may be too busy to be asked to stop.
