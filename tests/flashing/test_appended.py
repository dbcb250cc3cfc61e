"""A program that uflash 1.x or an early editor appended to a V1's firmware."""

import io
from pathlib import Path

import pytest
import uflash

from bitarcade.flashing import Timing, remote
from bitarcade.hexes import hexfile, storage
from bitarcade.hexes.runtimes import runtime_image
from tests.commands import bitarcade
from tests.flashing.helpers import backups, boot, flash_all

PROGRAM = (
    "from microbit import *\nprint('mine')\nwhile True:\n    sleep(50)  # It's caf\xe9 \\ time.\n"
).encode() + b"# More than one piece.\n" * 9
LATER = b"print('later')\n"

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def old_firmware():
    """MicroPython 1.0.1, which uflash has carried since before it stopped appending."""
    return hexfile.parse_images(uflash._RUNTIME.encode(), "uflash")["v1"]


@pytest.fixture
def old_board(wire, hub, old_firmware):
    def plug(program=PROGRAM, files=None, firmware=old_firmware):
        image = {**firmware, 0x3E000: b"MP" + len(program).to_bytes(2, "little") + program}
        storage.as_memory(image).write_hex_file(text := io.StringIO())
        Path("old.hex").write_bytes(text.getvalue().encode())
        cable = wire("v1", Path("old.hex"))
        assert cable.board.printed == "mine\n"
        for name, data in (files or {}).items():
            for line in ("\x03", f"f=open({name!r},'wb')", f"f.write({data!r})", "f.close()"):
                cable.board.write_serial(line.encode() + b"\r")
                cable.board.run(100)
        hub.plug("9901", port=cable.address)
        return cable

    return plug


@pytest.fixture
def before_1_0_0(monkeypatch):
    """Has the board give the release of the firmware in uflash 1.1, where main.py comes second."""
    monkeypatch.setattr(remote, "_UNAME", remote._UNAME.replace("u[2]", "'1.0'"))


def test_flash_saves_it_and_the_backup_brings_it_back(old_board, hub, hello):
    old_board()
    [result] = flash_all(hello, Timing(poll=0.01))
    assert (result.outcome, backups()) == ("flashed", [{"main.py": PROGRAM}])
    assert "main.py is the program that an older editor put on it" in result.notes[0]
    assert bitarcade("flash", result.backup, "--no-backup").exit_code == 0
    assert boot(hub.boards[0].program, "v1") == ("mine\n", {"main.py": PROGRAM})


def test_doctor_tells_of_it_and_leaves_it_running(old_board):
    cable = old_board()
    report = bitarcade("doctor").stdout
    assert f"{len(PROGRAM)} bytes from an older editor" in report
    assert "the board runs this" in report
    assert "no main.py" not in report
    cable.board.run(400)
    assert cable.board.printed.endswith("mine\n")


def test_the_longest_one_is_saved_from_todays_firmware_too(old_board):
    program = PROGRAM.ljust(8188, b"#")
    old_board(program, firmware=runtime_image("v1"))
    assert bitarcade("backup").exit_code == 0
    assert backups() == [{"main.py": program}]


def test_beside_a_main_py_that_the_board_runs_both_are_saved(old_board):
    old_board(files={"main.py": LATER, "unused_main.py": b"1"})
    assert "runs main.py instead" in bitarcade("doctor").stdout
    assert bitarcade("backup").exit_code == 0
    assert backups() == [{"main.py": LATER, "unused_main.py": b"1", "unused_main~2.py": PROGRAM}]


def test_where_it_comes_first_it_is_saved_as_main_py_and_sync_refuses(old_board, before_1_0_0):
    old_board(files={"main.py": LATER})
    Path("game.py").write_bytes(b"pass\n")
    result = bitarcade("sync", "game.py")
    assert (result.exit_code, "Use `bitarcade flash` once" in result.stderr) == (1, True)
    assert bitarcade("backup").exit_code == 0
    assert backups() == [{"main.py": PROGRAM, "unused_main.py": LATER}] * 2
