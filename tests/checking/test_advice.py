"""Advice names the true cause. The wording of advice on a crash is pinned here alone."""

import pytest

from bitarcade.board import ProgramError
from bitarcade.board.events import StackFrame
from bitarcade.bundling import bundle_sources, bundle_targets
from bitarcade.checking.advice import diagnose
from bitarcade.checking.causes import advice_for
from bitarcade.checking.judge import check
from tests.commands import bitarcade, save

CRASHES = {
    "pin4.read_analog()": "display.off()",
    "pin5.write_digital(1)": "buttons A and B",
    "pin0.write_digital(5)": "0 or 1",
    "pin0.write_analog(2000)": "0 to 1023",
    "music.pitch(0, 9, 0)": "pin0",
    "Image.HEART.fill(1)": "copy()",
    "Image('xx')": "rows of digits",
    "Image(2, 2) + Image.SAD": "one size",
    "Image.SAD.get_pixel(9, 0)": "0 to 4",
    "radio.config(group=999)": "group goes to 255",
    "random.randint(5, 1)": "no number to pick",
    "random.choice([])": "empty list",
    "display.scroll(temperature)": "without its brackets",
    "button_a.get_presses + 1": "without its brackets",
    "None + 1": "is None",
    "'a' + 1": "str(...)",
    "1 + 'a'": "str(...)",
    "'a' > 1": "str(...)",
    "sleep('1')": "needs a number",
    "[1][0.5]": "whole number",
    "int('a')": "not a number",
    "len(1)": "needs a list or text",
    "list(1)": "range(...)",
    "a = 1; a()": "not a function",
    "a = 1; a[0]": "only picks from",
    "a = 'a'; a[0] = 1": "cannot be changed",
    "a, b = 1, 2, 3": "as many names",
    "[].pop()": "nothing in it",
    "max([])": "nothing in it",
    "[].remove(1)": "not there",
    "''.join([1])": "every item",
    "'%d %d' % 1": "marks",
    "'{} {}'.format(1)": "more {} marks",
    "{}['empty list']": "dictionary",
    "{[]: 1}": "cannot be a key",
    "math.sqrt(-1)": "negative",
    "bytes([300])": "0 to 255",
    "open('a', 'a')": "To add to one",
    "open('a')": "not on the board",
    "i2c.read(60, 1)": "No I2C device",
    "uart.write(1)": "needs bytes",
    "sleep()": "does not match",
    "display.show(1, dely=1)": "no argument of that name",
    "raise ValueError('invalid pitch')": "raises this error itself",
}
ON_ONE = {
    "v1": {"music.pitch(9000, 9)": "A pitch must", "radio.off(); radio.send('a')": "radio.on()"},
    "v2": {"round(254, -1)": "round(n / 10)", "'a'.startswith(('a', 'b'))": "one piece of text"},
}


@pytest.mark.boards("v1", "v2")
def test_the_firmwares_own_errors_each_get_their_cause(board):
    crashes = CRASHES | ON_ONE[board.on]
    main = """from microbit import *
import math, music, radio, random
file = open("lines.txt")
for _ in range(%d):
    try:
        exec(file.readline())
        print("nothing")
    except Exception as error:
        print(repr(error).split("(")[0] + (": " + str(error) if str(error) else ""))
"""
    board.start({"main.py": main % len(crashes), "lines.txt": "\n".join(crashes)})
    board.run_until(lambda: board.device.finished)
    errors = zip(crashes.items(), board.printed.splitlines(), strict=True)
    assert [
        (code, said) for (code, words), said in errors if words not in advice_for(said, code)
    ] == []


NO_SPRITE = """dot: game.LedSprite = None
def on_forever():
    dot.change(LedSpriteProperty.Y, 1)
basic.forever(on_forever)"""


