"""What the page says under the board, and what it keeps of a run, with no browser."""

import string

import pytest

from bitarcade.board import power_on
from bitarcade.bundling import bundle_sources, bundle_targets
from bitarcade.errors import BitarcadeError
from bitarcade.frontends.classroom.messages import problem
from bitarcade.frontends.classroom.running import playback as playback_module
from bitarcade.frontends.classroom.running import timeline
from bitarcade.frontends.classroom.running.session import Session
from bitarcade.frontends.classroom.views.captions import Caption
from bitarcade.hexes.hexwriter import universal_hex
from tests.frontends.classroom.helpers import dot

slow = pytest.mark.slow
ALL = ["stubs", *(pytest.param(on, marks=slow) for on in ("v1", "v2"))]
QUICK_GAME = """\
from controls import A
from loop import tick
from scores import best_score, game_over
from sound import beep
from sprite import Sprite
def play():
    score = 0
    for _ in range(6):
        if tick([Sprite(score, 0)], 100) == A:
            score += 1  # page: point
            beep(880)
    return score
print("best", best_score("quick"))
while True:
    game_over("quick", play())
"""


def told(code, ms, on="stubs"):
    """Each different thing that the page would be sent."""
    story, pages = Caption(), []
    with power_on(bundle_sources({"main.py": f"from microbit import *\n{code}"}), on) as board:
        while board.now_ms < ms and not board.finished:
            board.run(20)
            output = board.drain()
            story = story.after(int(board.now_ms), output.frames, output.printed, {})
            pages += [story.for_page()] * (story.for_page() not in pages[-1:])
    return pages


def story(game, board=0):
    return game["stories"][board]


def play_until(game, wanted):
    for _ in range(100_000):
        if wanted():
            return
        game.playback.work(1000)
    raise AssertionError("it never happened")


@pytest.mark.parametrize(
    "text",
    [
        string.ascii_letters,
        string.punctuation,
        "1234567890 10-0",
        "Hi! i said: it's 17 MOD 5? A:0 B:NO",
        "OUT=100 ZOO",
    ],
)
def test_every_character_is_read_back(text):
    assert told(f"display.scroll({text!r}, 60)", 30_000)[-1]["text"] == text


def test_monospaced_text_is_read_back():
    text = "Hill 1: ok"
    assert told(f"display.scroll({text!r}, 60, monospace=True)", 9000)[-1]["text"] == text


@pytest.mark.parametrize("on", ALL)
def test_one_message_follows_another_on_every_board(on):
    last = told("display.scroll('Hi i:', 70)\ndisplay.scroll(40, 70)", 6000, on)[-1]
    assert (last["earlier"], last["text"]) == (("Hi i:",), "40")


def test_a_message_that_repeats_stays_whole():
    pages = told("display.scroll('4 best 7', 60, loop=True)", 9000)
    assert pages[-1]["text"] == "4 best 7"
    assert [page["text"] for page in pages] == sorted({page["text"] for page in pages})
    assert not any(page["earlier"] for page in pages)


@pytest.mark.parametrize("second", ["1", "13"])
def test_a_message_that_only_starts_like_the_last_is_put_right(second):
    code = f"display.scroll('12', 60)\ndisplay.scroll('{second}', 60)\nsleep(500)"
    assert told(code, 4000)[-1]["text"] == second


def test_a_printed_message_stays_whole_wherever_a_press_cuts_it_short():
    for ms in range(2300, 3200, 90):  # From the A, through the space, to the #.
        code = f"print('1:LDA #5')\ndisplay.scroll('1:LDA #5', 90, wait=False)\nsleep({ms})\n"
        assert told(code + "display.show(Image(5, 5))\nsleep(900)", 9000)[-1]["text"] == "1:LDA #5"


def test_lines_that_are_printed_together_are_shown_but_for_the_one_that_scrolls():
    code = "print('old')\nsleep(500)\nprint('a')\nprint('b')\nprint('Go?')\ndisplay.scroll('Go?')"
    last = told(code, 3000)[-1]
    assert (last["printed"], last["text"]) == (["a", "b"], "Go?")


def test_each_board_ends_or_crashes_by_itself(deck):
    code = "from microbit import *\nwhile not button_a.was_pressed():\n"
    game = deck({"main.py": f"{code} 1 / (not button_b.was_pressed())\n sleep(20)"}, ("stubs",) * 3)
    game.tap("A", 0)
    game.tap("B", 2)
    game.step()
    assert game["ended"] == (True, False, True)
    assert [crash and crash["line"] for crash in game["crashes"]] == [None, None, 3]


def test_words_go_once_the_leds_have_moved_on():
    pages = told("display.scroll('GO', 60)\ndisplay.show(Image.HEART)\nsleep(9000)", 4000)
    assert [page["text"] for page in pages] == ["", "G", "GO", ""]


