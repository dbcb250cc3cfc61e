"""A conversation with MicroPython's raw REPL, through microfs."""

import contextlib
import math
from collections.abc import Iterator, Sequence

import microfs
import serial

from bitarcade.errors import BitarcadeError, Interrupted, printable
from bitarcade.flashing.discovery import Attached
from bitarcade.flashing.failures import explain, no_port
from bitarcade.flashing.ports import READ_SECONDS, NoAnswer, PortUnavailable, open_port

ANSWER_SECONDS = 4.0
_SILENCE_SECONDS = 8.0  # Tidying a full storage rewrites every page of it.
_LONGEST_REPLY = 200_000  # All of the storage, with every byte escaped.

# Ctrl-C in a burst, so that one can land outside a program's `try`; Ctrl-B to leave raw mode.
_STOP = b"\x03" * 8 + b"\x02"
_GREETING = b"for more information."
_RESET = b"\x03\x01import microbit;microbit.reset()\x04"
_ACCEPTED = b"exit\r\n>OK"
# A generator that feeds the display or the speaker outlives its program, and needs its globals.
_QUIETEN = "import microbit,audio;audio.stop();microbit.display.show(' ')"
_STOP_AUDIO = b"import audio;audio.stop()\r"
# The end of a file cannot be read until it is closed. Only one that is open for writing answers
# a read with OSError; closing any other again could mark a chunk that is now another file's.
_CLOSE_FILES = (
    b"""exec("for _ in list(globals().values()):\\n try:\\n"""
    b"""  if 'IO' in str(type(_)):_.read(1)\\n except OSError:_.close()\\n except:0")\r"""
)
_PACKET = 32  # Half of a V1's receive buffer.
_FORGET = "globals().clear();import sys,gc;sys.modules.clear();gc.collect()"
_END_OF_REPLY = b"\x04>"

LEFT_STOPPED = (
    "Its program is left stopped, since starting it may wipe data that is not saved. Keep it "
    "plugged in and run `bitarcade backup`; or, if it holds nothing that you need, press reset."
)


class LineLost(BitarcadeError):
    """The board had answered, and then the line broke."""

    def __init__(self, address: str, advice: str = "") -> None:
        super().__init__(
            f"the board on {address} stopped answering.",
            advice or "Check the cable, close any other program that uses the port, and try again.",
        )


class BoardRefused(BitarcadeError):
    """One of our commands raised an exception on the board."""

    def __init__(self, exception: str) -> None:
        super().__init__(
            f"the board could not do that ({exception}).",
            "Press its reset button and try again. If that fails, use `bitarcade flash`.",
        )
        self.out_of_memory = "MemoryError" in exception
        self.out_of_space = not self.out_of_memory and any(
            sign in exception for sign in ("28", "ENOSPC", "storage space")
        )


class Repl:
    """An open port with a board on it."""

    def __init__(self, port: serial.Serial, board: Attached, answer: float) -> None:
        self.board = board
        self.address = board.port.address if board.port else ""
        self.may_restart = False
        """Set once the board's data is saved or given up. It holds for one restart."""
        self._line = _Wire(port)
        self._answer = answer
        self._stopped = False
        self._is_v2 = False

    @property
    def left_stopped(self) -> bool:
        """Whether we stopped the program, and may not start it again."""
        return self._stopped and not self.may_restart

    def run(self, commands: Sequence[str]) -> bytes:
        """Stop the program, empty the heap, and return what `commands` print."""
        self.interrupt()
        if self._is_v2:
            # V2 keeps the pointer to its music state over a soft reset, and its timer
            # interrupt then writes into whatever has been given that part of the heap.
            self._line.skip_soft_reset = True
            commands = [_QUIETEN, _FORGET, *commands]
        return self._execute(commands)

    def soft_reset(self) -> None:
        """The last resort for a V2's full heap. Importing music renews the stale pointer."""
        self._execute(["import music"])

    def _execute(self, commands: Sequence[str]) -> bytes:
        try:
            out, error = microfs.execute(commands, self._line)
        except (OSError, ValueError) as cause:
            raise LineLost(self.address) from cause
        if error:
            last = error.decode("ascii", errors="replace").strip().rpartition("\n")[2]
            raise BoardRefused(printable(last))
        return bytes(out)

    def restart(self) -> None:
        """Reset the board as its button does, if its program was stopped and `may_restart`."""
        if not (self._stopped and self.may_restart):
            return
        self._stopped = self.may_restart = False
        try:
            self._line.write(_RESET)
            if not self._line.read_until(_ACCEPTED).endswith(_ACCEPTED):
                raise LineLost(self.address)
        except OSError as cause:
            raise LineLost(self.address) from cause

    def output(self) -> bytes:
        """What the running program has printed. Waits a moment if there is nothing yet."""
        try:
            return self._line.read(max(1, self._line.inWaiting()))
        except OSError as cause:
            raise LineLost(self.address) from cause

    def abandon(self) -> None:
        """Ask for a restart, without waiting on a line that may be dead."""
        if self._stopped and self.may_restart:
            with contextlib.suppress(OSError):
                self._line.write(_RESET)

    def interrupt(self) -> None:
        """Stop the program. microfs tries for just 30 ms, and a board that is compiling is deaf."""
        if self._stopped:
            return
        heard = b""
        try:
            for _ in range(math.ceil(self._answer / READ_SECONDS)):
                self._line.write(_STOP)
                heard += self._line.port.read_until(_GREETING)
                if _GREETING in heard:
                    self._stopped, self._is_v2 = True, b"nRF52" in heard
                    if not self._is_v2:  # A soft reset in the middle of audio hangs a V1.
                        self._type(_STOP_AUDIO)
                    self._type(_CLOSE_FILES)
                    return
        except OSError as cause:
            if self._stopped:
                raise LineLost(self.address) from cause
            if b"KeyboardInterrupt" not in heard:
                lost = LineLost(self.address)
                raise PortUnavailable(lost.what, lost.advice) from cause
        if b"KeyboardInterrupt" in heard:  # It is MicroPython, so it has files to lose.
            raise LineLost(self.address)
        raise _silence(self.board, self.address)

    def _type(self, line: bytes) -> None:
        """Enter a line at the ordinary prompt, no faster than it is echoed."""
        for start in range(0, len(line), _PACKET):
            self._line.write(packet := line[start : start + _PACKET])
            self._line.read_until(packet)
        self._line.read_until(b">>> ")


