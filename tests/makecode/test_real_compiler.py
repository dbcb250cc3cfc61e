"""The same MakeCode Python, built by MakeCode's compiler and by our translator, does the same."""

from functools import cache
from typing import NamedTuple

import pytest

from bitarcade.board.words import words_since
from bitarcade.testing import Player
from tests.makecode.compiler import makecode_hex
from tests.makecode.support import PROGRAMS, bundle, lines

pytestmark = pytest.mark.slow

BOARDS = ["stubs", "v1", "v2"]

# A picture may come this much earlier or later, plus this share of the time since the first.
SLACK_MS = 50
DRIFT = 0.03


def code(name):
    return (PROGRAMS / f"oracle_{name}.py.txt").read_text(encoding="utf-8")


def to_the_end(board):
    board.run_until(lambda: "done" in board.printed, within_ms=15_000)


def play_the_game(board):
    """Each input comes between two of the ball's steps."""
    for step, buttons in {1: "A", 3: "B", 5: "AB", 9: "B"}.items():
        board.run(board.frames[0].ms + 405 * step + 80 - board.now_ms)
        board.press(buttons)
    to_the_end(board)


def try_the_sensors(board):
    board.set(temperature=27, pin1=500, pin8=1023)
    for direction in ("left", "up"):
        board.tilt(direction, 30)
        board.run(300)
        board.press("A")
        board.run(200)
    board.touch(2, ms=300)
    board.gesture("shake")
    board.run(1200)


class Trace(NamedTuple):
    lines: list
    frames: list
    notes: list


def trace(program, on, script):
    board = Player(on)
    try:
        board.start(program)
        script(board)
        return Trace(lines(board), list(board.frames), list(board.notes))
    finally:
        board.close()


@pytest.fixture(scope="module")
def real_hex(tmp_path_factory):
    @cache
    def real_hex(name):
        path = tmp_path_factory.mktemp("hex") / f"{name}.hex"
        path.write_text(makecode_hex(code(name), python=True), encoding="ascii")
        return path

    return real_hex


@pytest.fixture(scope="module")
def real(real_hex):
    return cache(lambda name, on, script: trace(real_hex(name), on, script))


def firmware_like(on):
    return "v2" if on == "stubs" else on


def assert_same_screens(ours, theirs):
    assert [frame.pixels for frame in ours.frames] == [frame.pixels for frame in theirs.frames]
    for mine, wanted in zip(ours.frames, theirs.frames, strict=True):
        ms = wanted.ms - theirs.frames[0].ms
        assert mine.ms - ours.frames[0].ms == pytest.approx(ms, abs=SLACK_MS + DRIFT * ms)


@pytest.mark.parametrize("on", BOARDS)
@pytest.mark.parametrize(
    ("name", "script", "count"),
    [("numbers", to_the_end, 48), ("language", to_the_end, 35), ("sensors", try_the_sensors, 20)],
)
def test_it_prints_the_same(real, on, name, script, count):
    theirs = real(name, firmware_like(on), script)
    assert len(theirs.lines) == count
    assert trace(bundle(code(name)), on, script).lines == theirs.lines


@pytest.mark.parametrize("on", BOARDS)
def test_pictures_and_text_are_those_of_a_real_v1(real, on):
    ours, theirs = trace(bundle(code("screen")), on, to_the_end), real("screen", "v1", to_the_end)
    assert len(theirs.frames) > 90
    assert_same_screens(ours, theirs)
    assert ours.lines == theirs.lines


def test_a_real_v2_differs_only_in_starting_each_scroll_sooner(real):
    v1, v2 = (real("screen", on, to_the_end).frames for on in ("v1", "v2"))
    assert len(v1) - len(v2) == 2 * 2
    assert [frame.pixels for frame in v1[-45:]] == [frame.pixels for frame in v2[-45:]]


@pytest.mark.parametrize("on", ["v1", "v2"])
def test_text_that_pushes_a_picture_off_is_read(real, on):
    assert words_since(real("screen", on, to_the_end).frames, 0).split()[:3] == ["Hi", "7", "-0.67"]


@pytest.mark.parametrize("on", BOARDS)
def test_a_sprite_game_plays_the_same(real, on):
    theirs = real("game", firmware_like(on), play_the_game)
    ours = trace(bundle(code("game")), on, play_the_game)
    assert {"A", "B", "AB"} < set(theirs.lines)
    assert ours.lines == theirs.lines
    assert_same_screens(ours, theirs)
    assert len(theirs.notes) == 4
    for mine, wanted in zip(ours.notes, theirs.notes, strict=True):
        assert mine.hz == pytest.approx(wanted.hz, rel=0.05)  # A real V2 plays flat.
        assert mine.duration_ms == pytest.approx(wanted.duration_ms, abs=SLACK_MS)


@pytest.mark.parametrize("on", BOARDS)
def test_a_translation_and_a_real_hex_hear_each_other(real_hex, on):
    ours = Player(on)
    try:
        theirs = ours.partner(firmware_like(on))
        ours.start(bundle(code("radio")))
        theirs.start(real_hex("radio"), seed=1)
        for sender in (ours, theirs):
            sender.press("A")
            sender.run(500)
        heard = ["number -7", "number 0.25", "value much too 12", "string over nineteen lette"]
        assert lines(ours) == lines(theirs) == heard
    finally:
        ours.close()
