import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from bitarcade.cli import progress
from tests.commands import bitarcade
from tests.flashing import daplink
from tests.flashing.helpers import Running, boot, eventually
from tests.hexes.python_editor import open_edit_and_save

posix_only = pytest.mark.skipif(os.name == "nt", reason="sends Ctrl-C as a signal")


@pytest.fixture(autouse=True)
def game(hub):
    Path("game.py").write_text("print('hello')\n", encoding="utf-8")


@pytest.mark.slow
@pytest.mark.windows
def test_flash_as_a_process_puts_a_hex_on_the_drive_that_boots_on_both_boards(hub, monkeypatch):
    board = hub.plug()
    monkeypatch.setenv("BITARCADE_DRIVES", os.pathsep)  # Only --drive can lead to it.
    with Running("flash", "game.py", "--drive", board.path, "--no-backup") as flash:
        assert flash.finish() == 0, flash.output
    assert "9904-0000000000000001  V2.00    flashed" in flash.output
    assert flash.output.index("erased with no backup") < flash.output.index("copying")
    assert board.program == Path("build/game.hex").read_bytes()
    assert [boot(board.program, model)[0] for model in ("v1", "v2")] == ["hello\n"] * 2


def test_with_no_board_it_says_so_and_where_the_hex_is():
    result = bitarcade("flash", "game.py")
    assert result.exit_code == 1
    assert "no micro:bit was found" in result.stderr
    assert str(Path("build/game.hex").resolve()) in result.stderr
    assert Path("build/game.hex").is_file()


def test_a_folder_that_is_not_a_board_is_left_empty_and_so_are_the_boards(hub):
    board = hub.plug()
    Path("MICROBIT").mkdir()
    result = bitarcade("flash", "game.py", "--drive", board.path, "--drive", "MICROBIT")
    assert (result.exit_code, os.listdir("MICROBIT"), board.copies) == (1, [], [])


def test_with_several_boards_and_nobody_to_ask_it_refuses(hub):
    boards = [hub.plug(), hub.plug("9901")]
    result = bitarcade("flash", "game.py")
    assert result.exit_code == 1
    assert all(str(board.path) in result.stderr and not board.copies for board in boards)
    assert "--all" in result.stderr


@pytest.mark.parametrize(
    ("typed", "copies"), [("\n7\n2\n", [0, 1]), ("all\n", [1, 1]), ("", [0, 0])]
)
def test_in_a_terminal_it_asks_and_has_no_default(hub, monkeypatch, typed, copies):
    monkeypatch.setattr(progress, "_can_ask", lambda: True)
    boards = [hub.plug(), hub.plug("9901")]
    bitarcade("flash", "game.py", "--no-backup", input=typed)
    assert [len(board.copies) for board in boards] == copies


def test_all_ends_with_a_row_for_each_board(hub, monkeypatch):
    hub.plug("9901")
    hub.plug("9904", script=[daplink.INCOMPATIBLE])
    monkeypatch.setenv("BITARCADE_PORTS", "9905=loop://")
    result = bitarcade("flash", "game.py", "--all", "--no-backup")
    assert result.exit_code == 1
    assert result.stdout.split("\n\n")[1].splitlines() == [
        "Board                  Version  Result",
        "9901-0000000000000001  V1.5     flashed",
        "9904-0000000000000002  V2.00    failed: the hex is not made for this version of the "
        "micro:bit (error 529).",
        "9905                   V2.2     failed: its serial port shows, but its drive does not.",
    ]
    assert "2 failed, 1 flashed" in result.stdout
    assert "bitarcade sync" in result.stdout


def test_an_unconfirmed_flash_is_not_a_success(hub):
    hub.plug(script=[daplink.HANG])
    result = bitarcade("flash", "game.py", "--timeout", "0.3", "--no-backup")
    assert result.exit_code == 1
    assert "V2.00    unconfirmed" in result.stdout


