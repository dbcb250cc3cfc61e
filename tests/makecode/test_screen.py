"""basic, led, images and music."""

import pytest

from tests.makecode.support import lines, timed

HEART = "09090 99999 99999 09990 00900"


def test_pictures_and_text_take_as_long_as_in_makecode(start):
    board = start('''
        def mark(word: str):
            print(word, input.running_time())
        mark("start")
        basic.show_icon(IconNames.HEART)
        mark("icon")
        basic.show_leds("""
            # . . . .
                    . # . . .
                    . . . . .
                    . . . . .
                    . . . # #
            """)
        mark("leds")
        basic.show_number(7)
        mark("digit")
        basic.show_string("Hi", 50)
        mark("text")
    ''')
    board.expect(HEART, within_ms=200)
    board.expect("90000 09000 00000 00000 00099", within_ms=700)
    board.expect("99999 00090 00900 09000 90000", within_ms=500)
    board.run(2000)
    assert [ms for _, ms in timed(board)] == pytest.approx([0, 600, 1000, 1750, 2750], abs=110)
    assert "90090:90090:99990:90090:90090" in [frame.pixels for frame in board.frames]
    board.expect("00000 " * 5)


def test_a_scroll_that_is_stopped_lets_its_loop_go_on(start):
    board = start("""
        input.on_button_pressed(Button.A, led.stop_animation)
        basic.show_string("A long message")
        print("free")
    """)
    board.run(500)
    board.press("A")
    board.run(300)
    assert lines(board) == ["free"]
    board.expect("00000 " * 5)


def test_a_second_picture_waits_for_the_first(start):
    board = start("""
        control.in_background(lambda: basic.show_arrow(randint(2, 2)))
        basic.show_icon(IconNames.HEART)
    """)
    board.run(1000)
    heart, arrow = board.frames
    assert arrow.pixels == "00900:00090:99999:00090:00900"
    assert arrow.ms - heart.ms == pytest.approx(600, abs=40)


@pytest.mark.parametrize(
    ("number", "text"), [("10 / 5", "2"), ("2 / 3", "0.67"), ("1 / 3000", "0.0003"), ("0 / 0", "?")]
)
def test_a_number_is_shown_as_makecode_writes_it(board, number, text):
    shown = []
    for call in (f"show_number({number})", f"show_string('{text}')"):
        board.start({"main.py": f"basic.{call}"})
        board.run(7000)
        shown.append([frame.pixels for frame in board.frames])
    assert shown[0] == shown[1]
    assert shown[0]


def test_leds_off_the_screen_are_ignored(start):
    board = start("""
        led.plot(5, 0)
        led.plot(-1, 2)
        led.plot(3 / 2, 0)
        led.toggle(2, 0)
        led.toggle(3, 0)
        led.unplot(3, 0)
        led.plot_brightness(4, 0, 100)
        print(led.point(1, 0), led.point(0, 0), led.point(9, 9), led.point_brightness(4, 0))
    """)
    board.expect("09904 00000 00000 00000 00000", within_ms=200)
    assert lines(board) == ["true false false 100"]


def test_the_bar_graph_and_the_screens_brightness(start):
    board = start("""
        led.plot_bar_graph(4, 16)
        basic.pause(200)
        led.set_brightness(0)
        basic.pause(200)
        led.set_brightness(led.brightness() + 100)
    """)
    board.expect("00000 00000 00000 09990 99999", within_ms=200)
    board.expect("00000 " * 5, within_ms=300)
    board.expect("00000 00000 00000 04440 44444", within_ms=300)


def test_a_big_image_scrolls_in_from_the_right(start):
    board = start('''
        picture = images.create_big_image("""
            # . . . . . . . . #
            . . . . . . . . . .
            . . . . . . . . . .
            . . . . . . . . . .
            . . . . . . . . . .
            """)
        picture.set_pixel(7, 0, True)
        picture.scroll_image(1, 100)
    ''')
    board.run(1300)
    rows = "00009 00090 00900 09000 90000 00000 00009 00090 00909".split()
    assert [frame.pixels.row(0) for frame in board.frames] == rows


def test_a_letter_that_the_font_lacks_draws_nothing(start):
    def pictures(words):
        board = start(f'basic.show_string("{words}", 40)\nbasic.show_icon(IconNames.HEART)')
        board.expect(HEART, within_ms=3000)
        return [frame.pixels for frame in board.frames]

    assert pictures("£5é") == pictures(" 5 ")
    assert pictures("é") == pictures(" ")


def test_a_place_loses_its_fraction_before_it_is_found_to_be_off_the_screen(start):
    board = start("""
        picture = images.icon_image(IconNames.HEART)
        picture.set_pixel(-0.5, -0.5, True)
        led.plot(-0.5, -0.5)
        led.plot(4.5, 4.5)
        led.plot(-1, 2)
        print(led.point(-0.5, -0.5), picture.pixel(0, 0), picture.pixel(-0.5, -0.5))
    """)
    board.expect("90000 00000 00000 00000 00009", within_ms=200)
    assert lines(board) == ["true true true"]


def heard(board):
    return [(note.hz, note.duration_ms) for note in board.notes if note.duration_ms > 20]


def like(*notes):
    return [(pytest.approx(hz, rel=0.03), pytest.approx(ms, abs=35)) for hz, ms in notes]


def test_tones_last_their_beats_and_let_loops_run(start):
    board = start("""
        basic.forever(lambda: print("tick"))
        music.play_tone(Note.C, music.beat(BeatFraction.WHOLE))
        music.rest(music.beat(BeatFraction.QUARTER))
        music.play(music.tone_playable(440, music.beat(BeatFraction.HALF)),
            music.PlaybackMode.UNTIL_DONE)
    """)
    board.run(400)
    assert len(lines(board)) > 10
    board.run(800)
    assert heard(board) == like((262, 500), (440, 250))


def test_melodies(start):
    board = start("""
        music.play_melody("C5 - E ", 240)
        music.play(music.string_playable("g3:2 f#", 120), music.PlaybackMode.UNTIL_DONE)
        music.start_melody(music.built_in_melody(Melodies.BA_DING), MelodyOptions.ONCE)
    """)
    board.run(2200)
    assert heard(board) == like(
        (523, 250), (330, 250), (196, 250), (370, 250), (988, 125), (1319, 375)
    )


@pytest.mark.parametrize("mode", ["IN_BACKGROUND", "LOOPING_IN_BACKGROUND"])
def test_stopping_all_sounds_stops_a_sound_effect(start, mode):
    board = start(f"""
        music.play(music.create_sound_expression(WaveShape.SINE, 1000, 400, 255, 255, 3000,
            SoundExpressionEffect.NONE, InterpolationCurve.LINEAR), music.PlaybackMode.{mode})
        basic.pause(300)
        music.stop_all_sounds()
        basic.pause(100)
        print("stopped")
    """)
    board.run_until(lambda: lines(board) == ["stopped"], within_ms=1000)
    so_far = len(board.notes)
    board.run(1000)
    assert len(board.notes) == so_far > 1


def test_a_looping_tune_plays_on_until_it_is_stopped(start):
    board = start("""
        music.play(music.string_playable("C D ", 300), music.PlaybackMode.LOOPING_IN_BACKGROUND)
        basic.pause(950)
        music.stop_all_sounds()
        music.set_volume(0)
        music.play_tone(880, 200)
    """)
    board.run(1800)
    assert [hz for hz, _ in heard(board)] == pytest.approx([262, 294, 262, 294, 262], rel=0.03)
