import re

import pytest

from tests.release.desk import Drive

QUICK_ON_V1 = ("test_sums", "test_a_copy_of_pong")


def pytest_itemcollected(item):
    """A test's runs on the firmware are slow, but for a few that watch over the V1."""
    firmware = re.search(r"[\[-](v1|v2)[\]-]", item.name)
    if firmware and not (firmware[1] == "v1" and item.originalname in QUICK_ON_V1):
        item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def empty_desk(tmp_path, monkeypatch):
    """Work in an empty folder, where no real board can be found."""
    monkeypatch.setenv("BITARCADE_DRIVES", "")
    monkeypatch.setenv("BITARCADE_PORTS", "")
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


@pytest.fixture
def plug(tmp_path, monkeypatch):
    """`plug()` gives a new V1's drive, and `plug("9904")` a V2's. `port` is a pyserial URL."""
    drives, ports = [], []
    monkeypatch.setenv("BITARCADE_DRIVES", str(tmp_path / "media"))

    def plug_in(board_id="9901", port=None):
        unique_id = f"{board_id}000032044e45{len(drives) + 1:016x}0000000097969901"
        drives.append(Drive(tmp_path / "media" / f"MICROBIT{len(drives)}", unique_id))
        if port:
            ports.append(f"{unique_id}={port}")
            monkeypatch.setenv("BITARCADE_PORTS", ",".join(ports))
        return drives[-1]

    yield plug_in
    for drive in drives:
        drive.unplug()
