import pytest

from bitarcade.source.decoding import decode


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("words", ["£5", "“hi”", "±°", "café"])
def test_a_very_short_program_is_not_taken_for_another_encoding(words, encoding):
    for text in (f"# {words}\nx=1\n", f"# {words}\nx=1\n "):
        assert decode(text.encode(encoding), "main.py").strip() == text.strip()
