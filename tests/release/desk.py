"""What a user has to hand: the command, their own files, and a board's drive and serial port."""

import contextlib
import json
import shutil
import signal
import subprocess
import sysconfig
import threading
import time
from pathlib import Path

from bitarcade.board import power_on
from bitarcade.board.serial_url import serial_url
from bitarcade.bundling import bundle_sources

SAMPLES = Path(__file__).resolve().parent / "samples"
ECHO = SAMPLES / "echo.py"
ECHO_SCREEN = "90000:00000:00500:00000:00001"
COMMAND = shutil.which("bitarcade", path=sysconfig.get_path("scripts")) or "bitarcade"
PATIENCE_S = 300


def run(*words, status=0, **options):
    """Run a process to its end, and give its standard output."""
    done = subprocess.run(
        list(map(str, words)),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=PATIENCE_S,
        **options,
    )
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback (most recent call last)" not in done.stderr
    return done.stdout


def bitarcade(*words, status=0):
    return run(COMMAND, *words, status=status)


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


@contextlib.contextmanager
def running(log, *words):
    """A command that runs until Ctrl-C. Gives a function that reads its output so far."""
    with open(log, "wb") as file:
        process = subprocess.Popen(
            [COMMAND, *map(str, words)],
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=file,
            # A shell's background job ignores Ctrl-C, and would pass that on.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def output():
        text = Path(log).read_text("utf-8", "replace")
        assert process.poll() is None, text
        return text

    try:
        yield output
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE_S) == 0, Path(log).read_text("utf-8", "replace")
    finally:
        process.kill()
        process.wait()


def boot(hex_file, model="v1"):
    """Switch on a board with this hex. Gives what it printed first, and its files."""
    with power_on(Path(hex_file), model) as board:
        while "\n" not in board.printed and board.now_ms < 5000:
            board.run(100)
        assert board.error is None
        return board.printed, board.files()


@contextlib.contextmanager
def plugged_in(files, model="v1"):
    """An emulated board that holds these files, and the URL of its serial port."""
    with power_on(bundle_sources(files, shrink=False), model) as board:
        board.run(1000)
        with serial_url(board) as url:
            yield url


def files_on(url):
    """A board's files, as `bitarcade backup` finds them."""
    shutil.rmtree("look", ignore_errors=True)
    bitarcade("backup", "--port", url, "-o", "look")
    [folder] = Path("look").iterdir()
    return saved_in(folder)


def saved_in(folder):
    about = json.loads((folder / ".backup.json").read_bytes())
    return {file["name"]: (folder / file["saved_as"]).read_bytes() for file in about["files"]}


class Drive:
    """A folder that acts as a micro:bit's drive: it takes a hex, and raises its remount count."""

    def __init__(self, path, unique_id):
        self.path, self.unique_id = path, unique_id
        self.hexes = []
        self.works = True
        self._unplugged = threading.Event()
        path.mkdir(parents=True)
        self._mount()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def unplug(self):
        self._unplugged.set()
        self._thread.join()

    def _mount(self):
        draft = self.path.parent.parent / f"{self.path.name}.txt"
        draft.write_bytes(
            "# DAPLink Firmware - see https://mbed.com/daplink\r\n"
            f"Unique ID: {self.unique_id}\r\nDaplink Mode: Interface\r\n"
            f"Interface Version: 0255\r\nRemount count: {len(self.hexes)}\r\n".encode()
        )
        (self.path / "MICROBIT.HTM").touch()
        draft.replace(self.path / "DETAILS.TXT")

    def _serve(self):
        while not self._unplugged.wait(0.05):
            for file in self.path.glob("*.hex"):
                if self.works and file.read_bytes().endswith(b":00000001FF\n"):
                    kept = self.path.parent.parent / f"{self.path.name}-{len(self.hexes)}.hex"
                    self.hexes.append(file.replace(kept))
                    self._mount()
