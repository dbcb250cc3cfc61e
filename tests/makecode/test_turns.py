"""Loops and handlers take turns, and events come when MakeCode's do."""

import pytest

from tests.makecode.support import lines, timed

BUTTONS = """
    def on_button_pressed_a():
        print("A")
    input.on_button_pressed(Button.A, on_button_pressed_a)

    def on_button_pressed_b():
        print("B")
    input.on_button_pressed(Button.B, on_button_pressed_b)
    print("go")
"""


def test_two_loops_keep_their_own_pace_through_nested_pauses(start):
    board = start("""
        def rest(ms: number):
            basic.pause(ms)
        def step(word: str, ms: number):
            print(word, input.running_time())
            rest(ms)
        def on_forever():
            step("fast", 180)
        basic.forever(on_forever)
        def on_forever2():
            step("slow", 680)
        basic.forever(on_forever2)
    """)
    board.run(1550)
    words, times = zip(*timed(board)[:7], strict=True)
    assert words == ("fast", "slow", "fast", "fast", "fast", "slow", "fast")
    fast, slow = (209, 705) if board.on == "v1" else (200, 700)  # As MakeCode's own hex takes.
    assert times == pytest.approx(
        [0, 0, fast, 2 * fast, 3 * fast, slow, 4 * fast],
        abs={"stubs": 5, "v2": 25, "v1": 50}[board.on],
    )


def test_a_pause_that_divides_by_nothing_does_not_wait_but_a_long_one_does(start):
    board = start("""
        speed = 0
        for distance in [1000, -1000, 0]:
            basic.pause(distance / speed)
        print("done")
        basic.pause(9999999999)
        print("woken early")
    """)
    board.run(300)
    assert lines(board) == ["done"]


def test_loops_wait_until_the_top_level_pauses(start):
    board = start("""
        def add(n: number):
            return n + 1
        def twice():
            return add(add(0))
        basic.forever(lambda: print("loop"))
        print(twice())
        basic.pause(10)
        print("after")
    """)
    board.run(200)
    assert lines(board)[:2] == ["2", "loop"]
    assert "after" in lines(board)


def test_a_chain_of_ten_calls_fits_the_stack(start):
    chain = "".join(f"def f{n}():\n    f{n + 1}()\n" for n in range(9))
    board = start(
        f"{chain}def f9():\n    ship = game.create_sprite(1, 1)\n"
        "    ship.change(LedSpriteProperty.BRIGHTNESS, -1)\n"
        "    ship.change(LedSpriteProperty.BLINK, 0)\n    led.toggle_all()\n"
        "    print([ship.x() / 2])\n"
        "input.on_button_pressed(Button.A, f0)\nprint('go')\n"
    )
    board.press("A")
    board.run(200)
    assert lines(board) == ["go", "0.5"]


def test_a_handler_fires_on_release_and_not_after_a_long_hold(start):
    board = start(BUTTONS)
    board.device.hold("A")
    board.run(500)
    assert lines(board) == ["go"]
    board.device.release()
    board.run(150)
    board.press("B", ms=1200)
    board.run(100)
    assert lines(board) == ["go", "A"]


def test_both_buttons_fire_a_and_b_when_ab_has_no_handler(start):
    board = start(BUTTONS)
    board.press("AB")
    board.run(100)
    assert sorted(lines(board)) == ["A", "B", "go"]


def test_both_buttons_fire_only_ab_when_it_has_a_handler(start):
    board = start(BUTTONS + "    input.on_button_pressed(Button.AB, lambda: print('AB'))\n")
    board.device.hold("AB")
    board.run(200)
    board.device.release("B")
    board.run(200)
    board.device.release("A")
    board.run(200)
    board.press("A")
    board.run(100)
    assert lines(board) == ["go", "AB", "A"]


def test_presses_queue_while_their_handler_is_busy_and_others_go_on(start):
    board = start("""
        def on_button_pressed_a():
            print("(")
            basic.pause(800)
            print(")")
        input.on_button_pressed(Button.A, on_button_pressed_a)
        input.on_button_pressed(Button.B, lambda: print("B"))
        print("go")
    """)
    board.press("A", times=2)
    board.press("B")
    board.run(1500)
    assert lines(board) == ["go", "(", "B", ")", "(", ")"]


def test_a_top_level_that_loops_for_ever_leaves_handlers_running(start):
    board = start("""
        x = 0
        def on_button_pressed_b():
            global x
            x += 1
        input.on_button_pressed(Button.B, on_button_pressed_b)
        while True:
            basic.clear_screen()
            led.plot(x, 0)
            basic.pause(30)
    """)
    board.press("B", times=2)
    board.expect("00900 00000 00000 00000 00000", within_ms=200)
    assert all(len(frame.pixels.lit()) == 1 for frame in board.frames)


def test_a_loop_that_polls_with_no_pause_still_draws(start):
    board = start(
        """
        while True:
            if input.button_is_pressed(Button.AB):
                led.plot(4, 4)
            elif input.button_is_pressed(Button.A):
                led.plot(0, 0)
        """,
        wait=False,
    )
    board.run(1500)
    board.press("A", ms=200)
    board.expect("90000 00000 00000 00000 00000")
    board.press("AB", ms=200)
    board.expect("90000 00000 00000 00000 00009")


def test_background_work_intervals_and_waiting_for_a_condition(start):
    board = start("""
        ticks = 0
        def on_every_interval():
            global ticks
            ticks += 1
            basic.pause(100)
        loops.every_interval(300, on_every_interval)
        def on_in_background():
            pause_until(lambda: ticks == 3)
            print("third", input.running_time())
        control.in_background(on_in_background)
        print("go", input.running_time())
    """)
    board.run(1000)
    assert timed(board)[1] == ("third", pytest.approx(620, abs=50))


def test_gestures_and_tilt(start):
    board = start("""
        def on_gesture_tilt_left():
            print(input.acceleration(Dimension.X) < -800, input.rotation(Rotation.ROLL) < -60)
        input.on_gesture(Gesture.TILT_LEFT, on_gesture_tilt_left)
        input.on_gesture(Gesture.LOGO_UP, lambda: print("up"))
        input.on_gesture(Gesture.SHAKE, lambda: print("shake"))
        print("go")
    """)
    for name in ("left", "up", "face up", "shake"):
        board.gesture(name)
        board.run(900)
    assert lines(board)[:3] == ["go", "true true", "up"]
    assert "shake" in lines(board)


def test_pins_click_on_release(start):
    board = start("""
        input.on_pin_pressed(TouchPin.P1, lambda: print("click"))
        input.on_pin_released(TouchPin.P1, lambda: print("up"))
        input.on_pin_pressed(TouchPin.P2, lambda: print("wrong pin"))
        print("go")
    """)
    board.run(200)
    board.touch(1, ms=300)
    board.run(200)
    board.touch(1, ms=1400)
    board.run(200)
    assert lines(board) == ["go", "up", "click", "up"]


@pytest.mark.boards("stubs", "v2")
def test_the_logo_has_four_events(board):
    events = ("TOUCHED", "RELEASED", "PRESSED", "LONG_PRESSED")
    code = [f"input.on_logo_event(TouchButtonEvent.{e}, lambda: print('{e}'))" for e in events]
    board.start({"main.py": "\n".join([*code, "print('go')"])})
    board.run(700)
    for ms in (300, 1500):
        board.touch("logo", ms=ms)
        board.run(300)
    assert lines(board)[1:] == [*events[:3], *events[:2], events[3]]
