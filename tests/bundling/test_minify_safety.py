"""Programs that packing could change, run on the firmware both packed and as written."""

import re

import pytest

from bitarcade.board import power_on
from bitarcade.bundling import assemble, bundle_sources, bundle_targets
from bitarcade.bundling.minify import Level, minify
from tests.bundling.programs import Writer
from tests.commands import save

SAVE = """from microbit import reset, sleep
from saved import BEST
print(BEST)
if BEST < 7:
    with open(%s, "w") as file:
        file.write("BEST = 7")
    sleep(20)
    reset()
"""
HERO = "class Hero:\n def __init__(self, gold=1, lives=2):\n  self.gold = gold\n"
SHOW = "def show(first, second=2):\n print(first, second)\n"

# A name, then main.py or all the files, and something that the run must print.
RUNS = {
    "imports round a star": (
        "from wrap import wrap\nfrom microbit import *\nfrom vector import scale, add, clamp\n"
        "print(add((0, 0), scale((1, 2), 3)), clamp(7, 0, 4), wrap(6))",
        "(3, 6) 4",
    ),
    "a star after a constant": (
        "RATE_1MBIT = 9\ndef rate(): return RATE_1MBIT\nfrom radio import *\nprint(rate() == 9)",
        "False",
    ),
    "a module that is rewritten": (
        {"main.py": SAVE % '"saved.py"', "saved.py": "BEST = 0"},
        "0\n7",
    ),
    "under a name that is worked out": (
        {"main.py": SAVE % '"%s.py" % "saved"', "saved.py": "BEST = 0"},
        "0\n7",
    ),
    "a module that is read": (
        {"main.py": "print(open('notes.py').read())", "notes.py": "size = 1  # Mine."},
        "# Mine.",
    ),
    "a name set from outside": (
        {"main.py": "import hud\nhud.lives = 3\nhud.show()", "hud.py": "def show(): print(lives)"},
        "3",
    ),
    "main imported again": (
        {
            "main.py": "score = 4\nif __name__ == '__main__':\n print('go')\n import hud",
            "hud.py": "from main import score\nprint(score)",
        },
        "go\n4",
    ),
    "a module that is not in the bundle": (
        "open('made.py', 'w').close()\nwith open('made.py', 'wb') as file:\n"
        " file.write(b'speed = 5')\nimport made\nclass Car: speed = 1\n"
        "print(made.speed, Car.speed)",
        "5 1",
    ),
    "keywords that become data": (
        HERO + "class Bag(dict): pass\nmake = dict\n"
        "class Sack(dict):\n def __init__(self, lives): super().__init__(lives=lives)\n"
        "print(Bag(gold=5), make(gold=6), Hero(gold=3).gold)",
        "{'gold': 5} {'gold': 6} 3",
    ),
    "dir beside a variable called dir": (
        HERO + "def move(dir): return dir\nprint('gold' in dir(Hero()), move(1))",
        "True",
    ),
    "names that str shows": (
        HERO + SHOW + "def steps():\n yield 1\nprint(Hero, Hero(), show, steps(), Hero().__init__)",
        "'steps'",
    ),
    "a caught error": (
        "def total(): return score\ntry:\n total()\nexcept Exception as error:\n print(error)\n"
        "score = 1",
        "'score'",
    ),
    "one object": ("SLOW = 0.5\nspeed = SLOW\nprint(speed is SLOW)", "True"),
    "a dead branch with a yield": (
        "LOUD = False\ndef steps():\n if LOUD:\n  yield 1\nprint(list(steps()))",
        "[]",
    ),
}

