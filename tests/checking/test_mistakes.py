"""What the type checker finds. `#! code` marks a failure, and `#? code` a warning."""

import ast
import re

import pytest

from bitarcade.bundling import bundle_targets
from bitarcade.checking.reading import type_checker
from bitarcade.checking.reading.counters import MOST_TURNS, crowded_uses
from bitarcade.checking.reading.reader import read
from tests.checking.support import places, reading_of
from tests.commands import save

MISTAKES = """from microbit import *
import random, radio, time
from time import sleep_ms
score = 0
lives = 3
name = "Zoë"
items = [1, 2]
class Ship:
    def __init__(self, x):
        self.x = x
        self.fuel = 9
    def fly(self):
        self.x += 1
        print("fuel " + self.fuel)  #! unsupported-operator
    def land():
        pass
    def refuel(self):
        self.feul += 1  #! no-member
def game_over(points):
    display.scroll("Got " + points)  #! unsupported-operator
def bonus():
    return score * 2
def lose():
    lives = lives - 1  #! needs-global
def restart():
    score = 0  #? needs-global
def maybe():
    if button_a.is_pressed():
        lives = 1
    print(lives)  #? needs-global
def spare():
    game_over(1, 2)  #? too-many-positional-arguments
def two(a, speed=1):
    pass
ship = Ship(1)
while running_time() < 30000:
    if button_a.was_pressed():
        score += 1
    if button_b.was_pressed:  #? no-brackets
        lose(), restart(), maybe(), ship.fly(), ship.refuel()
    sleep(50)
display.scroll("Scöre: " + score)  #! unsupported-operator
print("é", name + bonus())  #! unsupported-operator
game_over(score)
two()  #! missing-argument
two(1, 2, 3)  #! too-many-positional-arguments
two(1, sped=2)  #! unknown-argument
ship.fly(2)  #! too-many-positional-arguments
ship.land()  #! too-many-positional-arguments
ship.flyy()  #! no-member
Ship()  #! missing-argument
items.apend(3)  #! no-member
name.title()  #! no-member
Image.HEART.shift_lef(1)  #! no-member
display.set_pixel(1, 2)  #! missing-argument
display.scroll("a", dely=1)  #! unknown-argument
random.randint(5)  #! missing-argument
time.sleep_ms()  #! missing-argument
sleep_ms(1, 2)  #! too-many-positional-arguments
sleep("100")  #! invalid-argument-type
radio.send(score)  #! invalid-argument-type
print(accelerometer.get_x > 200)  #! no-brackets
display.clear  #? no-brackets
print(input() > 3)  #! unsupported-operator
print("first " + items[0])  #? unsupported-operator
print(later)  #! unresolved-reference
later = 1  # type: ignore
open("level1.txt")  #! no-file
open("map" + str(score) + ".txt")  #? no-file
"a" + 1  # ty: ignore #! unsupported-operator
"""

WORKING = """from microbit import *
import os, random, time
import helper
ship = None
state = 0
row = ["Ada", 3, [1], None]
table = {"name": "Ada", "score": 0}
def start():
    global ship, state, made
    ship, state, made = Ship(), "ready", 1
class Ship:
    size = 1
    def __init__(self):
        self.label = 0
        self.target = None
        self.over = False
    def show(self):
        return self.picture() + str(self.extra) + self.label
    def step(self):
        self.over = True
class Big(Ship):
    def picture(self):
        return "b"
def digits(number: int) -> int:
    number = str(number)
    return number[0] + "!" * len(number)
def either(value):
    return value + 1 if isinstance(value, int) else value + "s"
def twice(function):
    return lambda: function(2)
@twice
def double(n):
    return n * 2
def beep():
    speaker.on()
def hush():
    if not V2:
        return
    speaker.off()
def count():
    for n in range(3):
        if n:
            print(before)
        before = n
def half(x):
    return x / 2
V2 = "V2" in os.uname().machine or hasattr(pin0, "set_touch_mode")
start()
ship.target = Big()
ship.target.extra = 1
ship.target.label = "x"
print(ship.target.show(), made, row[0] + "!", row[1] + 1, table["name"] + "!", table["score"] + 1)
row[2].append("a")
for who, points in [("a", 1), ("b", 2)]:
    print(who + str(points + 1))
print(digits(12) + "?", either(1), either("a"), double(), "-" * 3, "%d" % 3, half(3) + 1)
for action, arguments in ((start, ()), (digits, (1,))):
    action(*arguments)
value = "5"
value = int(value)
print(value + 1, random.choice(row[:1]) + "!", time.ticks_diff(time.ticks_ms(), 0))
if V2:
    beep()
hush(), count()
try:
    print("a" + 1)
except TypeError:
    pass
try:
    open("best.txt")
except OSError:
    with open("saved.txt", "w") as file:
        file.write("1")
print(open("saved.txt").read())
if "old.txt" in os.listdir():
    open("old.txt")
helper.lives = 3
helper.title = "a"
helper.show()
pressed = button_a.is_pressed
print(pressed(), sorted(["b", "a"], key=len), Image.HEART * 0.5)
display.show([Image.HEART, Image.SAD], delay=1, wait=False)
random.seed(1)
print("done")
"""
HELPER = "title = 0\ndef show():\n    print(lives + 1, title + '!')"