def test_a_sprite_that_moves_left_is_not_text():
    code = "for y in range(5):\n for x in range(4, -1, -1):\n  display.set_pixel(x, y, 9)\n"
    code += "  sleep(90)\n  display.clear()\n sleep(90)"
    assert {page["text"] for page in told(code, 4000)} == {""}


@slow
def test_a_question_is_written_out_whole_as_soon_as_it_starts(deck):
    game = deck("lmc")
    game.until(lambda: story(game)["text"])
    assert story(game)["text"] == "1:LDA #5"
    game.tap("A")
    game.until(lambda: story(game)["earlier"])
    assert (story(game)["earlier"], story(game)["text"]) == (("1:LDA #5",), "2:ADD &5")


@pytest.mark.parametrize("on", ALL)
def test_a_game_over_is_told_and_marked_until_the_next_game(deck, on):
    game = deck({"main.py": QUICK_GAME}, (on,))
    game.until(lambda: game.screen == dot(0))
    game.tap("A")
    game.until(lambda: story(game)["text"] == "1 b")
    assert story(game)["over"] == {"score": "1", "waits": True}
    assert [mark.kind for mark in game["marks"]] == ["point"] * (on == "stubs") + ["over"]
    game.tap("A")
    game.tap("B")
    game.until(lambda: not story(game)["over"], most=8)
    assert story(game)["text"] == ""


@pytest.mark.parametrize("on", ALL)
def test_lmc_asks_with_its_whole_listing_and_a_key_and_has_no_data(deck, on):
    game = deck("lmc", (on,))
    game.until(lambda: story(game)["text"])
    game.tap("B")
    game.until(lambda: story(game)["text"].startswith("OUT?"))
    *listing, key = story(game)["printed"]
    assert listing == ["1:LDA #5", "2:ADD &5", "3:OUT", "4:HLT", "5:3"]
    assert all(notation in key for notation in ("#7", "&7", "~7", "7[2]"))
    assert game["tables"] == [None]


def test_quiz_gives_its_mark_and_score_in_words_and_has_no_data(deck):
    game = deck("quiz")
    for button in "BA":
        game.step(times=4)
        game.tap(button)
    game.until(lambda: story(game)["printed"] in (["right"], ["wrong"]))
    [mark] = story(game)["printed"]
    said = f"Last answer: {mark}. Score: {int(mark == 'right')} of 11"
    game.until(lambda: story(game)["printed"] == [said], most=20)
    assert game["tables"] == [None]


def test_bounce_names_its_rule(deck):
    game = deck("bounce")
    for name in ("Bounce", "Wrap", "Stop"):
        game.step(times=4)
        assert story(game)["printed"] == [f"At an edge: {name}"]
        game.tap("A")


def test_a_game_that_goes_straight_on_does_not_ask_for_a_press():
    code = "print('game over:', 2)\nwhile True:\n display.show(Image.ALL_CLOCKS, 100)"
    overs = [page["over"] for page in told(code, 3000)]
    assert overs[-2:] == [{"score": "2", "waits": False}, None]


def test_a_scrolling_score_does_not_push_the_game_out_of_history(deck, monkeypatch):
    monkeypatch.setattr(playback_module, "HISTORY_TICKS", 20)
    monkeypatch.setattr(timeline, "_MOST_IDLE_TICKS", 5)
    game = deck({"main.py": QUICK_GAME})
    game.until(lambda: game.screen == dot(0))
    playing = game.playback.ms
    game.step(times=90)
    start, now, _, slider_end = game["time"]
    assert (start, slider_end < now) == (0, True)
    game.playback.back()
    assert now - game.playback.ms <= 100
    game.seek(playing)
    assert (game.screen, story(game)["over"]) == (dot(0), None)


def test_a_game_waits_at_its_first_picture_for_a_press(deck):
    game = deck("apple")
    game.playback.play(True)
    game.playback.wait_for_player()
    play_until(game, lambda: game["waiting"])
    assert (game["playing"], game.screen[-5:]) == (False, "00500")
    game.tap("A")
    assert (game["playing"], game["waiting"]) == (True, False)
    play_until(game, lambda: game.screen[-5:] == "05000")


def test_stepping_by_line_through_a_game_over_marks_it_once(deck):
    game = deck({"main.py": QUICK_GAME})
    game.step(times=6)
    game.until(lambda: story(game)["over"], "any line", most=2000)
    game.step(times=3)
    game.seek(0)
    game.until(lambda: story(game)["text"])
    assert [mark.kind for mark in game["marks"]] == ["over"]


