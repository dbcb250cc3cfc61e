"""Sprites, and the rest of `game`."""

import pytest

from bitarcade.board.words import words_since
from tests.makecode.support import lines, timed

FULL = "99999 " * 5


def test_a_sprite_stays_on_the_screen_in_every_spelling(start):
    board = start("""
        s = game.create_sprite(9, -3)
        def tell():
            print(s.get(LedSpriteProperty.X), s.y())
        tell()
        s.change_yby(2)
        s.change_y_by(1)
        s.change_xby(-1)
        tell()
        s.go_to(1, 7)
        s.move(-3)
        tell()
        s.set_x(2)
        s.set(LedSpriteProperty.Y, 1)
        which = LedSpriteProperty.X
        s.change(which, 1)
        tell()
    """)
    board.expect("00000 00090 00000 00000 00000", within_ms=300)
    assert lines(board) == ["4 0", "3 3", "0 4", "3 1"]


def test_directions_are_floored_to_45_degrees(start):
    board = start("""
        s = game.create_sprite(2, 2)
        for degrees in [0, 44, 45, 90, -1, 720]:
            s.turn(Direction.RIGHT, degrees)
            print(s.direction())
        s.turn(Direction.LEFT, 135)
        s.set(LedSpriteProperty.DIRECTION, s.get(LedSpriteProperty.DIRECTION) + 90)
        s.move(1)
        print(s.x(), s.y())
    """)
    board.run(300)
    assert lines(board) == ["90", "90", "135", "-135", "180", "180", "3 3"]


BOUNCES = [
    (2, 0, 0, 180), (2, 4, 180, 0), (4, 2, 90, -90), (0, 2, -90, 90),
    (0, 2, 90, 90), (2, 0, 90, 90), (0, 0, 180, 180),
    (2, 0, 45, 135), (4, 2, 45, -45), (4, 0, 45, 135), (0, 0, 45, -135),
    (4, 4, 135, -45), (2, 4, 135, 45), (4, 2, 135, -135),
    (0, 0, -45, 135), (2, 0, -45, -135), (0, 2, -45, 45),
    (0, 4, -135, 45), (2, 4, -135, -45), (0, 2, -135, 135),
]  # fmt: skip


def test_bouncing_turns_only_a_sprite_that_faces_its_edge(start):
    board = start(f"""
        s = game.create_sprite(2, 2)
        for case in {[list(case[:3]) for case in BOUNCES]}:
            s.go_to(case[0], case[1])
            s.set_direction(case[2])
            s.if_on_edge_bounce()
            print(s.x(), s.y(), s.direction())
    """)
    board.run(600)
    assert lines(board) == [f"{x} {y} {after}" for x, y, _, after in BOUNCES]


def test_sprites_add_their_light_and_touch_until_deleted(start):
    board = start("""
        a = game.create_sprite(0, 0)
        b = game.create_sprite(0, 0)
        dark = game.create_sprite(0, 0)
        a.set(LedSpriteProperty.BRIGHTNESS, 50)
        b.change(LedSpriteProperty.BRIGHTNESS, -175)
        dark.off()
        print(a.is_touching(dark), a.is_touching_edge(), b.brightness())
        basic.pause(300)
        b.delete()
        print(a.is_touching(b), b.is_touching(a), b.is_deleted(), b.is_touching_edge())
    """)
    board.run(600)
    assert [frame.pixels.pixel(0, 0) for frame in board.frames] == [5, 2]
    assert lines(board) == ["true true 80", "false false true false"]


def test_a_blinking_sprite_is_on_and_off_for_that_long(start):
    board = start("game.create_sprite(2, 2).set(LedSpriteProperty.BLINK, 300)")
    board.run(1600)
    times = [frame.ms for frame in board.frames[1:5]]
    assert [b - a for a, b in zip(times, times[1:], strict=False)] == pytest.approx(  # noqa: RUF007
        [300] * 3, abs=65
    )


def test_pausing_the_game_stops_only_the_drawing(start):
    board = start("""
        print(game.is_running())
        s = game.create_sprite(0, 0)
        print(game.is_running())
        game.pause()
        s.move(2)
        print(game.is_running(), game.is_paused(), s.x())
        basic.pause(500)
        game.resume()
    """)
    board.run(300)
    board.expect("90000 00000 00000 00000 00000")
    board.expect("00900 00000 00000 00000 00000", within_ms=400)
    assert lines(board) == ["false", "true", "false true 2"]


def test_a_move_waits_for_a_picture_and_then_the_sprites_come_back(start):
    board = start("""
        s = game.create_sprite(0, 0)
        print(led.point(0, 0), input.running_time())
        def on_in_background():
            s.move(1)
            print("moved", input.running_time())
        control.in_background(on_in_background)
        basic.show_icon(IconNames.NO)
    """)
    board.run(400)
    board.expect("90009 09090 00900 09090 90009")
    board.expect("09000 00000 00000 00000 00000", within_ms=400)
    assert timed(board) == [("true", 0), ("moved", pytest.approx(600, abs=40))]


def test_scoring_flashes_without_waiting_and_never_goes_below_zero(start):
    board = start("""
        s = game.create_sprite(0, 0)
        game.set_score(2)
        game.add_score(-5)
        print(game.score(), input.running_time())
        game.add_score(3)
        s.move(1)
        print(game.score(), input.running_time())
    """)
    board.expect(FULL, within_ms=300)
    board.expect("09000 00000 00000 00000 00000", within_ms=300)
    assert timed(board) == [("0", 0), ("3", pytest.approx(0, abs=20))]


def test_game_over_never_returns_and_only_a_and_b_together_restart(start):
    board = start("""
        def on_button_pressed_ab():
            game.remove_life(game.life())
            print("returned")
        input.on_button_pressed(Button.AB, on_button_pressed_ab)
        input.on_button_pressed(Button.A, lambda: print("A"))
        def on_forever():
            print("over" if game.is_game_over() else "playing")
            basic.pause(500)
        basic.forever(on_forever)
        print("start")
    """)
    board.press("AB")
    board.expect(FULL, within_ms=400)
    board.press("A")
    board.run(1000)
    assert set(lines(board)) == {"start", "playing", "over"}
    board.press("AB")
    board.run_until(lambda: lines(board).count("start") == 2, within_ms=4000)


def test_game_over_scrolls_its_word_and_the_score_again_and_again(board):
    board.start({"main.py": "game.set_score(7)\ngame.game_over()"})
    board.run(51_000)
    shown = [frame.pixels for frame in board.frames]
    assert shown[:16:2] == [":".join(["99999"] * 5)] * 8
    assert shown.count("09990:90000:90099:90009:09990") > 3  # G
    assert shown.count("99999:00090:00900:09000:90000") >= 3  # 7


@pytest.mark.parametrize(
    ("score", "call"),
    [("123456789", "game_over"), ("1000000", "show_score"), ("2.5", "show_score")],
)
def test_the_score_is_shown_in_full(start, score, call):
    board = start(f"game.set_score({score})\ngame.{call}()")
    board.run(32_000 if call == "game_over" else 12_000)
    words = words_since(board.frames, 0).split()
    assert words[words.index("SCORE") + 1] == score


def test_the_countdown_ends_the_game(start):
    board = start("""
        began = input.running_time()
        game.start_countdown(1000)
        print(Math.idiv(input.running_time() - began, 400), game.current_time() > 900)
        game.start_countdown(9000)
        basic.pause(900)
        print(game.is_game_over())
        basic.pause(200)
        print(game.is_game_over())
    """)
    board.run(5200)
    assert lines(board) == ["9 true", "false", "true"]
