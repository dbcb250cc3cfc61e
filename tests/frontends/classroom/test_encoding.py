"""Saving changes only the lines that were edited."""

import codecs
import random

import pytest

from bitarcade.errors import BitarcadeError
from bitarcade.frontends.classroom.editing.encoding import encode_like
from bitarcade.source.decoding import decode

RUSSIAN = "# Привет, мир! Нажми кнопку\n"


def edit(old, before, after):
    return encode_like(old, decode(old, "game.py").replace(before, after), "game.py")


@pytest.mark.parametrize(
    ("mark", "codec", "words"),
    [
        ("", "utf-8", "é\u2028\x85\f🎮"),
        ("\ufeff", "utf-8", "é"),
        ("\ufeff\ufeff", "utf-8", "é"),
        ("\ufeff", "utf-16-le", "\u0a41\u0100\u0d0a"),  # These hold the bytes of line ends.
        ("\ufeff", "utf-16-be", "\u0100\u0a41"),
        ("", "utf-16-le", "café"),
        ("\ufeff", "utf-32-le", "é"),
        ("", "cp1251", "Привет, мир"),
        ("", "cp932", "こんにちは、ゲーム"),
        ("", "iso2022-jp", "こんにちは"),
        ("", "cp866", "Привет, мир"),  # Misread, as is the next.
        ("", "mac-roman", "Größe"),
    ],
    ids=ascii,
)
def test_other_lines_keep_their_bytes_and_their_ends(mark, codec, words):
    chance = random.Random(1)
    for _ in range(10):
        lines = [f"# {words}", "a = 1 ", "a = 1 ", "x = 1", "a = 1 ", f"print('{words}')"]
        ends = [*chance.choices(["\n", "\r\n", "\r", "\r\r\n"], k=5), chance.choice(["", "\n"])]
        text = mark + "".join(map(str.__add__, lines, ends))
        old = text.encode(codec)
        assert edit(old, "", "") == old
        assert edit(old, "x = 1", "x = 2") == text.replace("x = 1", "x = 2").encode(codec)
        assert edit(old, "x = 1\n", "") == text.replace(f"x = 1{ends[3]}", "").encode(codec)


@pytest.mark.parametrize(
    ("old", "text", "new"),
    [
        (b"a\r\nb", "a\nb\nc\n", b"a\r\nb\r\nc\r\n"),
        (b"a\r\nb", "a\nc\n", b"a\r\nc"),
        (b"a\r\nb\nc\n", "b\nc\na\n", b"b\nc\na\r\n"),
        (b"a\na\r\na\r", "b\na\na\n", b"b\na\r\na\r"),
        (b"a = 1\r\n" * 30 + b"\x1a", "a = 1\n" * 31, b"a = 1\r\n" * 31 + b"\x1a"),
        (codecs.BOM_UTF8, "a\n", codecs.BOM_UTF8 + b"a"),
        (b"a\r\n", "", b"\r\n"),
        (b"a\rb\n\nc\n", "a\n\nc\n", b"a\r\rc\n"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_lines_can_be_added_moved_and_removed(old, text, new):
    assert encode_like(old, text, "game.py") == new


def test_any_edit_among_mixed_line_ends_reads_back_as_typed():
    chance = random.Random(1)
    for _ in range(300):
        lines, ends = ["", "", "a = 1", "b = 2"], ["\n", "\r\n", "\r"]
        old = "".join(chance.choice(lines) + chance.choice(ends) for _ in range(5))
        old = f"x = 0\r{old}{chance.choice(lines)}".encode()
        text = "\n".join(chance.choices([*lines, "x = 0", "new"], k=6)) + "\n"
        assert edit(old, "", "") == old
        assert decode(encode_like(old, text, "game.py"), "game.py") == text


def test_new_letters_go_in_the_files_own_encoding():
    new = edit(f"{RUSSIAN}x\n".encode("cp1251"), "x", "# счёт")
    assert new == f"{RUSSIAN}# счёт\n".encode("cp1251")
    assert edit(b"# coding: cp1252\nx\n", "x", "'£'") == b"# coding: cp1252\n'\xa3'\n"


def test_a_file_with_nothing_to_lose_becomes_utf_8():
    assert edit(b"a\r\nx\r\n", "x", "'£'") == "a\r\n'£'\r\n".encode()
    assert edit(f"a\n{RUSSIAN}".encode("cp1251"), RUSSIAN, "# 🎮\n") == "a\n# 🎮\n".encode()


def test_a_coding_line_can_be_added_to_a_misread_file():
    old = 'print("счёт")\n'.encode("cp1251")
    new = edit(old, "print", "# coding: cp1251\nprint")
    assert decode(new, "game.py") == '# coding: cp1251\nprint("счёт")\n'


@pytest.mark.parametrize("first", [RUSSIAN, "# coding: cp1251\n"], ids=["guessed", "declared"])
def test_a_letter_that_the_file_cannot_hold_is_refused(first):
    with pytest.raises(BitarcadeError, match="Windows-1251") as caught:
        edit(f"{first}x\n".encode("cp1251"), "x", "# 🎮")
    assert (caught.value.file, caught.value.line) == ("game.py", 2)