@pytest.mark.parametrize("on", ["stubs", "hex"])
@slow
def test_restart_keeps_best_scores_and_another_program_does_not_get_them(program, on):
    path = program(QUICK_GAME)
    if on == "hex":
        stored = bundle_targets([path]).stored()
        (path := path.with_suffix(".hex")).write_bytes(universal_hex(stored))
    session = Session()

    def until(words):
        while not any(
            words in text for text in session.state()["serial"] + session.state()["screens"]
        ):
            assert not session.state()["failure"]
            session.obey({"do": "step", "to": "tick"})
            while session.state()["stepping"]:
                session.work()

    def start(name):
        boards = ["v1" if on == "hex" else on]
        order = {"program": name, "target": str(path), "on": boards, "seed": 1, "playing": False}
        session.obey({"do": "load", **order})
        until(dot(0))
        return session.state()["serial"][0].strip()

    assert start("*") == "best 0"
    for down in (True, False):
        session.obey({"do": "input", "board": 0, "control": "A", "down": down})
    until("90009:09990")
    session.obey({"do": "seek", "ms": 0})
    assert [start("*"), start("*"), start("other")] == ["best 1", "best 1", "best 0"]


@pytest.mark.parametrize("on", ["stubs", "v1"])
@slow
def test_the_menu_names_its_icon_and_then_the_game(deck, on):
    game = deck("arcade", (on,))
    game.until(lambda: story(game)["game"])
    assert story(game)["game"] == {"name": "apple", "place": 0, "radio": False, "started": False}
    game.tap("A")
    game.until(lambda: story(game)["game"]["name"] == "universe")
    game.tap("B")
    game.until(lambda: story(game)["game"]["started"])
    assert story(game)["game"]["name"] == "universe"
    game.until(lambda: game.screen[14] == "7")
    game.playback.hold_for_menu()
    game.until(lambda: not story(game)["game"]["started"], most=40)
    assert story(game)["game"]["name"] == "apple"


@slow
def test_a_radio_game_in_the_menu_can_be_opened_on_two_boards(deck):
    (wanted,) = [one for one in bundle_targets(["arcade"]).program.menu if one.radio]
    game = deck("arcade", ("stubs", "v1"))
    game.playback.open_from_menu(wanted.place)
    game.playback.play(True)
    play_until(game, lambda: all(one["game"] and one["game"]["started"] for one in game["stories"]))
    assert [one["game"]["name"] for one in game["stories"]] == ["pong_radio"] * 2


def test_a_control_that_the_program_never_reads_leaves_the_future_alone(deck):
    game = deck("apple")
    game.step(times=6)
    end = game["time"][2]
    game.seek(100)
    for control in ("left", "shake", "0", "logo"):
        game.tap(control)
        assert (game["time"][2], "never reads" in game["note"]) == (end, True)


def test_taking_over_is_said_and_can_be_undone(deck):
    game = deck({"main.py": QUICK_GAME})
    game.step(times=3)
    fork = game.playback.ms
    game.tap("A")
    game.until(lambda: story(game)["over"])
    end, marks = game["time"][2], game["marks"]
    game.seek(fork)
    game.tap("B")
    game.step(times=2)
    assert (game["tookOver"], game["marks"]) == (fork, ())
    game.playback.undo_take_over()
    game.settle()
    assert (game["tookOver"], game["time"][1:3], game["marks"]) == (None, (fork, end), marks)
    game.until(lambda: story(game)["over"])
    assert (game.playback.ms, story(game)["over"]["score"]) == (end, "1")


@pytest.mark.parametrize("on", ["stubs", pytest.param("v1", marks=slow)])
@pytest.mark.parametrize("ticks", [1, 2])
def test_one_tap_of_an_arrow_is_one_cell_in_ghost(deck, on, ticks):
    game = deck("ghost", (on,))
    game.until(lambda: game.screen[24] == "9")
    game.step(times=ticks)
    game.tap("right")
    game.step(times=6)
    assert game.screen[24:].index("9") == 1


def test_two_quick_taps_are_two_cells_and_one_tap_pans_one(deck):
    game = deck("oblique")
    game.step()
    for taps, x in ((1, 1), (2, 3)):
        for _ in range(taps):
            game.tap("right")
        game.step(times=6)
        assert game["world"]["camera"] == [x, 4]


@slow
def test_a_tap_is_not_lost_in_universes_slow_tick_on_the_firmware(deck):
    game = deck("universe", ("v1",))
    game.until(lambda: game.screen[14] == "7")
    stars = game.screen.replace("9", "0")
    game.tap("up")
    game.step(times=2)
    assert game.screen.replace("9", "0") != stars


def test_advice_on_the_page_names_no_option(deck, tmp_path):
    game = deck({"main.py": "while True:\n    pass"})
    game.step()
    assert "--" not in game["crash"]["advice"]

    path = tmp_path / "mine.hex"
    path.write_bytes(b"")
    for attempt in (lambda: power_on(path, "stubs"), lambda: bundle_targets([path, "apple"])):
        with pytest.raises(BitarcadeError) as refusal:
            attempt()
        hint, advice = refusal.value.cli_hint, problem(refusal.value)["advice"]
        assert hint and advice and str(refusal.value).endswith(f"{advice} {hint}")