def test_a_handed_hex_is_sent_with_lf_ends_and_no_bom(hub, hello):
    board = hub.plug()
    Path("given.HEX").write_bytes(b"\xef\xbb\xbf" + hello.data.replace(b"\n", b"\r\n"))
    assert bitarcade("flash", "given.HEX", "--no-backup").exit_code == 0
    assert board.copies == [hello.data]


@pytest.mark.slow
def test_a_hex_saved_by_the_python_editor_is_sent_as_it_is(hub, tmp_path):
    bitarcade("build", "game.py", "--editor", "-o", "out.hex")
    open_edit_and_save(tmp_path, Path("out.hex").read_bytes(), {"main.py": "import loop"})
    board = hub.plug()
    assert bitarcade("flash", tmp_path / "theirs.hex", "--no-backup").exit_code == 0
    assert board.copies == [(tmp_path / "theirs.hex").read_bytes()]


@pytest.mark.parametrize(
    "damage", [lambda d: d[:5000], lambda d: d.replace(b"C0DE", b"C0DF", 1), lambda d: b"<html>"]
)
def test_a_damaged_hex_never_reaches_a_board(hub, hello, damage):
    board = hub.plug()
    Path("given.hex").write_bytes(damage(hello.data))
    result = bitarcade("flash", "given.hex")
    assert (result.exit_code, list(board.path.glob("*.hex")), board.copies) == (1, [], [])
    assert result.stderr.startswith("error: given.hex")


@pytest.mark.slow
@pytest.mark.windows
def test_port_names_the_serial_side_of_one_board(hub, wire):
    hub.plug("9900", firmware=234)
    cable = wire("v1", {"main.py": "pass"})
    result = bitarcade("flash", "game.py", "--port", cable.address, "--backups", "kept")
    assert result.exit_code == 0
    assert "saved 1 file to kept" in result.stdout


@pytest.mark.parametrize(
    "flags",
    ["--timeout 0", "--timeout nan", "--timeout 1e99", "--all --drive x", "--all --port x"],
)
def test_wrong_usage_exits_2(flags):
    assert bitarcade("flash", *flags.split()).exit_code == 2


@posix_only
@pytest.mark.slow
@pytest.mark.windows
def test_ctrl_c_ends_a_watch_once_the_copy_under_way_is_confirmed(hub):
    with Running("flash", "game.py", "--watch", "--no-backup") as flash:
        flash.expect("Plug in")
        board = hub.plug()
        board.may_return.clear()
        eventually(board.away.is_set)
        flash.process.send_signal(signal.SIGINT)
        flash.expect("Stopping")
        board.may_return.set()
        assert flash.finish() == 0
    assert flash.output.endswith("\n1 flashed\n")


@posix_only
def test_a_second_ctrl_c_says_that_a_board_may_be_left_blank(hub):
    hub.plug(script=[daplink.HANG])
    with Running("flash", "game.py", "--no-backup") as flash:
        flash.expect("waiting for the board")
        flash.process.send_signal(signal.SIGINT)
        flash.expect("Stopping")
        flash.process.send_signal(signal.SIGINT)
        assert flash.finish() == 1
    assert "may be left with no program" in flash.output


@posix_only
@pytest.mark.slow
@pytest.mark.windows
def test_a_ctrl_c_that_also_ends_the_reader_of_the_output_lets_the_copy_finish(hub):
    """As with `bitarcade flash --watch | tee log`."""
    board = hub.plug()
    board.may_return.clear()
    command = [sys.executable, "-m", "bitarcade", "flash", "game.py", "--no-backup"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as flash:
        assert any(b"waiting for the board" in line for line in flash.stdout)
        flash.stdout.close()
        flash.send_signal(signal.SIGINT)
        try:
            with pytest.raises(subprocess.TimeoutExpired):
                flash.wait(3)
        finally:
            board.may_return.set()
        assert flash.wait(90) == 1