@contextlib.contextmanager
def connect(board: Attached, answer: float = ANSWER_SECONDS) -> Iterator[Repl]:
    """Open a board's port. However the block ends, the program restarts only if `may_restart`."""
    if board.port is None:
        advice = no_port(board.drive).advice if board.drive else ""
        raise PortUnavailable("it has no serial port.", advice)
    port = open_port(board.port.address)
    repl = Repl(port, board, answer)
    try:
        yield repl
        repl.restart()
    except BitarcadeError as error:
        if repl.left_stopped:
            error.advice = f"{error.advice}\n{LEFT_STOPPED}".lstrip()
        raise
    except KeyboardInterrupt:
        if repl.left_stopped:
            raise Interrupted("stopped before the board was saved.", LEFT_STOPPED) from None
        raise
    finally:
        repl.abandon()
        with contextlib.suppress(OSError):
            port.close()


def _silence(board: Attached, address: str) -> NoAnswer:
    drive = board.drive
    if drive and drive.holds_a_hex:
        return NoAnswer(
            f"the board on {address} is still being flashed.",
            "Wait until its light stops blinking, then try again.",
        )
    if drive and drive.failure is not None:
        return NoAnswer(
            f"no MicroPython answers on {address}: its last flash failed, as "
            f"{explain(drive.failure).what}",
            "Flash it again with `bitarcade flash`.",
        )
    return NoAnswer(
        f"no MicroPython answers on {address}.",
        "The board may hold a MakeCode program: `bitarcade flash` puts MicroPython on it. If it "
        "has MicroPython, let any flash finish, press reset and try again.",
    )


class _Wire:
    """The port as microfs uses it, but a long reply times out only when it falls silent."""

    def __init__(self, port: serial.Serial) -> None:
        self.port = port
        self.skip_soft_reset = False
        """Have the Ctrl-D that `microfs.execute` next starts with only repeat the raw prompt."""

    def write(self, data: bytes) -> None:
        self.port.write(b"\x01" if self.skip_soft_reset and data == b"\x04" else data)

    def inWaiting(self) -> int:
        return self.port.in_waiting

    def read(self, size: int) -> bytes:
        return self.port.read(size)

    def read_until(self, end: bytes) -> bytes:
        if self.skip_soft_reset and end == b"soft reboot\r\n":
            self.skip_soft_reset = False
            return end
        data, quiet = bytearray(), 0
        while not data.endswith(end):
            if quiet * READ_SECONDS >= _SILENCE_SECONDS or len(data) > _LONGEST_REPLY:
                if end == _END_OF_REPLY:  # microfs would take half a reply for a whole one.
                    raise TimeoutError
                break
            # Nothing follows a reply, so only that can be read in large pieces.
            piece = self.read(max(1, self.inWaiting()) if end == _END_OF_REPLY else 1)
            quiet = 0 if piece else quiet + 1
            data += piece
        return bytes(data)
