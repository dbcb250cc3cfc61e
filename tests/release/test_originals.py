"""Hexes that cfc930b built, which carry the user's files as they were saved."""

import base64
import hashlib
import json
from pathlib import Path

import pytest

from tests.release.desk import SAMPLES, bitarcade, boot
from tests.release.hex_with_originals import universal_hex

HEXES = json.loads((SAMPLES / "hexes_with_originals.json").read_bytes())
MAZE = {
    "main.py": b'"""A maze."""\r\n\r\n'
    b"from walls import LEVEL  # Zo\xeb wrote this caf\xe9 level.\r\n"
    b"from wrap import wrap\r\n\r\nprint(LEVEL, wrap(7))\r\n",
    "walls.py": b'# The level\nLEVEL = open("level.txt").read()\n',
    "level.txt": b"one",
}
SMILE = b"from microbit import *\n\n# Smile!\ndisplay.show(Image.HAPPY)\n"


def stored(name):
    return {file: text.encode() for file, text in HEXES[name]["files"].items()}


def old_hex(name, changes=None):
    originals = base64.b64decode(HEXES[name]["originals"])
    data = universal_hex(stored(name) | (changes or {}), originals)
    assert changes or hashlib.sha256(data).hexdigest() == HEXES[name]["sha256"]
    path = Path("old.hex").resolve()
    path.write_bytes(data)
    return path


def extract(hex_file, *flags):
    bitarcade("extract", hex_file, "-o", "files", *flags)
    files = filter(Path.is_file, Path("files").rglob("*"))
    return {file.relative_to("files").as_posix(): file.read_bytes() for file in files}


def test_one_program_comes_back_as_it_was_saved():
    assert extract(old_hex("one")) == MAZE


def test_each_program_of_a_menu_comes_back():
    maze = {f"maze/{name}": data for name, data in MAZE.items()}
    assert extract(old_hex("menu")) == {**maze, "smile.py": SMILE}


@pytest.mark.slow
@pytest.mark.parametrize("name", HEXES)
def test_stored_gives_what_the_board_gets(name):
    assert extract(old_hex(name), "--stored") == stored(name)


@pytest.mark.slow
def test_a_hex_that_another_tool_changed_gives_the_boards_files():
    files = extract(old_hex("one", {"main.py": b"print('changed')\n"}))
    assert files["main.py"] == b"print('changed')\n" and files["level.txt"] == b"one"


@pytest.mark.parametrize("model", ["v1", "v2"])
def test_the_hex_starts(model):
    assert boot(old_hex("one"), model) == ("one 2\n", stored("one"))


@pytest.mark.slow
def test_what_comes_back_builds_again_and_comes_back_again():
    extract(old_hex("one"))
    bitarcade("build", Path("files").rename("maze"), "-o", "new.hex")
    assert boot("new.hex")[0] == "one 2\n" and extract("new.hex") == MAZE
