"""`board.load`: a program's functions and constants, on the stubs and on both firmwares."""

import ast
import math

import pytest

from bitarcade.bundling import bundle_sources
from bitarcade.hexes.hexwriter import universal_hex
from bitarcade.program import catalog

everywhere = pytest.mark.boards("stubs", "v1", "v2")

RULES = """\
from microbit import *
import helper
LIVES = 3
score = 0

def same(value):
    return value

def share(sweets, pupils=2):
    return sweets // pupils

def ask_helper():
    return helper.first([])

def add_point():
    global score
    score += 1
    print("score", score)
    display.set_pixel(score, 0, 9)

def grow(snake):
    snake.append(len(snake))

def wait_for_ever():
    while True:
        sleep(50)

def leave():
    raise SystemExit

while True:
    add_point()
"""
FILES = {"main.py": RULES, "helper.py": "\ndef first(items):\n    return items[0]\n"}


@everywhere
def test_a_game_of_ours_is_called_without_being_played(board):
    rules = board.load("apple_ai")
    assert rules.better_move(0, 4) == -1
    assert rules.better_move(apple_x=1, bowl_x=0) == 1
    assert rules.ICON.count(":") == 4
    assert board.frames == []


@pytest.mark.boards("v1", "v2")
def test_the_call_is_made_by_the_firmware_and_nothing_runs_on_the_laptop(board, tmp_path):
    trap = tmp_path / "ran.txt"
    code = f"try:\n open({str(trap)!r}, 'w').close()\nexcept OSError:\n pass\n"
    rules = board.load({"main.py": code + "def third():\n return 1 / 3"})
    assert rules.third() == {"v1": 0.333333, "v2": 0.3333333}[board.on]
    assert not trap.exists()


@everywhere
def test_plain_values_go_in_and_come_out(board):
    same = board.load(FILES).same
    awkward = 'it\'s "Zoë" \\ \n\r\t\0\x02\x03\x06 ☃'
    for value in [
        *(None, True, -7, 2**70, 0.5, -math.inf, awkward, "x" * 300, b"\0\xff", bytearray(b"a")),
        *((), (1,), [1, (2, ["three"])], {"a": [1], 2: None}, {1, 2}, set()),
    ]:
        assert (back := same(value)) == value and type(back) is type(value)
    assert board.printed == ""
    with pytest.raises(TypeError, match="cannot be sent to this board"):
        same(print)


@everywhere
def test_variables_output_and_changed_lists_are_seen(board):
    rules = board.load(FILES)
    assert (rules.LIVES, rules.score) == (3, 0)
    rules.score = 2
    rules.add_point()
    board.expect("00090:00000:00000:00000:00000", within_ms=100)
    assert (rules.score, board.printed) == (3, "score 3\n")
    snake = [0]
    rules.grow(snake)
    assert snake == [0, 1]
    with pytest.raises(AttributeError, match=r"'LIFES' above line 31.*Did you mean LIVES\?"):
        _ = rules.LIFES


@everywhere
def test_an_exception_comes_back_with_the_users_line(board):
    rules = board.load(FILES)
    with pytest.raises(ZeroDivisionError, match=rf"^main.py, line 10: .*share\(\) on {board.on}"):
        rules.share(6, pupils=0)
    with pytest.raises(IndexError, match=r"^helper.py, line 3: "):
        rules.ask_helper()
    with pytest.raises(TypeError, match=r"^TypeError: "):
        rules.share()
    with pytest.raises(Exception, match=r"^main.py, line 29: SystemExit"):
        rules.leave()
    assert rules.share(6) == 3


@everywhere
def test_a_crash_while_loading_names_the_line(board):
    with pytest.raises(NameError, match=r"^main.py, line 3: .*'nope'"):
        board.load({"main.py": "from wrap import wrap\nA = wrap(7)\nB = nope"})


@everywhere
def test_a_call_that_never_returns_fails_and_the_next_one_works(board):
    rules = board.load(FILES, within_ms=400)
    with pytest.raises(AssertionError, match=r"wait_for_ever\(\) had not finished.*line 2[56]"):
        rules.wait_for_ever()
    assert rules.share(6) == 3


