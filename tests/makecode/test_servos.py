"""The servos that a MakeCode program turns."""

import pytest

from tests.makecode.support import lines


def angles_after(start, pin, calls):
    """The servo's angle after each call, or None while it is given no pulses."""
    board = start(
        "".join(f"{call}\nbasic.pause(60)\nprint(1)\nbasic.pause(30)\n" for call in calls),
        wait=False,
    )
    angles = []
    while len(angles) < len(calls):
        board.run_until(lambda: len(lines(board)) > len(angles))
        output = board.device.pins[pin]
        assert output.mode == "off" or output.period_us == pytest.approx(20_000, rel=0.01)
        angles.append(output.angle)
    return angles


def test_a_pin_takes_an_angle_or_a_pulse(start):
    wanted = {
        "servo_write_pin(AnalogPin.P1, 0)": 0,
        "servo_write_pin(AnalogPin.P1, 45.5)": 45,
        "servo_write_pin(AnalogPin.P1, -10)": 45,
        "servo_write_pin(AnalogPin.P1, 500)": 180,
        "servo_set_pulse(AnalogPin.P1, 1500)": 90,
        "servo_set_pulse(AnalogPin.P1, -1)": 90,
    }
    angles = angles_after(start, "pin1", [f"pins.{call}" for call in wanted])
    assert angles == pytest.approx(list(wanted.values()), abs=1)


def test_the_servos_extension_keeps_to_its_range_and_stops(start):
    wanted = {
        "set_angle(-10)": 0,
        "run(50)": 135,
        "stop()": None,
        "set_pulse(9000)": 180,
        "run(0)": 90,
        "set_stop_on_neutral(True)": 90,
        "run(0.1)": None,
        "set_range(30, 120)": None,
        "set_angle(170)": 120,
        "run(-200)": 30,
    }
    angles = angles_after(start, "pin2", [f"servos.P2.{call}" for call in wanted])
    assert angles == pytest.approx(list(wanted.values()), abs=1)


def test_two_servos_take_their_angles_after_a_tone(start):
    """On a V1 the tone changes the period of every pin."""
    board = start("""
        arm = servos.P1
        music.play_tone(440, 100)
        arm.set_angle(30)
        servos.P2.set_angle(150)
        print("done")
    """)
    board.run_until(lambda: lines(board))
    board.run(100)
    angles = [board.device.pins[pin].angle for pin in ("pin1", "pin2")]
    assert angles == pytest.approx([30, 150], abs=1)


def test_a_new_period_keeps_the_duty(start):
    board = start("""
        pins.analog_write_pin(AnalogPin.P1, 512)
        pins.analog_set_period(AnalogPin.P1, 8000)
        basic.pause(100)
        print("done")
    """)
    board.run_until(lambda: lines(board))
    output = board.device.pins["pin1"]
    assert (output.value, output.period_us) == pytest.approx((512, 8000), rel=0.01)
