"""Stepping, rewinding and taps, with no browser."""

import pytest

from bitarcade.frontends.classroom.running import playback as playback_module
from bitarcade.models import FACTS
from tests.frontends.classroom.helpers import COUNTER, dot

ALL = ["stubs", *(pytest.param(on, marks=pytest.mark.slow) for on in ("v1", "v2"))]
LOOP = """\
from loop import tick
from sprite import Sprite
from controls import A
dot = Sprite(0, 0)
while True:
    if tick([dot], 100) == A:
        dot.x += 1
"""
DICE = """\
from microbit import *
import random
while True:
    display.set_pixel(random.randrange(5), random.randrange(4), random.randrange(10))
    display.set_pixel(0, 4, 9 * button_a.is_pressed())
    print(running_time())
    sleep(60)
"""


def test_a_tick_is_one_turn_of_the_game_loop_even_if_nothing_moves(deck):
    game = deck({"main.py": LOOP})
    game.step(times=3)
    before = game.playback.ms
    game.step()
    assert game.playback.ms - before == 100


@pytest.mark.parametrize("on", ALL)
def test_without_the_loop_a_tick_is_a_change_of_the_leds(deck, on):
    code = (
        "from microbit import *\nfor x in range(5):\n    display.set_pixel(x, 0, 9)\n    sleep(300)"
    )
    game = deck({"main.py": code}, (on,))
    game.until(lambda: game.screen == dot(0))
    game.step()
    assert game.screen.startswith("99000")


def test_a_tick_ends_even_if_the_program_has(deck):
    game = deck({"main.py": "print('hello')"})
    game.step()
    assert (game.playback.ms, game["ended"][0], game["serial"]) == (1000, True, ("hello\n",))


@pytest.mark.parametrize("on", ALL)
def test_taps_that_take_no_time_all_count(deck, on):
    code = (
        "from microbit import *\nsleep(100)\nprint('go')\nsleep(900)\nprint(button_a.get_presses())"
    )
    game = deck({"main.py": f"from microbit import *\ndisplay.show('.')\n{code}"}, (on,))
    game.until(lambda: "9" in game.screen)
    for _ in range(3):
        game.tap("A")
    assert game["held"] == [["A"]]
    game.until(lambda: game["ended"][0])
    assert game["serial"][0].split() == ["go", "3"]


def test_a_tapped_tilt_outlasts_the_slowest_tick(deck):
    code = "display.show('.')\nsleep(450)\nprint(accelerometer.get_y() > 500)"
    game = deck({"main.py": f"from microbit import *\n{code}"})
    game.step()
    game.tap("down")
    game.until(lambda: game["ended"][0])
    assert game["serial"] == ("True\n",)


def test_two_tilts_make_a_diagonal(deck):
    game = deck({"main.py": "from microbit import *\nfrom tilt import tilt\nprint(tilt())"})
    for way in ("right", "left", "down"):
        game.hold(way)
    game.until(lambda: game["ended"][0])
    assert game["serial"] == ("(-1, 1)\n",)


@pytest.mark.parametrize("on", ALL)
def test_after_a_rewind_the_same_things_happen_again(deck, on):
    game = deck({"main.py": DICE}, (on,))
    seen = []
    for tick in range(16):
        if tick in (2, 9):
            game.tap("A")
        game.step()
        seen.append((game.playback.ms, game.screen, game["serial"]))
    assert any(screen.endswith("90000") for _, screen, _ in seen[9:])
    game.seek(seen[5][0])
    for expected in seen[5:]:
        assert (game.playback.ms, game.screen, game["serial"]) == expected
        game.step()


def test_a_rewind_shows_at_once_before_any_board_has_run(deck):
    game = deck({"main.py": DICE})
    game.step(times=5)
    earlier = game.screen
    game.step()
    game.playback.back()
    assert (game.screen, game["catchingUp"]) == (earlier, 0)


def test_a_press_in_the_past_replaces_the_future(deck):
    game = deck({"main.py": LOOP})
    game.step(times=2)
    fork = game.playback.ms
    for _ in range(3):
        game.tap("A")
    game.step(times=10)
    assert game.screen == dot(3)
    game.playback.seek(fork)
    game.tap("A")
    game.settle()
    assert game["time"][2] == fork
    game.step(times=12)
    assert game.screen == dot(1)


def test_taking_over_lets_go_of_a_button_that_the_recording_held(deck):
    game = deck({"main.py": LOOP})
    game.hold("B")
    game.step(times=6)
    game.playback.back()
    game.tap("A")
    game.step(times=4)
    assert game["held"] == [[]]


def test_a_button_let_go_during_a_rewind_does_not_stick(deck):
    game = deck({"main.py": LOOP})
    game.hold("B")
    game.step(times=6)
    game.playback.back()
    game.hold("B", down=False)
    game.step(times=4)
    assert game["held"] == [[]]


def test_rewinding_stops_at_the_oldest_tick_kept(deck, monkeypatch):
    monkeypatch.setattr(playback_module, "HISTORY_TICKS", 5)
    game = deck({"main.py": LOOP})
    game.step(times=10)
    end = game.playback.ms
    game.seek(-1)
    assert game.playback.ms == end - 400