@pytest.mark.parametrize(
    ("source", "line", "words", "never"),
    [
        ("def read():\n    return 3\nreed == read()", 3, "use one =", "Did you mean"),
        ("lives = 3\nif lives = 0:\n    pass", 2, "Use ==", ":="),
        ("if 1:\n    pass\nelse if 2:\n    pass", 3, "elif", "colon"),
        ("a = randint(1, 9)\nb = int(input())", 1, "`from random import randint`", "MakeCode"),
        ("radio.send_bytes(b'a')", 1, "`import radio`", "MakeCode"),
        ("m = gadget.make(1)\nm.set(4)\nbasic.pause(1)", 1, "extensions are not", "set"),
        ("basic.pause(1)\nradio.raise_event(1, 2)", 2, "radio.raise_event", "docs/"),
        (NO_SPRITE, 3, "`dot` is still None", "shift"),
        (NO_SPRITE.replace("\n", "\n\n", 1), 4, "`dot` is still None", "shift"),
        ("from scores import nothing", 1, "game_over", "the dot"),
    ],
)
def test_a_slip_is_named_for_what_it_is(tmp_path, source, line, words, never):
    save(tmp_path, {"a.py": source})
    (problem,) = check(str(tmp_path / "a.py"), "v1", play_ms=500).problems
    assert problem.line == line
    assert words in problem.what + problem.advice
    assert never not in problem.what + problem.advice


def test_memory_that_fills_in_play_is_not_blamed_on_the_files_size(tmp_path):
    save(tmp_path, {"a.py": "a = None\nwhile True:\n    a = [a]"})
    report = bitarcade("run", tmp_path / "a.py", "--on", "v1", "--for", 1000).stderr
    assert "keeps growing" in report
    bundle = bundle_sources({"main.py": "".join(f"print({n})\n" for n in range(300))})
    error = ProgramError("MemoryError", "", bundle.files[0].path, None)
    assert "about 1 KB" in diagnose(error, "v1", bundle, at_ms=500).advice
    assert "keeps growing" in diagnose(error, "v1", bundle, at_ms=60_000).advice


def test_only_a_module_of_the_users_own_is_to_be_split():
    bundle = bundle_sources({"main.py": "import wrap\nimport mine\n", "mine.py": "x = 1\n"})
    errors = (ProgramError("MemoryError", "", bundle.files[0].path, line) for line in (1, 2))
    ours, theirs = (diagnose(error, "v1", bundle).advice for error in errors)
    assert "Import less" in ours and "split" not in ours and "split it" in theirs


def test_advice_about_memory_names_the_code_that_took_it(tmp_path):
    bitarcade("new", str(tmp_path / "mine"), "--from", "football")
    bundle = bundle_targets([tmp_path / "mine"])
    game = bundle.get("mine.py").path
    error = ProgramError("MemoryError", "", game, 50, (StackFrame(game, 50, True),))
    advice = diagnose(error, "v1", bundle).advice
    assert f"of code took much of it, chiefly {game} (1." in advice and "lib/controls.py" in advice
    assert "of code" not in diagnose(error, "v2", bundle).advice


def test_a_files_name_keeps_its_small_letter():
    bundle = bundle_sources({"main.py": "from tools import best", "tools.py": "worst = 1"})
    error = ProgramError("ImportError", "cannot import name best", bundle.files[0].path, 1)
    assert "best. tools.py has no best." in diagnose(error, "v1", bundle).what


@pytest.mark.parametrize("sign", ["__gt__", ""])
def test_two_objects_of_one_class_are_not_told_to_be_the_same_kind(sign):
    assert "method" in advice_for(f"TypeError: unsupported types for {sign}: 'Card', 'Card'")


@pytest.mark.parametrize(
    ("source", "name", "code"),
    [
        ("import music as m\nm.plya('c')", "plya", "no-member"),
        ("from microbit import *\npin0.set_touch_mode(1)", "set_touch_mode", "v2-only"),
        ("import tools\ntools.best", "best", "not-in-file"),
        ("def f(display):\n display.best", "best", "AttributeError"),
    ],
)
def test_a_crash_at_a_missing_member_gets_the_cause_that_reading_gives(source, name, code):
    bundle = bundle_sources({"main.py": source, "tools.py": "worst = 1"})
    message = f"'module' object has no attribute '{name}'"
    error = ProgramError("AttributeError", message, bundle.get("main.py").path, 2)
    problem = diagnose(error, "v1", bundle)
    assert (problem.line, problem.code) == (2, code)