@everywhere
@pytest.mark.parametrize(
    "loop", ["pass", "print('x' * 50)", "try:\n   sleep(9)\n  except:\n   pass", "reset()"]
)
@pytest.mark.slow
@pytest.mark.windows
def test_no_way_of_not_returning_hangs_the_test(board, loop):
    code = f"from microbit import *\ndef stuck():\n while True:\n  {loop}\n"
    rules = board.load({"main.py": code}, within_ms=400)
    with pytest.raises(AssertionError, match=r"stuck\(\) (had not finished|crashed|restarted)"):
        rules.stuck()


@everywhere
def test_each_call_that_is_stuck_is_placed_on_its_own_line(board):
    code = "def one():\n while 1: sleep(9)\ndef two():\n while 1: sleep(9)\n"
    code += "from microbit import sleep"
    rules = board.load({"main.py": code}, within_ms=400)
    for call, line in ((rules.one, 2), (rules.two, 4), (rules.one, 2)):
        with pytest.raises(AssertionError, match=f"It was at main.py, line {line}"):
            call()


@everywhere
def test_objects_stay_on_the_board_and_can_be_used_there(board):
    code = "from sprite import Sprite\ndef pair(ball):\n ball.x += 1\n return [ball, {'n': ball}]"
    rules = board.load({"main.py": code})
    ball = rules.Sprite(1, 2, brightness=4)
    ball.vy = 1
    ball.move()
    first, named = rules.pair(ball)
    assert (ball.x, ball.y, ball.brightness) == (2, 3, 4)
    assert first == ball == named["n"] != rules.Sprite(2, 3)


@pytest.mark.boards("stubs", "v1")
def test_a_module_imported_by_a_worked_out_name_is_there(board):
    code = "def rocks(level):\n return __import__('level%d' % level).ROCKS"
    assert board.load({"main.py": code, "level2.py": "ROCKS = 7"}).rocks(2) == 7


@pytest.mark.boards("v1")
def test_a_program_too_long_for_a_v1_as_written_still_has_its_rules_tested(board):
    rules = "".join(f"def rule_{n}(x):\n return [x + {n}, {'x * x, ' * 20}]\n" for n in range(60))
    code = rules + "def both():\n return rule_3(1)[0] + rule_59(1)[0]\nFIRST = rule_0(5)[0]"
    loaded = board.load({"main.py": code})
    assert (loaded.FIRST, loaded.both()) == (5, 64)


@pytest.mark.boards("v1")
def test_results_that_the_test_has_dropped_do_not_fill_a_v1(board):
    rules = board.load({"main.py": "class Big:\n def __init__(self):\n  self.b = bytearray(999)"})
    assert all(rules.Big() for _ in range(10))


@everywhere
def test_two_programs_called_main_are_loaded_side_by_side(board, tmp_path):
    for pupil in ("ada", "bob"):
        (tmp_path / pupil).mkdir()
        (tmp_path / pupil / "main.py").write_text(f"def who():\n return {pupil!r}")
    ada, bob = board.load(tmp_path / "ada"), board.load(tmp_path / "bob/main.py")
    assert (ada.who(), bob.who()) == ("ada", "bob")


@pytest.mark.parametrize(
    "ending",
    [
        "while 1:\n sleep(9)",
        "while True:\n if button_a.is_pressed():\n  break\nN = 0",
        "try:\n while True:\n  sleep(9)\nexcept KeyboardInterrupt:\n pass",
        "while N > 0:\n sleep(9)\ndisplay.scroll('over')",
        "def main():\n while True:\n  sleep(9)\nmain()",
        "if __name__ == '__main__':\n N = 0",
        "",
        "running = True\nwhile running:\n pass\nN = 0",
        "import utime as t\nwhile N:\n N -= 1\n t.sleep_ms(99)",
        "while N:\n display.show('' + N)",
        "def main():\n while N:\n  display.show('' + N)\nmain()",
        "def main():\n while N:\n  sleep(99)\ntry:\n main()\nexcept:\n N = 0",
        "def turn():\n sleep(999)\nfor n in range(999):\n turn()\nN = 0",
        "if N: sleep(99_999); N = 0",
        "N = 0\nwhile not button_a.was_pressed():\n sleep(99)\nN = 5\nwhile True:\n sleep(9)",
        "N = 0\nwhile N < 5:\n N += 1\n sleep(99)\nwhile True:\n sleep(9)",
        "N = 0\nwhile not button_a.was_pressed():\n sleep(99)\nN = 5\nwhile N:\n sleep(9)",
        "N = 0\nname = input()\ndisplay.scroll(name)\nN = 5\ndef rule():\n pass",
        "sleep(6000)\nsleep(6000)\nwhile True:\n sleep(9)",
    ],
)
def test_loading_stops_where_playing_starts(board, ending):
    code = "from microbit import *\nN = 0\nwhile N < 5:\n N += 1\n" + ending
    assert board.load({"main.py": code}).N == 5