@pytest.fixture
def every_mistake(monkeypatch):
    monkeypatch.setattr("bitarcade.checking.reading.reader.MOST_PROBLEMS", 100)
    return reading_of(MISTAKES)


def test_each_mistake_is_found_on_its_line_and_only_the_certain_ones_fail(every_mistake):
    for mark, found in (("#! ", every_mistake.problems), ("#? ", every_mistake.warnings)):
        lines = enumerate(MISTAKES.split("\n"), 1)
        wanted = [(number, line.partition(mark)[2]) for number, line in lines if mark in line]
        assert places(found) == wanted


def test_the_wording_of_each_mistake(every_mistake):
    wording = {
        'display.scroll("Got " + points)': "text is added to a number",
        "print(input() > 3)": "compared with a number",
        "self.feul += 1": "Did you mean fuel?",
        "items.apend(3)": "append?",
        "name.title()": "has no title",
        "Image.HEART.shift_lef(1)": "shift_left?",
        "lives = lives - 1": "Put `global lives`",
        "score = 0": "Put `global score`",
        "game_over(1, 2)": "Nothing runs this line yet",
        "two()": "it needs a.",
        "ship.fly(2)": "it takes 0, not 1",
        "ship.land()": "has no self",
        "two(1, sped=2)": "Did you mean speed?",
        'display.scroll("a", dely=1)': "Did you mean delay?",
        'sleep("100")': "needs a number",
        "radio.send(score)": "needs text",
        "display.clear": "Write display.clear()",
        "print(later)": "before it is given a value",
        'open("level1.txt")': "no such file",
    }
    code = [line.partition("#")[0].strip() for line in MISTAKES.split("\n")]
    found = {code[p.line - 1]: str(p) for p in every_mistake.problems + every_mistake.warnings}
    assert [found[line] for line, words in wording.items() if words not in found[line]] == []


@pytest.mark.boards("v1", "v2")
def test_a_working_program_full_of_dynamic_idioms_is_not_failed(board):
    board.start({"main.py": WORKING, "helper.py": HELPER})
    board.run_until(lambda: "done" in board.printed)
    reading = reading_of(WORKING, board.on, helper=HELPER)
    assert reading.problems + reading.warnings == []


@pytest.mark.parametrize(
    "source",
    [
        "V2 = False\nif V2:\n    import log",
        "while True:\n    pass\nprint('a' + 1)",
        "def spare():\n    print(nothing)",
    ],
)
def test_a_line_that_nothing_runs_never_fails(source):
    assert reading_of(source).problems == []


@pytest.mark.parametrize(
    "source",
    [
        "word = 0\ndef pick():\n global word\n word = 'ab'\npick()\nfor c in word: print(c)",
        "def roll(): return 1\nroll = roll()\ndef more():\n sleep(roll)\n return roll + 1\nmore()",
        "temperature = temperature()\ndef hot(): return temperature > 30\nhot()",
        "guess = input()\nguess = int(guess)\ndef higher(): return guess + 1\nhigher()",
        "action = None\ndef jump(): pass\naction = jump\nif action: action()",
    ],
)
def test_a_name_that_holds_one_thing_and_then_another_is_let_be(source):
    reading = reading_of(f"from microbit import *\n{source}")
    assert reading.problems + reading.warnings == []


@pytest.mark.parametrize(
    "loading",
    [
        "try:\n best = int(open('best').read())\nexcept:\n best = 0",
        "def load():\n try: return int(open('best').read())\n except: return 0\nbest = load()",
    ],
)
def test_a_best_score_read_under_a_plain_except_hides_no_mistake(loading):
    source = f"{loading}\nif len(input()) > best:\n print('Best ' + 5)\n print(scor)"
    assert [problem.line for problem in reading_of(source).problems] == [6, 7]


