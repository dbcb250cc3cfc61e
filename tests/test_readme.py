"""Types the README's commands into the installed `bitarcade` program, in an empty folder."""

import os
import re
import shlex
import shutil
import sysconfig
from http.client import HTTPConnection
from pathlib import Path

import pytest

from bitarcade.board import power_on
from bitarcade.board.serial_url import serial_url
from tests.commands import save, zipped
from tests.flashing.helpers import Running, backups, raw_bundle
from tests.pages import CHECKOUT, blocks

pytestmark = [pytest.mark.slow, pytest.mark.windows]

COMMANDS = [
    shlex.split(line, comments=True)[1:]
    for _, text in blocks(CHECKOUT / "README.md")
    for line in text.splitlines()
    if line.startswith("bitarcade ")
]
SAYS = {
    "list": "apple_ai",
    "play": "No terminal is attached",
    "new": "main.py",
    "check": "V2: PASS",
    "mark": "Wrote marks.csv",
    "run": "The screen at 5000 ms",
    "flash": "flashed",
    "sync": "main.py",
    "extract": "main.py",
}
OLD = {"main.py": b"print('old')"}


def typed(*arguments):
    program = shutil.which("bitarcade", path=sysconfig.get_path("scripts"))
    return Running(*arguments, program=[program])


@pytest.fixture(autouse=True)
def work_folder(hub, tmp_path, monkeypatch):
    (tmp_path / "Zoë's games").mkdir()
    monkeypatch.chdir(tmp_path / "Zoë's games")


def test_each_command_works_in_turn(hub):
    save(Path(), {"year8.zip": zipped({"ada.py": "print(1)"})})
    assert {verb for verb, *_ in COMMANDS} == set(SAYS)
    with power_on(raw_bundle(OLD), "v1") as board, serial_url(board) as url:
        drive = hub.plug("9901", port=url)
        for verb, *rest in COMMANDS:
            with typed(verb, *rest) as command:
                command.expect(SAYS[verb], seconds=300)
                assert "--watch" in rest or command.finish() == 0, command.output
    assert os.path.getsize("dodge.gif")
    assert len(drive.copies) == 1
    assert backups()[0] == OLD


def test_demo_serves_the_page():
    with typed("demo", "--no-open", "--port", "0") as demo:
        page = HTTPConnection(re.search(r"http://(.+)/", demo.expect("http://"))[1], timeout=90)
        page.request("GET", "/")
        assert b"<title>" in page.getresponse().read()
        page.close()
