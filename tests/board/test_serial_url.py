import signal
import socket
import subprocess
import sys
import time

import microfs
import pytest
import serial

from bitarcade.board.serial_url import serial_url
from bitarcade.errors import BitarcadeError
from tests.board.emulator.programs import on_both, start

PATIENCE_S = 30


def connect(url):
    return serial.serial_for_url(url, timeout=PATIENCE_S)


@on_both
@pytest.mark.slow
def test_microfs_manages_the_files_of_a_running_board(model, tmp_path):
    content = bytes(range(256))
    (tmp_path / "data.bin").write_bytes(content)
    board = start(model, "print('up')\nwhile True: sleep(100)")
    board.run(400)
    with serial_url(board) as url, connect(url) as port:
        assert microfs.put(str(tmp_path / "data.bin"), serial=port)
        assert sorted(microfs.ls(port)) == ["data.bin", "main.py"]
        assert microfs.rm("main.py", port)
        assert microfs.execute(["print(6 * 7)"], port) == (b"42\r\n", b"")
    assert board.files() == {"data.bin": content}


@pytest.mark.parametrize("on", ["v1", "stubs"])
def test_a_client_can_come_back(on):
    board = start(on, "pass" if on == "v1" else "while True:\n    print('tick')\n    sleep(20)")
    with serial_url(board, paced=False) as url:
        for _ in range(2):
            with connect(url) as port:
                port.write(b"print('ti' + 'ck')\r")
                assert port.read_until(b"tick\r\n").endswith(b"tick\r\n")


def test_a_paced_board_never_runs_ahead_of_real_time():
    board = start("v1", "print('up')")
    began = time.monotonic()
    with serial_url(board) as url, connect(url) as port:
        port.write(b"import utime; utime.sleep_ms(300); print(6 * 7)\r")
        assert port.read_until(b"42").endswith(b"42")
    assert 300 <= board.now_ms <= (time.monotonic() - began) * 1000 + 20


def test_the_boards_own_listener_hears_during_the_block_and_after():
    board = start("v1", "pass")
    heard = []
    board.on_serial = heard.append
    with serial_url(board, paced=False) as url, connect(url) as port:
        port.write(b"6 * 7\r")
        port.read_until(b"42\r\n")
    board.write_serial(b"6 * 8\r")
    board.run(100)
    assert b"42" in b"".join(heard)
    assert b"48" in b"".join(heard)


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        number = taken.getsockname()[1]
        with (
            pytest.raises(BitarcadeError, match=f"port {number}"),
            serial_url(start("v1", "pass"), port=number),
        ):
            pass


def test_a_failure_in_the_thread_reaches_the_caller():
    board = start("v1", "pass")
    board.close()
    with pytest.raises(BitarcadeError, match="closed"), serial_url(board):
        pass


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send a child Ctrl-C")
def test_the_command_prints_a_url_and_stops_at_ctrl_c(tmp_path):
    (tmp_path / "main.py").write_text("answer = 6 * 7\n", encoding="utf-8")
    with subprocess.Popen(
        [sys.executable, "-m", "bitarcade", "serial", str(tmp_path), "--on", "v1"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        try:
            with connect(command.stdout.readline().strip()) as port:
                port.write(b"answer\r")
                assert port.read_until(b"42\r\n").endswith(b"42\r\n")
            command.send_signal(signal.SIGINT)
            _, errors = command.communicate(timeout=PATIENCE_S)
        finally:
            command.kill()
    assert command.returncode == 0
    assert "Traceback" not in errors