def test_line_steps_follow_the_program_and_show_its_variables(deck):
    game = deck({"main.py": COUNTER})
    game.tap("A")
    lines = []
    for _ in range(8):
        game.step("line")
        lines.append(game.place[1])
    assert lines == [1, 2, 3, 4, 5, 6, 7, 3]
    assert set(game.variables) == {"count"}


def test_variables_stay_on_show_after_the_program_ends(deck):
    game = deck({"main.py": "total = 2\ntotal += 3"})
    game.step("line", 3)
    assert (game["ended"][0], game["where"]["line"], game.variables) == (True, None, {"total": "5"})


def test_makecode_is_shown_and_stepped_as_it_was_written(deck):
    code = "count = 0\ndef on_forever():\n    global count\n    count += 1\n    basic.pause(50)\n"
    code += "basic.forever(on_forever)\n"
    game = deck({"main.py": code})
    assert game.listing.for_page()[0]["text"].strip() == code.strip()
    game.until(lambda: game.variables.get("count") == "2", "line", most=30)
    assert game.place == ("main.py", 5)


def test_a_line_step_shows_what_that_line_drew(deck):
    game = deck({"main.py": COUNTER})
    game.until(lambda: game["where"]["line"] == 6, "line")
    assert "9" not in game.screen
    game.step("line")
    assert game.screen == dot(0)


def test_line_steps_stay_out_of_lib_unless_asked(deck):
    game = deck({"main.py": LOOP})
    files = {"line": set(), "any line": set()}
    for step, seen in files.items():
        for _ in range(25):
            game.step(step)
            seen.add(game.place[0])
    assert files["line"] == {"main.py"}
    assert "sprite.py" in files["any line"]


def test_stepping_by_line_does_not_change_the_run(deck):
    stepped, plain = deck({"main.py": DICE}, ("stubs", "stubs")), deck({"main.py": DICE})
    stepped.step("line", 40)
    for game in (stepped, plain):
        game.until(lambda game=game: game["serial"][0].count("\n") >= 20)
    assert stepped["serial"][0].split()[:20] == plain["serial"][0].split()[:20]


def test_rewinding_from_a_line_goes_back_to_the_tick_before_it(deck):
    game = deck({"main.py": LOOP})
    game.step(times=3)
    tick = game.playback.ms
    game.step("line", 2)
    game.playback.back()
    game.settle()
    assert (game.playback.ms, game["where"]["next"]) == (tick, False)


def test_a_crash_names_its_line_and_rewinding_undoes_it(deck):
    game = deck({"main.py": "from microbit import *\ndisplay.show('a')\nsleep(500)\nprint(oops)"})
    game.until(lambda: game["crash"])
    assert (game["crash"]["line"], "oops" in game["crash"]["what"]) == (4, True)
    game.seek(400)
    assert game["crash"] is None


def test_a_loop_that_never_sleeps_is_an_error_at_its_line(deck):
    game = deck({"main.py": "x = 0\nwhile True:\n    x += 1"})
    game.step()
    assert game["crash"]["line"] in (2, 3)


@pytest.mark.parametrize("pause", ["pass", "sleep(1)"])
def test_endless_recursion_is_the_programs_error_and_not_ours(deck, pause):
    game = deck({"main.py": f"from microbit import *\ndef f():\n    {pause}\n    f()\nf()"})
    game.until(lambda: game["crash"])
    assert "recursion" in game["crash"]["what"]


def test_two_boards_hear_each_other(deck):
    code = (
        "from microbit import *\nimport radio\nradio.on()\ndisplay.show('.')\nwhile True:\n"
        "    if button_a.was_pressed():\n        radio.send('hi')\n"
        "    if radio.receive():\n        print('heard')\n    sleep(20)"
    )
    game = deck({"main.py": code}, ("stubs", "stubs"))
    game.step(times=2)
    game.tap("A", board=1)
    game.step()
    assert game["serial"] == ("heard\n", "")


def test_slow_motion_runs_that_fraction_of_real_time(deck, monkeypatch):
    class Clock:
        now = 0.0
        monotonic = staticmethod(lambda: Clock.now)

    monkeypatch.setattr(playback_module, "time", Clock)
    game = deck({"main.py": LOOP})
    game.playback.play(True)
    for _ in range(200):
        Clock.now += 0.01
        game.playback.work(0.25)
    assert game.playback.ms == pytest.approx(500, abs=4)


@pytest.mark.slow
@pytest.mark.parametrize("on", ["v1", "v2"])
def test_the_meters_agree_with_the_firmware(deck, on):
    code = (
        "import gc\nfrom microbit import *\nwith open('a', 'w') as f:\n    f.write('x' * 300)\n"
        "keep = bytearray(2000)\ngc.collect()\nprint(gc.mem_free(), gc.mem_alloc())\nsleep(9000)"
    )
    game = deck({"main.py": code}, (on,))
    empty = game["meters"][0]["usedChunks"]
    game.until(lambda: game["serial"][0].endswith("\n"))
    free, used = map(int, game["serial"][0].split())
    assert free + used == FACTS[on].heap_bytes
    assert game["meters"][0]["freeHeap"] == pytest.approx(free, abs=128)
    assert game["meters"][0]["usedChunks"] == empty + 3