# The same, but with the error that ends the run.
CRASHES = {
    "a dead branch that makes a local": (
        "CHEAT = False\nlives = 3\ndef show():\n if CHEAT:\n  lives = 9\n print(lives)\nshow()",
        "line 6: NameError: local",
    ),
    "a dead loop that does": (
        "CHEAT = 0\nlives = 3\ndef show():\n while CHEAT and lives:\n  lives = 9\n print(lives)\n"
        "show()",
        "line 6: NameError: local",
    ),
    "a wrong keyword": (HERO + "hero = Hero()\nhero.speed = 1\nHero(1, speed=2)", "'speed'"),
    "a wrong keyword of one letter": (SHOW + "show(1, b=3)\nshow(a=1)", "line 3: TypeError"),
    "a keyword given twice": (SHOW + "show(1, first=3)", "'first'"),
    "a keyword left out": ("def jump(*, height, far=1): print(height)\njump()", "'height'"),
    "a wrong import that is not used": (
        "from wrap import wrap\nfrom vector import a\nprint(wrap(1))",
        "line 2: ImportError",
    ),
    "an import that is too early": (
        {
            "main.py": "import hud",
            "hud.py": "import rules\nlives = 3",
            "rules.py": "from hud import lives",
        },
        "name lives",
    ),
    "a list over several lines": (
        "sizes = [\n 1,\n\n 2 + len('ab'),\n 3 + missing,\n 4]\nprint(sizes)",
        "line 5: NameError",
    ),
    "a tuple": (
        "print(0); sizes = (\n later,\n 2,\n); later = 1",
        "line 1: NameError: name 'later'",
    ),
    "a test": ("x = 1\nif (x > 0 and\n    1 // (x - 1)): print(1)", "line 3: ZeroDivisionError"),
    "a chain of calls": ("print('a'\n .upper()\n .louder())", "AttributeError"),
    "the line after": ("print(1,\n '''a\nb''', 2 * len('a')); print(3)\n1 // 0", "line 4: Zero"),
    "a decorator": ("x = 1\n\n\n@x.mark\ndef jump(): pass", "AttributeError"),
    "a float in a range": ("STEP = 1\nfor n in range(0, 2.5, STEP): print(n)", "TypeError"),
}


def always(level, monkeypatch):
    monkeypatch.setattr(assemble, "minify", lambda *given: minify(*given[:3], level))


def outcome(bundle, model):
    with power_on(bundle, model) as board:
        for _ in range(100):
            if not (board.error or board.finished):
                board.run(50)
        printed = board.printed.split("Traceback")[0]
        return re.sub(r"\b(0x)?2000[0-9a-f]{4}\b", "", printed) + str(board.error or "")


@pytest.mark.parametrize("model", ["v1", "v2"])
@pytest.mark.parametrize("name", [*RUNS, *CRASHES])
@pytest.mark.slow
def test_packed_code_does_and_says_the_same(name, model, monkeypatch):
    files, expected = {**RUNS, **CRASHES}[name]
    files = {"main.py": files} if isinstance(files, str) else files
    as_written = outcome(bundle_sources(files, shrink=False), model)
    assert expected in as_written and ("Error" in as_written) == (name in CRASHES)
    always(Level.MINIFIED, monkeypatch)
    assert outcome(bundle_sources(files), model) == as_written


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 8))]
)
def test_a_generated_program_that_uses_the_board_does_the_same(seed, monkeypatch):
    files = Writer(seed).board_program()
    as_written = outcome(bundle_sources(files, shrink=False), "v2")
    assert "saved 7" in as_written and "Error" in as_written
    always(Level.MINIFIED, monkeypatch)
    assert b"box" not in bundle_sources(files).stored()["main.py"]
    assert outcome(bundle_sources(files), "v2") == as_written


def test_a_class_of_ours_has_its_own_name_in_a_program_that_is_not_packed():
    files = {"main.py": "from ghost import play\nprint(play)"}
    stored = b"".join(bundle_sources(files).stored().values())
    assert b"class Sprite" in stored


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        ("from vector import scale\nfrom microbit import *\n", "TypeError"),
        ("from vector import scale, nothing\n", "line 1: ImportError"),
        ("from vector import scale\nimport vector\nvector.scale = None\n", "(3, 6)"),
    ],
)
def test_a_games_import_waits_for_play_only_if_it_means_the_same_there(
    opening, expected, tmp_path, monkeypatch
):
    padding = "".join(f"padding_{n} = {n}\n" for n in range(120))
    game = "\ndef play():\n print(scale((1, 2), 3))\nif __name__ == '__main__':\n play()\n"
    save(tmp_path, {"main.py": opening + padding + game})
    always(Level.MINIFIED, monkeypatch)
    assert expected in outcome(bundle_targets([tmp_path]), "v1")


def test_only_the_unsafe_step_is_given_up(monkeypatch):
    always(Level.MINIFIED, monkeypatch)
    main = SAVE % "'saved.py'" + HERO + "class Bag(dict): pass\nprint(Bag(gold=1), Hero(lives=1))"
    stored = bundle_sources({"main.py": main, "saved.py": "BEST = 0  # So far."}).stored()
    assert stored["saved.py"] == b"BEST = 0  # So far.\n"
    assert b"gold=1" in stored["main.py"] and b"self" not in stored["main.py"]
