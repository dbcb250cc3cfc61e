"""Advice names the true cause. Its wording is pinned by the tables here alone."""

from functools import cache

import pytest

from bitarcade.board import ProgramError
from bitarcade.board.events import StackFrame
from bitarcade.bundling import bundle_sources, bundle_targets
from bitarcade.checking.advice import diagnose
from bitarcade.checking.causes import advice_for
from bitarcade.checking.judge import check
from tests.checking.support import places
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
ONE_CLASS = "method"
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


SLIPS = {
    "== for =": ("def read():\n    return 3\nreed == read()", 3, "no-name"),
    "= for ==": ("lives = 3\nif lives = 0:\n    pass", 2, None),
    "else if": ("if 1:\n    pass\nelse if 2:\n    pass", 3, None),
    "bare randint": ("a = randint(1, 9)\nb = int(input())", 1, "no-name"),
    "bare radio": ("radio.send_bytes(b'a')", 1, "no-name"),
    "extension": ("m = gadget.make(1)\nm.set(4)\nbasic.pause(1)", 1, None),
    "untranslated": ("basic.pause(1)\nradio.raise_event(1, 2)", 2, None),
    "no sprite": (NO_SPRITE, 3, "AttributeError"),
    "no sprite, lower down": (NO_SPRITE.replace("\n", "\n\n", 1), 4, "AttributeError"),
    "not in lib": ("from scores import nothing", 1, "not-in-file"),
}
LONG = {"main.py": "".join(f"print({n})\n" for n in range(300))}
IMPORTS = {"main.py": "import wrap\nimport mine\n", "mine.py": "x = 1\n"}
TOOLS = {"main.py": "from tools import best", "tools.py": "worst = 1"}
# The files, the error, its line and its time, and then the code that it should get.
HUGE = {"main.py": "".join(f"print({n}, {n} + 1)\n" for n in range(600))}
ERRORS = {
    "compiling": (LONG, "MemoryError", "", None, 500, "file-too-large"),
    "compiling for longer": (HUGE, "MemoryError", "", None, 6000, "file-too-large"),
    "playing": (LONG, "MemoryError", "", None, 60_000, "heap-filled"),
    "importing ours": (IMPORTS, "MemoryError", "", 1, 0, "library-too-large"),
    "importing theirs": (IMPORTS, "MemoryError", "", 2, 0, "module-too-large"),
    "small letter": (TOOLS, "ImportError", "cannot import name best", 1, 0, "not-in-file"),
}
# What each case must say, and what it must not.
WORDING = {
    "== for =": ("use one =", "Did you mean"),
    "= for ==": ("Use ==", ":="),
    "else if": ("elif", "colon"),
    "bare randint": ("`from random import randint`", "MakeCode"),
    "bare radio": ("`import radio`", "MakeCode"),
    "extension": ("extensions are not", "set"),
    "untranslated": ("radio.raise_event", "docs/"),
    "no sprite": ("`dot` is still None", "shift"),
    "no sprite, lower down": ("`dot` is still None", "shift"),
    "not in lib": ("game_over", "the dot"),
    "compiling": ("about 1 KB", "keeps growing"),
    "compiling for longer": ("Shorten the program", "Split"),
    "playing": ("keeps growing", "too large"),
    "importing ours": ("Import less", "split"),
    "importing theirs": ("split it", "library"),
    "small letter": ("best. tools.py has no best.", "Tools.py"),
    "much code": (" KB: mine/main.py 1.", "too large"),
    "much of our code": ("lib/vector.py 0.", "too large"),  # The small ones are easiest to drop.
    "much code, and the room for it": ("room for about 5 KB of code, and this is ", "too large"),
    "much code, on a V2": ("keeps growing", "of code"),
}


@pytest.fixture(scope="module")
def problem_in(tmp_path_factory):
    @cache
    def find(case):
        folder = tmp_path_factory.mktemp("advice")
        if case in SLIPS:
            save(folder, {"a.py": SLIPS[case][0]})
            (problem,) = check(str(folder / "a.py"), "v1", play_ms=500).problems
            return problem
        if case in ERRORS:
            files, kind, message, line, at_ms, _ = ERRORS[case]
            error = ProgramError(kind, message, "main.py", line)
            return diagnose(error, "v1", bundle_sources(files), at_ms)
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(folder)
            bitarcade("new", "mine", "--from", "football")
            bundle = bundle_targets(["mine"])
        game = bundle.get("mine.py").path
        error = ProgramError("MemoryError", "", game, 50, (StackFrame(game, 50, True),))
        return diagnose(error, "v2" if "V2" in case else "v1", bundle)

    return find


@pytest.mark.parametrize("case", SLIPS)
def test_a_slip_is_found_at_its_line(problem_in, case):
    assert places([problem_in(case)]) == [SLIPS[case][1:]]


@pytest.mark.parametrize("case", ERRORS)
def test_an_error_is_put_down_to_its_cause(problem_in, case):
    *_, line, _, code = ERRORS[case]
    assert places([problem_in(case)]) == [(line, code)]


@pytest.mark.parametrize("case", WORDING)
def test_the_wording(problem_in, case):
    words, never = WORDING[case]
    said = (problem_in(case).what + problem_in(case).advice).replace("\\", "/")
    assert words in said and never not in said


def test_run_gives_the_same_advice(tmp_path):
    save(tmp_path, {"a.py": "a = None\nwhile True:\n    a = [a]"})
    report = bitarcade("run", tmp_path / "a.py", "--on", "v1", "--for", 1000).stderr
    assert WORDING["playing"][0] in report


@pytest.mark.parametrize("sign", ["__gt__", ""])
def test_two_objects_of_one_class_are_not_told_to_be_the_same_kind(sign):
    assert ONE_CLASS in advice_for(f"TypeError: unsupported types for {sign}: 'Card', 'Card'")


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