def test_a_line_that_waits_on_a_flag_set_elsewhere_does_run():
    source = "class G:\n def end(self): self.over = True\ng = G()\ng.over = False\ng.end()\n"
    source += "import hud\nhud.lost = True\nhud.show()\ndone = g.over\nif done: print(scor)"
    reading = reading_of(source, hud="lost = False\ndef show():\n if lost: print(livs)")
    assert [(p.file, p.line) for p in reading.problems] == [("main.py", 10), ("hud.py", 3)]


def test_mistakes_are_found_in_the_tests_and_blocks_of_a_long_chain_of_elifs():
    source = "n = int(input())\nif n < 0: pass\n" + "".join(
        f"elif n == {n}: pass\n" for n in range(100)
    )
    source += "elif 'a' + n: pass\nelif n > 200: print(scor)\n"
    source += "elif True: pass\nelif never_reached: print(nor_this)"
    assert [problem.line for problem in reading_of(source).problems] == [103, 104]


def test_brackets_are_asked_for_where_they_were_left_out():
    source = "from microbit import *\nx = accelerometer.get_x\nprint(x > 200)"
    (problem,) = reading_of(source).problems
    assert problem.advice == "Write accelerometer.get_x() where x is set."


def test_a_counter_keeps_its_type_through_a_long_loop():
    body = " if button_a.is_pressed():\n  score += step\n  sleep(1)\n" * 20
    source = (
        f"from microbit import *\nscore = 0\nstep = 2\nwhile running_time() < 9:\n{body}'a' + score"
    )
    assert [problem.line for problem in reading_of(source).problems] == [65]


def test_code_after_a_loop_that_a_method_ends_is_read():
    source = "class G:\n def end(self): self.over = True\ng = G()\ng.over = False\n"
    (problem,) = reading_of(source + "while not g.over:\n g.end()\n'a' + 1").problems
    assert problem.line == 7


def test_nothing_in_the_folder_or_the_environment_has_a_say(tmp_path, monkeypatch):
    quiet = '[rules]\nunsupported-operator = "ignore"\n'
    script = "# /// script\n# [tool.ty.rules]\n# unsupported-operator = 'ignore'\n# ///\n"
    files = {"a.py": script + "'a' + 1", "ty.toml": quiet, ".gitignore": "*", ".ignore": "*"}
    save(tmp_path, {**files, "ty.py": "open('ran', 'w')", ".venv/pyvenv.cfg": "broken"})
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setenv("TY_CONFIG_FILE", str(tmp_path / "ty.toml"))
    monkeypatch.setenv("VIRTUAL_ENV", str(tmp_path / ".venv"))
    assert [problem.line for problem in read(bundle_targets(["a.py"]).program, "v1")] == [5]
    assert not (tmp_path / "ran").exists()


def test_a_variable_that_a_loop_only_changes_needs_global():
    code = "lives = 3\ndef game():\n while lives > 0:\n  if input():\n   lives -= 1\ngame()"
    assert places(reading_of(code).problems) == [(3, "needs-global"), (5, "needs-global")]


def test_a_name_from_the_library_is_given_its_import():
    [problem] = reading_of("print(wrap(7))").problems
    assert "`from wrap import wrap`" in problem.advice


@pytest.mark.parametrize(
    "branch",
    [
        "if x > {n}:\n        y = y + x\n    else:\n        x = y - {n}",
        "if x == {n} and y == {n} + 1:\n        y += STEP",
    ],
)
def test_a_loop_of_many_ifs_on_counters_is_read_and_a_slip_after_them_found(tmp_path, branch):
    """If ty follows each value of each counter, it runs out of time."""
    loop = "".join(f"    {branch.format(n=n)}\n" for n in range(200))
    code = f"STEP = 2\nx = y = 1\nwhile True:\n{loop}    print('y is ' + y)\n"
    program = bundle_targets([save(tmp_path, {"a.py": code}) / "a.py"], trials=False).program
    found = [(one.line, one.code, one.severity) for one in read(program, "v2")]
    assert found == [(code.count("\n"), "unsupported-operator", "error")]


@pytest.mark.parametrize(
    ("start", "test"),
    [('"off"', 'timer != "off"'), ("OFF", 'timer != "off"'), ('"off"', "OFF != timer")],
)
def test_a_counter_that_is_sometimes_a_word_may_be_tested_for_it(start, test):
    code = f"""from microbit import *
OFF = "off"
timer = {start}
while True:
    if button_a.was_pressed():
        timer = 0
    if {test}:
        timer += 1
"""
    verdict = reading_of(code)
    assert places([*verdict.problems, *verdict.warnings]) == []


