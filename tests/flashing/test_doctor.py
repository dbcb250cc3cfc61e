import pytest

from bitarcade.flashing import find_boards
from bitarcade.flashing.doctor import examine
from tests.commands import bitarcade
from tests.flashing import daplink


def reasons():
    return [problem.what for board in find_boards() for problem in examine(board, 0.1).problems]


def test_with_nothing_plugged_in_it_says_what_to_check():
    result = bitarcade("doctor")
    assert result.exit_code == 0
    assert "No micro:bit was found" in result.stdout


def test_a_healthy_board_is_described_and_left_running(hub, wire):
    cable = wire("v2", {"main.py": "print('running')"})
    board = hub.plug(port=cable.address)
    assert bitarcade("doctor").stdout.splitlines() == [
        "micro:bit 9904-0000000000000001 (V2.00)",
        f"  Unique ID    {board.unique_id}",
        f"  drive        {board.path}",
        "  port         cable://0",
        "  DAPLink      0255",
        "  MicroPython  2.1.2",
        "  files        1, in 1 of 160 chunks",
        "  Nothing is wrong.",
    ]
    cable.board.run(200)
    assert cable.board.printed.count("running") == 2


def test_a_full_board_with_no_main_is_reported(hub, wire):
    hub.plug(port=wire("v2", {"big": bytes(20_100)}).address)
    assert [t.what for t in examine(find_boards()[0]).problems] == [
        "it has no main.py to run.",
        "its storage is full, so a game can save nothing.",
    ]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("MICROBIT.HTM", "no MicroPython answers on loop://"),
        ("other.hex", "is still being flashed"),
        ("FAIL.TXT", "its last flash failed: the copy stalled"),
        ("ASSERT.TXT", "recovered from a fault"),
    ],
)
def test_silence_on_serial_is_explained_by_the_drive(hub, name, words):
    (hub.plug(port="loop://").path / name).write_text(daplink.TIMED_OUT, encoding="ascii")
    assert words in reasons()[0]


def test_maintenance_old_firmware_and_missing_halves_are_each_named(hub, monkeypatch):
    hub.plug(maintenance=True)
    hub.plug("9900", firmware=234)
    monkeypatch.setenv("BITARCADE_PORTS", "9904aa=loop://")
    expected = ["MAINTENANCE", "no Unique ID", "no serial port", "drive does not", "no MicroPython"]
    assert all(words in reason for words, reason in zip(expected, reasons(), strict=True))


def test_an_emulated_board_is_not_blamed_for_having_no_drive(wire):
    result = bitarcade("doctor", "--port", wire("v1", {"main.py": "pass"}).address)
    assert "Nothing is wrong." in result.stdout
