"""The commands on a real pyserial port, in real time: a loopback socket to the emulator."""

import os
import signal
import socket
from contextlib import nullcontext
from pathlib import Path

import pytest

from bitarcade.board import power_on
from bitarcade.board.serial_url import serial_url
from tests.commands import bitarcade, save
from tests.flashing.helpers import Running, backups, boot, raw_bundle

OLD = {"main.py": b"print('old')", "scores.txt": b"scores 1\napple 31\n"}


@pytest.mark.slow
@pytest.mark.windows
def test_sync_reaches_a_board_by_url(model):
    save(Path(), {"game.py": "print('new')\n"})
    with power_on(raw_bundle(OLD), model) as board:
        with serial_url(board) as url:
            result = bitarcade("sync", "game.py", "--port", url, "--no-backup")
        assert result.exit_code == 0, result.output
        board.run(300)
        assert board.printed.endswith("new\n")
        assert board.files()["scores.txt"] == OLD["scores.txt"]


@pytest.mark.slow
def test_every_byte_value_goes_there_and_back(model):
    files = {"all.bin": bytes(range(256)), "empty.txt": b"", "it's": b"'b'"}
    files["main.py"] = f"for name in {list(files)}:\n    open(name).close()\n".encode()
    save(Path("game"), files)
    with power_on(raw_bundle({}), model) as board:
        with serial_url(board) as url:
            assert bitarcade("sync", "game", "--port", url, "--no-backup").exit_code == 0
            assert bitarcade("backup", "--port", url).exit_code == 0
        assert backups() == [board.files()]
    assert backups()[0] | {"main.py": files["main.py"]} == files


@pytest.mark.slow
def test_a_class_set_is_saved_and_flashed_by_one_process(hub):
    save(Path(), {"game.py": "print(open('scores.txt').read())\n"})
    with (
        power_on(raw_bundle(OLD), "v1") as v1,
        power_on(raw_bundle(OLD), "v2") as v2,
        serial_url(v1) as v1_url,
        serial_url(v2) as v2_url,
    ):
        boards = {"v1": hub.plug("9901", port=v1_url), "v2": hub.plug("9906", port=v2_url)}
        with Running("flash", "game.py", "--all") as flash:
            assert flash.finish() == 0, flash.output
    assert backups() == [OLD, OLD]
    for model, board in boards.items():
        assert "apple 31" in boot(board.program, model)[0]


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="sends Ctrl-C as a signal")
def test_watch_outlives_mistakes_and_a_pulled_cable(model, hub):
    save(Path(), {"game.py": "print('first'\n"})
    with (
        power_on(raw_bundle(OLD), model) as board,
        serial_url(board) as url,
        nullcontext(hub.plug(port=url)),  # With its drive, a V2 shows that it has no data log.
        Running("sync", "game.py", "--watch", "--port", url) as watch,
    ):
        watch.expect("error: game.py, line 1")
        watch.expect("old")
        save(Path(), {"game.py": "print('second \\x1b[2J')\n"})
        assert watch.expect("second") == "second \\x1b[2J\n"
        save(Path(), {"game.py": "# A comment\n\n\ndef share():\n    return 1 // 0\n\n\nshare()\n"})
        watch.expect("error: game.py, line 5: ZeroDivisionError")
        save(Path(), {"game.py": "print('third')\nif\n"})
        watch.expect("error: game.py, line 2")
        host, port = url.removeprefix("socket://").split(":")
        socket.create_connection((host, int(port))).close()  # The board drops its other client.
        watch.expect("stopped answering")
        save(Path(), {"game.py": "print('fourth')\n"})
        watch.expect("fourth")
        watch.process.send_signal(signal.SIGINT)
        assert watch.finish() == 0
    assert backups() == [OLD]
    assert "third" not in watch.output


@pytest.mark.parametrize("command", ["sync apple", "sync apple --watch", "backup"])
def test_with_no_board_each_command_says_so(command):
    for port, words in (([], "no micro:bit was found"), (["--port", "x://"], "could not open")):
        result = bitarcade(*command.split(), *port)
        assert (result.exit_code, words in result.stderr) == (1, True)