def test_a_setting_that_is_tested_beside_a_counter_still_switches_code_off():
    code = """from microbit import *
BOARD = 1
turns = 0
while True:
    turns += 1
    if turns > 3 and BOARD == 2:
        speaker.on()
"""
    verdict = reading_of(code)
    assert (places(verdict.problems), places(verdict.warnings)) == ([], [(7, "v2-only")])


def test_the_square_of_a_whole_number_is_a_number():
    code = "for x in range(3):\n    y = x\n    y = y ** 2\n    print('is ' + y)\n"
    assert places(reading_of(code).problems) == [(4, "unsupported-operator")]


def long_loop(branch, count, start="state = 0"):
    ifs = "".join(f"    {branch.format(n=n)}\n" for n in range(count))
    return f"from microbit import *\n{start}\nwhile True:\n{ifs}"


@pytest.mark.parametrize(
    "branch",
    [
        "if state == {n}: state = {n} + 1",
        "if state == '{n}' and button_a.was_pressed(): state = '{n}0'",
        "if button_a.was_pressed(): state += abs(state)",
        "if display.state in ({n}, -1): display.state = {n}",
        "if state == {n}: state = temperature()",
    ],
)
def test_ty_sees_no_more_uses_of_a_state_in_a_longer_machine(monkeypatch, branch):
    """Each use that it sees takes longer than the one before."""
    uses = []

    def count_uses(sources, _):
        nodes = ast.walk(ast.parse(sources["main"]))
        uses.append(sum(getattr(n, "id", getattr(n, "attr", "")) == "state" for n in nodes))
        uses[-1] -= len(re.findall(r"\bstate = ", sources["main"]))
        return []

    monkeypatch.setattr(type_checker, "_run", count_uses)
    most = []
    for count in (MOST_TURNS + 1, MOST_TURNS + 30):
        uses.clear()
        reading_of(long_loop(branch, count))
        most.append(max(uses))
    assert most[0] == most[1] >= MOST_TURNS / 2


def test_slips_with_the_state_are_found_at_the_end_of_a_long_machine():
    code = long_loop("if state == {n}: state = {n} + 1", MOST_TURNS)
    last = code.count("\n")
    verdict = reading_of(code + "    if state == 7: print('in ' + state)\n    state.upper()\n")
    assert places(verdict.problems) == [(last + 1, "unsupported-operator"), (last + 2, "no-member")]


@pytest.mark.parametrize("count", [3, MOST_TURNS])
@pytest.mark.parametrize(
    ("ending", "runs"),
    [
        ("if state == 'end': speaker.on()", False),
        ("if state == END: speaker.on()", False),
        ("if state != END: continue\n    speaker.on()", False),
        ("if state == -1: speaker.on()", False),
        ("if state in ('end', 'lost'): speaker.on()", False),
        ("if END == state: speaker.on()", False),
        ("if state is None: speaker.on()", False),
        ("if state is 'start': speaker.on()", True),
        ("if state in ('end', 'start'): speaker.on()", True),
        ("bag = []\n    bag.append('start')\n    if state in bag: speaker.on()", True),
        ("if state == START: speaker.on()", True),
        ("if state == END: speaker.on()\n    state = END", True),
        ("if state == END: speaker.on()\n    state = input()", True),
        ("if state == END: speaker.on()\n    state, _ = END, 0", True),
    ],
)
def test_only_a_state_that_is_entered_can_fail_a_machine_however_long(count, ending, runs):
    start = "START = 'start'\nEND = 'end'\nstate = START"
    code = long_loop("if state == START and pin0.is_touched(): state = START", count, start)
    verdict = reading_of(f"{code}    {ending}\n")
    assert [one.code for one in (verdict.problems if runs else verdict.warnings)] == ["v2-only"]
    assert bool(verdict.problems) == runs


def test_a_long_machine_whose_state_changes_kind_has_no_fault():
    branch = "if state == {n}: state = 'off'\n    if state != 'off': state += 1"
    verdict = reading_of(long_loop(branch, MOST_TURNS))
    assert verdict.problems + verdict.warnings == []


@pytest.mark.parametrize(
    ("start", "branch"),
    [
        ("BOARD = 1", "if BOARD == 2: speaker.on()"),
        ("BOARD = -1", "if BOARD == 2: speaker.on()"),
        ("BOARD = 3 - 2", "if BOARD > 1: speaker.on()"),
        ("OLD = 1\nBOARD = OLD", "if BOARD == 2: speaker.on()"),
        ("", "reply = input()\n    if reply != '': reply = int(reply)"),
    ],
)
def test_ty_still_follows_a_setting_or_a_variable_that_starts_afresh(start, branch):
    assert not crowded_uses(ast.parse(long_loop(branch, 2 * MOST_TURNS, start)))
