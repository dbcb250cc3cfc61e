"""A crash is put down to its true cause, in the user's own names."""

import pytest
import uflash

from bitarcade.source.api import suggest
from tests.checking.support import places, reading_of
from tests.commands import bitarcade, save

ASSEMBLER = """
@micropython.asm_thumb
def double(r0):
    add(r0, r0, r0)
print(double(21))
"""


def run(folder, code, on, ms=1000):
    save(folder, {"a.py": "from microbit import *\n" + code})
    return bitarcade("run", "a.py", "--on", on, "--for", str(ms))


@pytest.mark.slow
@pytest.mark.parametrize("board", ["v1", "v2"])
def test_inline_assembler_passes(checked, board):
    verdict = checked(ASSEMBLER, board, play_ms=500)
    assert verdict.passed and not verdict.warnings


def test_the_stubs_say_that_they_cannot_run_assembler(folder):
    assert "the stubs cannot run inline assembler" in run(folder, ASSEMBLER, "stubs").output


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "on", "said"),
    [
        ("a=[]\nfor i in range(9999): a.append(str(i)*9)", "v1", "V1 ran out of memory"),
        ("import machine\nprint(machine.mem32[0x30000000])", "v1", "machine.mem32"),
        ("import radio\nradio.config(length=200, queue=60)\nradio.on()", "v1", "radio's queue"),
        ("a = bytes(20000)", "v1", "It filled up"),
        ("\uff58 = 2\nprint(x)", "stubs", "\uff58 is a fullwidth latin small letter x"),
        ("x = 2\nprint(\uff58)", "v2", "\uff58 is a fullwidth latin small letter x"),
        ("import radio\nradio.on()\nradio.send('a' * 40)", "v2", "line 4: a radio message was cut"),
        ("import radio\nradio.on()\nradio.send(Image.HEART)", "v1", "send a short name"),
        ("import radio\nradio.on()\nradio.send(Image.HEART)", "v2", "send a short name"),
        ("import radio\nradio.on()\nradio.send(Image.HEART)", "stubs", "send a short name"),
    ],
)
def test_run_names_the_cause(folder, code, on, said):
    assert said in run(folder, code, on).output


@pytest.mark.slow
@pytest.mark.parametrize("command", [("check", "--board"), ("run", "--on")])
@pytest.mark.parametrize(
    ("code", "too_old"),
    [
        ("from microbit import *\nrun_every(print, s=1)", True),
        ("from microbit import scale", True),
        ("from microbit import *\naccelerometer.get_strength()", True),
        ("import log", True),
        ("import lgo", False),
        ("display.clear()\nfrom microbit import *", False),
    ],
)
def test_a_hex_with_an_old_micropython(folder, command, code, too_old):
    (folder / "a.hex").write_text(uflash.embed_fs_uhex(uflash._RUNTIME, code.encode()))
    output = bitarcade(command[0], "a.hex", command[1], "v2", "--for", "500").output
    assert f"line {1 + code.startswith('from microbit import *')}" in output
    assert ("MicroPython is too old" in output) == too_old


def test_a_feature_that_is_newer_than_our_micropython():
    problems = reading_of("from microbit import *\nmicrophone.record(1)", "v2").problems
    assert places(problems) == [(2, "too-new")] and "MicroPython 2.1.2" in problems[0].what


@pytest.mark.parametrize(
    ("typed", "choices", "meant"),
    [
        ("ValueException", "BaseException Exception ValueError", None),
        ("_speed", "speed _speed_now _SPEED_MAX", None),
        ("_speed", "speed _speed_now", "_speed_now"),
        ("button_c", "button_a button_b", None),
        ("isplay", "display", "display"),
        ("Sleep", "sleep", "sleep"),
    ],
)
def test_no_suggestion_is_better_than_a_wrong_one(typed, choices, meant):
    assert suggest(typed, choices.split(), "") == (f"Did you mean {meant}?" if meant else "")


@pytest.mark.slow
def test_a_traceback_of_shrunk_code_has_the_names_and_lines_of_the_source(folder):
    filler = "".join(f"def unused_{n}(value):\n    return value + {n}\n" for n in range(60))
    code = f"""from loop import tick
from sprite import Sprite
def make_walls(level):
    for _ in range(level):
        tick([Sprite("one", 0)], 10)
def play_level(level):
    for _ in range(level):
        make_walls(level)
play_level(1)
{filler}"""
    output = run(folder, code, "v1", 3000).output
    assert 'File "a.py", line 9, in play_level\n  File "a.py", line 6, in make_walls' in output
    assert 'File "loop.py"' in output and 'File "sprite.py"' in output and "in draw\n" in output
