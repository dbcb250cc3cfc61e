import errno
import os
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
import serial
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from bitarcade.errors import BitarcadeError
from bitarcade.flashing import find_boards, windows
from bitarcade.flashing.drives import mount_points, read_drive
from bitarcade.flashing.ports import NoAnswer, Port, find_ports, open_port
from tests.commands import bitarcade


@pytest.mark.parametrize("name", ["MICROBIT", "MICROBIT1", "MICROBIT 1", "NO NAME", "E"])
@pytest.mark.parametrize("firmware", [234, 241, 249])
def test_a_board_is_found_whatever_its_drive_is_called(hub, name, firmware):
    hub.plug("9900", firmware=firmware, name=name)
    [board] = find_boards()
    assert (board.drive.path.name, board.drive.firmware) == (name, f"0{firmware}")
    assert (board.model, board.version) == ("v1", "V1.3")


@pytest.mark.parametrize(
    ("board_id", "version"), [("9901", "V1.5"), ("9904", "V2.00"), ("9906", "V2.2")]
)
def test_the_version_comes_from_the_start_of_the_id_and_not_its_end(hub, board_id, version):
    assert hub.plug(board_id).unique_id.endswith("9901")
    assert [board.version for board in find_boards()] == [version]


@pytest.mark.parametrize(
    "files",
    [
        {},
        {"DETAILS.TXT": b""},
        {"DETAILS.TXT": b"Details of the school trip\r\nVersion: 0234\r\n", "MICROBIT.HTM": b""},
        {"DETAILS.TXT": bytes(range(256)) * 100},
        {"DETAILS.TXT": b"# DAPLink Firmware\r\nUnique ID: 0240000032044e45\r\n"},
        {"DETAILS.TXT": b"DAPLink Firmware\r\nVersion: 0234\r\n", "MBED.HTM": b""},
    ],
)
def test_a_stick_or_another_makers_board_is_not_a_microbit(hub, files):
    stick = hub.media / "MY_MICROBIT"
    stick.mkdir()
    for name, data in files.items():
        (stick / name).write_bytes(data)
    assert find_boards() == []
    with pytest.raises(BitarcadeError, match="not a micro:bit drive"):
        find_boards([stick])


def test_every_key_but_the_id_may_be_missing_and_names_may_be_lower_case(tmp_path):
    (tmp_path / "details.txt").write_bytes(b"Unique ID: 9905ABCD\nRemount count: many\n")
    drive = read_drive(tmp_path)
    assert (drive.unique_id, drive.firmware, drive.remounts) == ("9905abcd", None, None)


@pytest.mark.parametrize("board_id", ["0000", "9905"])
def test_maintenance_is_known_by_its_mode_and_not_by_id_or_label(hub, board_id):
    hub.plug(board_id, firmware=257, maintenance=True, name="F")
    assert [board.drive.maintenance for board in find_boards()] == [True]


def test_a_0234_board_in_maintenance_is_found_on_a_drive_with_no_name(hub):
    hub.plug("9900", firmware=234, maintenance=True, name="E")
    assert [board.drive.maintenance for board in find_boards()] == [True]


def refuse_to_list(monkeypatch, drive, winerror):
    listdir = os.listdir

    def refusing(path="."):
        if path != drive:
            return listdir(path)
        error = PermissionError(errno.EPERM, "Operation not permitted")
        error.winerror = winerror
        raise error

    monkeypatch.setattr(os, "listdir", refusing)


@pytest.mark.parametrize(
    ("system", "winerror", "words"), [("darwin", None, "Privacy"), ("win32", 5, "0D28:0204")]
)
@pytest.mark.parametrize("port", [None, "loop://"])
def test_a_drive_that_may_not_be_read_is_named(hub, monkeypatch, system, winerror, words, port):
    path = hub.plug(port=port).path
    Path("game.py").write_bytes(b"pass")
    refuse_to_list(monkeypatch, path, winerror)
    monkeypatch.setattr("bitarcade.flashing.failures.sys", SimpleNamespace(platform=system))
    monkeypatch.setattr("bitarcade.flashing.doctor.examine.__defaults__", (0.1,))
    for command in (["doctor"], ["flash", "game.py"], ["doctor", "--drive", path]):
        output = bitarcade(*command).output
        assert f"may not read {path}" in output
        assert words in output


def test_a_drive_that_is_only_not_ready_is_not_called_forbidden(hub, monkeypatch):
    refuse_to_list(monkeypatch, hub.plug().path, 21)
    assert "No micro:bit was found" in bitarcade("doctor").output


@pytest.mark.parametrize(
    ("options", "words"),
    [({}, "the cable is good"), ({"firmware": 234}, "driver"), ({"maintenance": True}, "reset")],
)
def test_a_drive_with_no_port_is_not_blamed_on_the_cable(hub, options, words):
    path = hub.plug("9900", **options).path
    Path("game.py").write_bytes(b"pass")
    for command in (["sync", "game.py"], ["backup"], ["backup", "--all"]):
        result = bitarcade(*command)
        assert result.exit_code == 1
        assert f"a micro:bit is at {path}" in result.stderr
        assert words in result.stderr


def test_a_drive_named_twice_is_one_board(hub):
    path = hub.plug().path
    assert len(find_boards([path, os.path.relpath(path)])) == 1


def test_ports_are_matched_to_drives_by_id_in_any_case(hub):
    hub.plug(port="loop://first", name="Z")
    hub.plug(port="loop://second", name="A")
    pairs = [(board.drive.path.name, board.port.address) for board in find_boards()]
    assert pairs == [("A", "loop://second"), ("Z", "loop://first")]


