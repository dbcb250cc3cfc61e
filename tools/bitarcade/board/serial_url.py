"""A board's serial port on loopback, for pyserial and the tools that are built on it."""

import select
import socket
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

from bitarcade.board.base import Board
from bitarcade.errors import BitarcadeError

HOST = "127.0.0.1"
STEP_MS = 4
_BYTES_PER_STEP = 46  # What 115200 baud carries. The rest waits in the socket.
_MOST_BEHIND_S = 0.1  # After a longer stall the board carries on from there, without racing.
_MOST_UNSENT = 1 << 20


class SerialServer:
    """Runs a board a step at a time, with its serial port joined to one TCP client.

    A new client replaces the last. As with a real port, what is printed with none is lost.
    """

    def __init__(self, board: Board, port: int = 0, *, paced: bool = True) -> None:
        try:
            self._listener = socket.create_server((HOST, port))
        except (OSError, OverflowError) as error:
            raise BitarcadeError(
                f"cannot listen on port {port}: {error}", "Choose another port."
            ) from error
        self._listener.setblocking(False)
        self.url = f"socket://{HOST}:{self._listener.getsockname()[1]}"
        self._board = board
        self._paced = paced
        self._due = time.monotonic()
        self._client: socket.socket | None = None
        self._unsent = bytearray()
        self._other_listener = board.on_serial
        board.on_serial = self._printed

    def step(self) -> None:
        """Pass on what has been typed, run for STEP_MS, and pass on what was printed."""
        self._receive()
        self._board.run(STEP_MS)
        self._send()
        now = time.monotonic()
        self._due = max(self._due + STEP_MS / 1000, now - _MOST_BEHIND_S)
        time.sleep(max(self._due - now, 0) if self._paced else 0)

    def close(self) -> None:
        self._board.on_serial = self._other_listener
        self._hang_up()
        self._listener.close()

    def _printed(self, data: bytes) -> None:
        if self._client and len(self._unsent) < _MOST_UNSENT:
            self._unsent += data
        if self._other_listener:
            self._other_listener(data)

    def _receive(self) -> None:
        sockets = [self._listener, *([self._client] if self._client else [])]
        ready, _, _ = select.select(sockets, [], [], 0)
        try:
            if self._client and self._client in ready:
                if data := self._client.recv(_BYTES_PER_STEP):
                    self._board.write_serial(data)
                else:
                    self._hang_up()
            elif ready:
                self._hang_up()
                self._client, _ = self._listener.accept()
                self._client.setblocking(False)
                self._client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        except OSError:
            self._hang_up()

    def _send(self) -> None:
        if self._client and self._unsent:
            try:
                del self._unsent[: self._client.send(self._unsent)]
            except BlockingIOError:
                pass  # The client is not reading just now.
            except OSError:
                self._unsent.clear()  # It has gone, but may have left bytes for the board.

    def _hang_up(self) -> None:
        if self._client:
            self._client.close()
        self._client = None
        self._unsent.clear()


@contextmanager
def serial_url(board: Board, *, port: int = 0, paced: bool = True) -> Iterator[str]:
    """Run the board in a thread, and give a URL for `serial.serial_for_url`.

    The board keeps to real time, or with `paced=False` runs as fast as it can. Leave it alone
    until the block ends. An exception in the thread is raised then.
    """
    stop = threading.Event()

    def serve() -> None:
        with closing(server):
            server.step()
            while not stop.is_set():
                server.step()

    server = SerialServer(board, port, paced=paced)
    with ThreadPoolExecutor(1, "bitarcade-serial") as thread:
        serving = thread.submit(serve)
        try:
            yield server.url
        finally:
            stop.set()
            serving.result()
