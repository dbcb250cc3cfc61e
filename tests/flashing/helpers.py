"""What the flashing tests share."""

import json
import queue
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

from bitarcade import flashing
from bitarcade.board import power_on
from bitarcade.bundling import BoardFile, Bundle
from bitarcade.flashing.discovery import board_on
from bitarcade.flashing.repl import connect
from bitarcade.flashing.sync import sync

QUICK = flashing.Timing(copy=30, remount=30, answer=0.2, poll=0.01, refusal=0.1)
IMPATIENT = flashing.Timing(copy=30, remount=0.4, answer=0.2, poll=0.01)


def flash_all(program, timing=QUICK, **options):
    """As when the user has agreed to erase the boards that cannot be read."""
    options.setdefault("erase_unread", True)
    return flashing.flash(program, flashing.find_boards(), timing=timing, **options)


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


class Running:
    """A command in a process of its own, read as it goes."""

    def __init__(self, *arguments, program=(sys.executable, "-m", "bitarcade")):
        # A background shell ignores Ctrl-C, and the command would inherit that.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        self.process = subprocess.Popen(
            [*program, *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,  # In the system's encoding, which on Windows is not UTF-8.
        )
        self.output = ""
        self._lines = queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            self.output += line
            self._lines.put(line)
        self._lines.put(None)

    def expect(self, words, seconds=90):
        """Read on to the next line with these words."""
        while True:
            try:
                line = self._lines.get(timeout=seconds)
            except queue.Empty:
                line = None
            assert line is not None, f"{words!r} never came in:\n{self.output}"
            if words in line:
                return line

    def finish(self):
        status = self.process.wait(90)
        self._reader.join()
        return status

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.finish()
        self.process.stdout.close()


def raw_bundle(files):
    """A bundle of exactly these bytes under exactly these names."""
    return Bundle("game", tuple(BoardFile(name, data, name) for name, data in files.items()))


def sync_over(cable, files, **options):
    bundle = raw_bundle(files) if isinstance(files, dict) else files
    options.setdefault("confirm", lambda question: True)  # A V2 on a bare cable shows no log.
    with connect(board_on(cable.address)) as repl:
        return sync(repl, bundle, **options).sent


def backups(root="bitarcade-backups"):
    """Each backup's files by their names on the board, read back by the documented format."""
    return [
        {
            entry["name"]: (manifest.parent / entry["saved_as"]).read_bytes()
            for entry in json.loads(manifest.read_text(encoding="utf-8"))["files"]
        }
        for manifest in sorted(Path(root).glob("*/.backup.json"))
    ]


def boot(data, model, ms=400):
    """Run a hex that a drive received on the real firmware. Gives its output and its files."""
    path = Path("received.hex")
    path.write_bytes(data)
    with power_on(path, model) as board:
        board.run(ms)
        assert board.error is None
        return board.printed, board.files()
