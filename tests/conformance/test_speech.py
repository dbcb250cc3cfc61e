"""Only the stubs can tell the words and the names. The firmware is the judge of the rest."""

import pytest

from bitarcade.board import power_on
from bitarcade.bundling import bundle_sources
from tests.conformance.harness import both, printed_in_full, same_answers


def test_the_stubs_report_words_and_the_names_of_sounds():
    code = """
from microbit import *
import speech
speech.say("Hello", pitch=90)
speech.sing("#115DOWWW")
audio.play(Sound.GIGGLE)
audio.play(audio.SoundEffect(duration=100))
audio.play([audio.AudioFrame()] * 50)
"""
    with power_on(bundle_sources({"main.py": code}), "stubs") as board:
        board.run(5000)
        assert [heard.text for heard in board.spoken] == ["Hello", "#115DOWWW"]
        assert [heard.text for heard in board.sounds] == ["giggle", "SoundEffect", "AudioFrame"]
        assert board.sounds[1].ms - board.sounds[0].ms == pytest.approx(1491, abs=2)
        assert (board.finished, board.error, board.notices) == (True, None, [])


@pytest.mark.slow
def test_speech_takes_about_as_long_and_is_not_a_write_to_a_pin(model):
    code = """
from microbit import *
import speech
for say in (lambda: speech.say("hello"), lambda: "Sound" in globals() and audio.play(Sound.HELLO)):
    start = running_time()
    say()
    print(running_time() - start)
"""
    stubs, real = boards = both(model, {"main.py": code})
    stubs_ms, real_ms = ([int(ms) for ms in printed_in_full(board)] for board in boards)
    assert stubs_ms == pytest.approx(real_ms, rel=0.3, abs=5)
    assert stubs.pin_changes == real.pin_changes == []


@pytest.mark.slow
def test_speech_errors(model):
    same_answers(
        model,
        """
        !import speech
        speech.say("a" * 81)
        speech.say(5)
        speech.say()
        speech.say("a", 5)
        speech.say("a", loud=5)
        speech.say("a", pitch=5.0)
        speech.say("", pin=None)
        """,
    )