def test_a_program_that_cannot_be_kept_from_playing_says_what_to_do(board):
    game = "from microbit import *\nfor n in range(999):\n sleep(999)"
    with pytest.raises(AssertionError, match=r"(?s)game.py, line 3.*__main__"):
        board.load({"main.py": "import game", "game.py": game})


@pytest.mark.parametrize("on", ["stubs", pytest.param("v1", marks=pytest.mark.slow)])
def test_a_rule_is_found_after_an_opening_that_waits_and_inside_a_try(board, on):
    code = """from microbit import *
display.scroll(
    "Welcome to the best game in the whole of year eight")
while not button_a.was_pressed():
    sleep(50)
try:
    def share(n):
        return 12 // n
    going = True
    while going:
        sleep(share(2))
except:
    pass
"""
    rules = board.partner(on).load({"main.py": code})
    assert rules.share(4) == 3
    with pytest.raises(ZeroDivisionError, match="line 8"):
        rules.share(0)


def test_a_crash_in_a_loop_that_sets_things_up_is_reported(board):
    with pytest.raises(NameError, match="line 3"):
        board.load({"main.py": "n = 0\nwhile n < 3:\n n += one\ndef rule():\n return n"})


@everywhere
def test_makecode_functions_can_be_called_even_if_they_pause(board):
    code = """
def double(n):
    basic.pause(50)
    return n * 2
def on_forever():
    basic.pause(double(10))
basic.forever(on_forever)
"""
    assert board.load({"main.py": code}).double(4) == 8


def test_a_hex_and_a_bundle_can_be_loaded(board, tmp_path):
    bundle = bundle_sources(FILES)
    (tmp_path / "saved.hex").write_bytes(universal_hex(bundle.stored()))
    assert board.load(bundle).share(8) == board.load(tmp_path / "saved.hex").share(8) == 4


@pytest.mark.parametrize(
    ("target", "why"),
    [("arcade", "several programs"), ("aple", "Did you mean apple"), ({}, "no main.py")],
)
def test_what_is_not_one_program_is_refused(board, target, why):
    with pytest.raises(AssertionError, match=why):
        board.load(target)


@pytest.mark.slow
@pytest.mark.boards("v1")
@pytest.mark.parametrize("game", catalog.games(), ids=lambda game: game.name)
def test_each_of_our_games_loads_on_a_v1_with_its_constants(board, game):
    rules, on_stubs = board.load(game.name), board.partner("stubs").load(game.name)
    for statement in ast.parse(game.path.read_text("utf-8")).body:
        match statement:
            case ast.Assign(targets=[ast.Name(name)], value=ast.Constant(int() | str())):
                assert getattr(rules, name) == getattr(on_stubs, name)


@pytest.mark.boards("v1", "v2")
def test_a_restore_takes_back_what_was_loaded_and_made_since(board):
    code = "class Ship:\n    fuel = 9\nclass Rock:\n    size = 2\n"
    rules = board.load({"main.py": code})
    ship = rules.Ship()
    before = board.snapshot()
    ship.fuel, rock = 1, rules.Rock()
    after = board.snapshot()
    board.restore(before)
    assert (ship.fuel, rules.Rock().size) == (9, 2)
    with pytest.raises(AssertionError, match=r"Rock\(\) is not on the board"):
        assert rock.size
    board.restore(after)
    assert (ship.fuel, rock.size) == (1, 2)


@everywhere
def test_an_empty_file_loads_and_has_no_names(board, tmp_path):
    (tmp_path / "main.py").touch()
    rules = board.load(tmp_path)
    with pytest.raises(AttributeError, match="has nothing called 'points'"):
        rules.points(3)


@pytest.mark.boards("stubs", "v2")
def test_the_library_does_not_leave_a_v2_collecting_garbage_at_every_call(board):
    rules = board.load({"main.py": "import controls\nfrom gc import threshold"})
    assert rules.threshold() == -1