def test_a_lone_0234_drive_gets_the_port_that_is_left_over(hub):
    hub.plug(port="loop://new")
    old = hub.plug("9900", firmware=234, port="loop://old")
    assert find_boards([old.path])[0].port.address == "loop://old"
    assert len(find_boards()) == 2


def test_two_0234_drives_are_not_given_ports_by_guesswork(hub):
    for port in ("loop://a", "loop://b"):
        hub.plug("9900", firmware=234, port=port)
    assert [(b.port, len(b.possible_ports)) for b in find_boards()] == [(None, 2), (None, 2)]


@pytest.mark.parametrize(
    ("mounts", "expected"),
    [
        (
            [
                ("/", "ext4", "rw"),
                ("/net", "nfs4", "rw"),
                ("/boot/efi", "vfat", "rw"),
                ("/media/t/MICROBIT1", "vfat", "rw"),
            ],
            ["/media/t/MICROBIT1"],
        ),
        (
            [
                ("/", "apfs", "ro"),
                ("/Volumes/NO NAME", "msdos", "rw"),
                ("/Volumes/M 1", "lifs", ""),
            ],
            ["/Volumes/NO NAME", "/Volumes/M 1"],
        ),
    ],
    ids=["linux", "macos"],
)
def test_only_local_fat_mounts_are_looked_into(monkeypatch, mounts, expected):
    listed = [SimpleNamespace(mountpoint=at, fstype=kind, opts=opts) for at, kind, opts in mounts]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: listed)
    monkeypatch.setattr(windows, "KERNEL32", None)
    monkeypatch.delenv("BITARCADE_DRIVES")
    assert mount_points() == [Path(path) for path in expected]


class Kernel32:
    """Windows with a disk, a board, a DVD and a network drive, and one error mode already set."""

    def __init__(self):
        self.mode = 0x8000
        self.kinds = {"C:\\": 3, "E:\\": 2, "F:\\": 5, "Z:\\": 4}
        self.GetDriveTypeW = self.kinds.__getitem__

    def GetLogicalDrives(self):
        return sum(1 << ord(root[0]) - ord("A") for root in self.kinds)

    def GetErrorMode(self):
        return self.mode

    def SetErrorMode(self, mode):
        self.mode = mode


def test_windows_opens_only_removable_drives_and_with_its_dialogs_off(monkeypatch):
    opened = []

    def listdir(path):
        opened.append((path, windows.KERNEL32.mode))
        return []

    monkeypatch.delenv("BITARCADE_DRIVES")
    with monkeypatch.context() as patch:
        patch.setattr(windows, "KERNEL32", Kernel32())
        patch.delattr(psutil, "disk_partitions")
        patch.setattr(os, "listdir", listdir)
        assert find_boards() == []
    assert opened == [(Path("E:\\"), 0x8001)]


@pytest.mark.skipif(os.name != "nt", reason="calls Windows itself")
def test_windows_itself_lists_its_drives_and_takes_the_error_mode(monkeypatch):
    monkeypatch.delenv("BITARCADE_DRIVES")
    windows.KERNEL32.SetErrorMode(0)
    assert Path("C:\\") not in mount_points()
    assert windows.KERNEL32.GetErrorMode() & 1


def test_only_a_microbits_usb_port_is_listed(monkeypatch):
    def port(device, usb_id, number):
        info = ListPortInfo(device, skip_link_detection=True)
        (info.vid, info.pid), info.serial_number = usb_id, number
        return info

    ports = [
        port("COM1", (None, None), None),
        port("COM3", (0x0D28, 0x0204), "0240000032"),
        port("COM4", (0x0D28, 0x0204), "9904360AB"),
    ]
    monkeypatch.setattr(list_ports, "comports", lambda: ports)
    monkeypatch.delenv("BITARCADE_PORTS")
    assert find_ports() == [Port("COM4", "9904360ab")]


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (serial.SerialException(errno.EBUSY, "could not open port"), "is busy"),
        (
            serial.SerialException("could not open port 'COM4': PermissionError(13, 'Zugriff"),
            "busy",
        ),
        (serial.SerialException(errno.EACCES, "could not open port"), "no permission"),
        (serial.SerialException(errno.ENOENT, "could not open port"), "could not open the port"),
        (
            serial.SerialException(
                "could not open port 'COM4': PermissionError(13, 'Access is denied.', None, 5)"
            ),
            "is busy",
        ),
        (
            serial.SerialException(
                "could not open port 'COM4': FileNotFoundError(2, 'Nicht gefunden.', None, 2)"
            ),
            "COM4: there is no such port.\n",
        ),
        (
            serial.SerialException(
                "Cannot configure port, something went wrong. Original message: "
                "PermissionError(13, 'A device is not functioning.', None, 31)"
            ),
            "COM4: A device is not functioning.\n",
        ),
    ],
)
def test_each_refusal_of_a_port_has_its_own_message(monkeypatch, error, words):
    def refuse(*arguments, **options):
        raise error

    monkeypatch.setattr(serial, "serial_for_url", refuse)
    with pytest.raises(NoAnswer, match=words):
        open_port("COM4")


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_port_that_is_really_in_use_is_busy():
    ours, theirs = os.openpty()
    try:
        with open_port(os.ttyname(theirs)), pytest.raises(NoAnswer, match="is busy"):
            open_port(os.ttyname(theirs))
    finally:
        os.close(ours)
        os.close(theirs)


@pytest.mark.parametrize("address", ["nonsense://x", "", "no-such-port"])
def test_a_mistyped_port_is_a_plain_error(address):
    with pytest.raises(NoAnswer, match="could not open the port"):
        open_port(address)
