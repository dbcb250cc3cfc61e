"""`flash` and `sync` pass on the verdict before they touch a board."""

from pathlib import Path

import pytest

from tests.commands import bitarcade

WARNING = "warning: this fails on a micro:bit V1: "


@pytest.fixture(autouse=True)
def game(hub):
    Path("game.py").write_text("import microbit\nmicrobit.speaker.on()\n", encoding="utf-8")


@pytest.mark.parametrize("target", ["game.py", pytest.param("game.hex", marks=pytest.mark.slow)])
def test_flash_warns_before_it_erases_and_beside_each_board_that_it_bears_on(hub, target):
    bitarcade("build", "game.py", "-o", "game.hex")
    hub.plug("9901"), hub.plug("9904")
    result = bitarcade("flash", target, "--all", "--no-backup")
    assert result.exit_code == 0
    assert result.output.index(WARNING) < result.output.index("erased with no backup")
    assert "line 2: AttributeError" in result.stderr
    assert "V1.5     flashed, but the program fails on a V1\n" in result.stdout
    assert "V2.00    flashed\n" in result.stdout


def test_sync_warns_too(wire, hub):
    hub.plug(port=wire("v1", {"main.py": "print(1)"}).address)
    result = bitarcade("sync", "game.py")
    assert result.output.index(f"{WARNING}game.py, line 2") < result.output.index("Sent and")


def test_sync_says_what_was_taken_out(wire, hub):
    Path("game.py").write_text("print(1)\n" + "# More about it.\n" * 1300, encoding="utf-8")
    hub.plug(port=wire("v1", {"main.py": "print(2)"}).address)
    assert "stored without its comments" in bitarcade("sync", "game.py").stdout
