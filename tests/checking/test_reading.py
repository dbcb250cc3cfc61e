"""What `check` finds by reading alone."""

import ast

import pytest

from bitarcade.checking import depth
from bitarcade.models import FACTS
from bitarcade.paths import GAMES, LIB, MAKECODE
from bitarcade.source import api
from bitarcade.source.syntax import unsupported
from tests.checking.support import reading_of
from tests.list_api import ask_firmware

HEAD = "from microbit import *\n"


@pytest.mark.parametrize(
    ("line", "code", "fine_on_v2"),
    [
        ("speaker.off()", "v2-only", True),
        ("import log", "v2-only", True),
        ("from microbit import pin_logo", "v2-only", True),
        ("pin0.set_touch_mode(1)", "v2-only", True),
        ("x = property(len)", "v2-only", True),
        ("x: int = 1", "unsupported-syntax", True),
        ("x = 1_000", "unsupported-syntax", True),
        ("x = f'{1}'", "unsupported-syntax", False),
        ("display.scrol('a')", "no-member", False),
        ("buton_a.is_pressed()", "no-name", False),
        ("import typing", "laptop-only", False),
        ("import nowhere", "no-module", False),
        ("from helper import totl", "not-in-file", False),
        ("display.set_pixel(4 / 2, 0, 9)", "float-pixel", False),
    ],
)
def test_a_fault_in_code_that_play_never_reaches_is_found(line, code, fine_on_v2):
    source = f"{HEAD}def late():\n    {line}\nsleep(99999)\nlate()"
    (problem,) = reading_of(source, helper="total = 1").problems
    assert (problem.code, problem.file, problem.line) == (code, "main.py", 3)
    assert (not reading_of(source, "v2", helper="total = 1").problems) == fine_on_v2


def test_the_wording_of_what_is_missing():
    lines = {
        "speaker.off()": "a micro:bit V1 has no speaker; only a V2 has",
        "import log": "no module called log; only a V2 has",
        "pin0.set_touch_mode(1)": "pin0.set_touch_mode; only a V2",
        "x: int = 1": "annotations on variables",
        "x = 1_000": "inside numbers",
        "x = f'{1}'": "f-strings",
        "display.scrol('a')": "Did you mean display.scroll?",
        "x = Image.Heart": "Did you mean Image.HEART?",
        "buton_a.is_pressed()": "Did you mean button_a?",
        "x = true": "Did you mean True?",
        "import microbit as m; m.dispaly.clear()": "Did you mean display?",
        "music.play('c')": "`import music`",
        "import random; random.shuffle([])": "items.pop",
        "import typing": "though a laptop has",
        "import sprites": "Did you mean sprite?",
        "import nowhere": "Put nowhere.py beside",
        "from helper import totl": "Did you mean total?",
        "display.set_pixel(4 / 2, 0, 9)": "whole numbers",
    }
    found = reading_of(HEAD + "\n".join(lines), helper="total = 1").problems
    for problem, words in zip(found, lines.values(), strict=True):
        assert words in str(problem)


@pytest.mark.parametrize(
    "source",
    [
        "try:\n    speaker.on()\nexcept NameError:\n    pass",
        "try:\n import log\n V2 = True\nexcept ImportError:\n V2 = False\nif V2:\n speaker.on()",
        "import microbit\nif hasattr(microbit, 'speaker'):\n    microbit.speaker.on()",
        "def f(a: Anything) -> list[Else]:\n    return a",
        "def f():\n    global late\n    late = 1\ndef g():\n    return late",
        "def f(display):\n    display.anything()",
        "display.set_pixel(int(4 / 2), 4 // 2, round(1.5))",
        "print([n for n in range(3)], __name__)",
    ],
)
def test_sound_code_is_left_in_peace(source):
    reading = reading_of(HEAD + source)
    assert reading.problems + reading.warnings == []


@pytest.mark.slow
def test_our_own_board_code_needs_a_v2_only_for_the_microphone():
    sources = {
        f.stem: f.read_text("utf-8")
        for folder in (LIB, MAKECODE, GAMES)
        for f in folder.glob("*.py")
    }
    reading = reading_of("", "v1", **sources)
    (for_v2_alone,) = reading.problems + reading.warnings
    assert (for_v2_alone.file, for_v2_alone.code) == ("mc_noises.py", "v2-only")


def chain(length):
    functions = "".join(f"def f{n}(a):\n    return f{n + 1}(a)\n" for n in range(1, length))
    return f"{functions}def f{length}(a):\n    return a + 'd'\nprint(f1('en'))\n"


@pytest.mark.boards("v1", "v2")
def test_the_longest_chain_of_calls_is_the_firmwares(board):
    most = FACTS[board.on].nested_calls
    board.start({"main.py": chain(most if board.on == "v1" else 30)})  # V2's depends on the code.
    assert board.printed == "end\n"
    with pytest.raises(AssertionError, match="recursion"):
        board.start({"main.py": chain(most + 1)})
        board.run(500)
    assert depth.too_deep({"main": ast.parse(chain(most))}, board.on) == []
    assert len(depth.too_deep({"main": ast.parse(chain(most + 1))}, board.on)) == most + 1


SYNTAX = [
    *"f'a'|x:int=1|1_000|(x:=1)|async def f():pass|[*[1],2]|{**{}}|max(*[1],2)|1j".split("|"),
    *"def f(a,/):pass|dict(**{},**{})|a,*b=1,2|def f(*,a):pass|max(0,*[1])|dict(*[],a=1)".split(
        "|"
    ),
]


@pytest.mark.boards("v1", "v2")
def test_the_syntax_that_we_call_missing_is_what_the_firmware_refuses(board):
    main = f"for s in {SYNTAX!r}:\n try:exec(s)\n except SyntaxError:print(s)"
    board.start({"main.py": main})
    board.run_until(lambda: board.device.finished)
    assert board.printed.splitlines() == [
        text for text in SYNTAX if unsupported(ast.parse(text), text, board.on)
    ]


@pytest.mark.parametrize("model", ["v1", "v2"])
def test_the_listed_names_are_the_firmwares(model):
    listed = ask_firmware(model)
    assert len(listed) > len(FACTS[model].modules)
    for path, names in listed.items():
        assert api.members(path, model) == set(names.split())


@pytest.mark.parametrize(("lines", "more"), [(21, "is 1 more problem"), (150, "are 130 more")])
def test_problems_past_the_first_twenty_are_counted(lines, more):
    reading = reading_of("".join(f"print(lost{n})\n" for n in range(lines)))
    (rest,) = reading.warnings
    assert len(reading.problems) == 20 and rest.line == 21 and more in rest.what


def test_warnings_past_the_first_twenty_are_counted():
    reading = reading_of("from microbit import *\n" + "if button_a.was_pressed: pass\n" * 23)
    assert len(reading.warnings) == 21 and "3 more warnings" in reading.warnings[-1].what
