import pytest

from bitarcade import limits
from bitarcade.source.decoding import decode

SENTENCES = {
    "cp1250": "Zażółć gęślą jaźń",
    "cp1251": "Привет, мир! Нажми кнопку",
    "cp1252": "Größe wählen",
    "cp1253": "Πάτησε το κουμπί",
    "cp1254": "Düğmeye bas, başla",
    "cp1255": "שלום עולם",
    "cp1256": "مرحبا بالعالم",
    "cp1257": "Paspausk mygtuką, ačiū",
    "koi8-r": "Привет, мир",
    "cp932": "こんにちは、ゲーム",
    "gbk": "你好世界。得分",
    "big5": "你好世界。得分",
    "cp949": "안녕하세요",
}
WORDS = {"£5": "cp1252", "±°": "cp1252", "ñ": "cp1252", "счёт": "cp1251", "得点": "cp932"}


@pytest.mark.parametrize("encoding", SENTENCES)
@pytest.mark.parametrize("first", ["", "# coding: {}\n"])
def test_a_sentence_is_read_in_the_encoding_of_its_language(encoding, first):
    text = f'{first.format(encoding)}from microbit import *\nprint("{SENTENCES[encoding]}")\n'
    assert decode(text.encode(encoding), "main.py") == text


@pytest.mark.parametrize("words", ["Price: £5", "£2 each", "€5", "Spend €10", "20°C"])
@pytest.mark.parametrize("line", ['print("{}")\nx = 1', 'display.scroll("{}")', "# {}\nsleep(100)"])
def test_one_symbol_in_a_windows_1252_program_is_read_as_it_was_typed(words, line):
    text = f"from microbit import *\n{line.format(words)}\n"
    assert decode(text.replace("\n", "\r\n").encode("cp1252"), "main.py") == text


@pytest.mark.parametrize("words", WORDS)
def test_a_coding_line_settles_what_is_too_short_to_tell(words):
    text = f"# -*- coding: {WORDS[words]} -*-\n# {words}\n"
    assert decode(text.encode(WORDS[words]), "main.py") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("words", [*WORDS, "“hi”", "é€", "🎮", "+AGE-", "~{ab~}"])
def test_a_very_short_unicode_program_is_never_garbled(words, encoding):
    for text in (f"# {words}\nx=1\n", f'# coding: cp1251\nprint("{words}")\n'):
        assert decode(text.encode(encoding), "main.py") == text


def test_the_first_accent_may_come_at_the_end_of_the_longest_file():
    text = "#" * (limits.SOURCE_BYTES - 10) + "\n# é\n"
    assert decode(text.encode(), "main.py")[-4:] == "# é\n"
