"""Files as people really save them."""

import codecs

import pytest

from bitarcade import limits
from bitarcade.bundling import bundle_targets
from bitarcade.errors import BitarcadeError
from tests.commands import save

CLEAN = '# Zoë’s game\nfor n in range(2):\n    print("café", n)\n    s = """a\nb"""\n'  # noqa: RUF001
WINDOWS = CLEAN.replace("\n", "\r\n")

SAVED = {
    "CRLF": WINDOWS.encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "doubled CR": CLEAN.replace("\n", "\r\r\n").encode(),
    "BOM": codecs.BOM_UTF8 + WINDOWS.encode(),
    "Notepad's Unicode": WINDOWS.encode("utf-16"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "UTF-16 with no BOM": CLEAN.encode("utf-16-le"),
    "Windows-1252": WINDOWS.encode("cp1252"),
    "tabs": CLEAN.replace("    ", "\t").encode(),
    "no final newline": CLEAN.rstrip().encode(),
    "emoji in a comment": CLEAN.replace("game", "game 🎮").encode(),
    "a coding line": CLEAN.replace("# Z", "# coding: cp1252 Z").encode("cp1252"),
    "Ctrl-Z at the end": WINDOWS.encode() + b"\x1a",
}
STORED = CLEAN.encode()
RETYPED = {
    "tabs": SAVED["tabs"],
    "emoji in a comment": SAVED["emoji in a comment"],
    "a coding line": SAVED["a coding line"].decode("cp1252").encode(),
}
"""The ways that change the text itself, which the board gets as written."""


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_board_file(tmp_path, way):
    save(tmp_path, {"game.py": SAVED[way]})
    assert bundle_targets([tmp_path / "game.py"]).stored() == {"main.py": RETYPED.get(way, STORED)}


@pytest.mark.parametrize(
    ("saved_as", "typed"),
    [
        ("Zoë's work/my gäme.py", "Zoë's work/my gäme.py"),
        ("GAME.PY", "GAME.PY"),
        ("game.py.txt", "game.py.txt"),
        ("game.py.txt", "game.py"),
        ("work/main.py.txt", "work"),
        ("work/MAIN.PY", "work"),
    ],
)
def test_any_name_and_path_will_do(tmp_path, saved_as, typed):
    save(tmp_path, {saved_as: CLEAN})
    assert bundle_targets([tmp_path / typed]).stored() == {"main.py": STORED}


@pytest.mark.parametrize("words", ["é€", "½×÷", "ñ", "привет", "♥"])  # noqa: RUF001
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_very_short_program_keeps_its_letters(tmp_path, words, encoding):
    code = f'from microbit import *\ndisplay.scroll("{words}")\n'
    save(tmp_path, {"main.py": code.encode(encoding)})
    assert bundle_targets([tmp_path]).get("main.py").source == code


@pytest.mark.boards("stubs", "v1", "v2")
def test_accents_and_emoji_in_strings_reach_the_board(board, tmp_path):
    board.start(save(tmp_path, {"main.py": 'print("café 🎮", len("é🎮"))'.encode("utf-16")}))
    assert board.printed == "café 🎮 2\n"


@pytest.mark.parametrize(
    ("data", "line", "words"),
    [
        ("x = 1\nprint(\u201chi\u201d)\n", 2, "curly quote"),
        ("x = 1\nprint('hi\u2019)\n", 2, "curly quote"),
        ("x = 1\nprint(\u2018hi\u2019)\n".encode("cp1252"), 2, "curly quote"),
        ("if 1:\n\u00a0\u00a0x = 1\n", 2, "no-break space"),
        ("x = 2 \u2013 1\n", 1, "long dash"),
        ("x\u200b = 1\n", 1, "zero width space"),
        ("if 1:\n\tx = 1\n        y = 2\n", 3, "mixes tabs and spaces"),
        ("if 1:\n    x = 1\n\ty = 2\n", 3, "mixes tabs and spaces"),
        ("if 1:\nx = 1\n", 2, "IndentationError"),
        ("x = 1\nif x\n    pass\n", 2, "SyntaxError"),
        ("x = 1\nreturn x\n", 2, "outside function"),
        ("", None, "empty"),
        (codecs.BOM_UTF8 + b" \r\n", None, "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", None, "binary"),
        (b"PK\x03\x04 word/document.xml", None, "Word"),
        (b"%PDF-1.4\n", None, "a PDF"),
        (b"{\\rtf1\\ansi\nx = 1\\par\n}", 1, "rich text"),
        (codecs.BOM_UTF8 + CLEAN.encode("cp1252"), 1, "does not understand"),
        ("#" * limits.SOURCE_BYTES + "\n", None, "too large"),
        ("x = " + "(" * 500 + ")" * 500, 1, "nested too deeply"),
        ("x = 1" + " + 1" * 200, 1, "nested too deeply"),
        ("x = 1" + "+1" * 100_000, None, "nested too deeply"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_unclear_is_named_with_its_line(tmp_path, data, line, words):
    save(tmp_path, {"game.py": data})
    with pytest.raises(BitarcadeError, match=words) as caught:
        bundle_targets([tmp_path / "game.py"])
    assert (caught.value.file, caught.value.line) == (str(tmp_path / "game.py"), line)
    assert caught.value.advice


def test_code_just_inside_the_nesting_limit_can_be_shrunk(tmp_path):
    chain = "if x: print('" + "x" * 20 + "')\n" + "elif x: print(12345)\n" * (limits.NESTING - 10)
    save(tmp_path, {"game.py": f"from wrap import wrap\nx = wrap(1)\n{chain}"})
    assert bundle_targets([tmp_path / "game.py"]).get("main.py").stored.count(b"elif") > 100
