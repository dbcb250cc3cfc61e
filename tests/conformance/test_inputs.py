import pytest

from tests.conformance.harness import START_MS, same_answers, same_run


def test_buttons(model):
    stubs = same_run(
        model,
        """
        for step in range(9):
            until(200 + 200 * step)
            print(button_a.is_pressed(), button_a.was_pressed(), button_b.is_pressed())
            print(pin5.read_digital(), pin11.read_digital())
        print(button_a.get_presses(), button_b.get_presses(), button_b.get_presses())
        print(button_b.was_pressed(), button_b.was_pressed(), button_a)
        """,
        1900,
        [
            (10, "press", "A", 100),
            (300, "press", "B", 400),
            (850, "press", "A", 20),
            (1100, "press", "AB", 130),
            (1450, "press", "A", 80),
            (1540, "press", "A", 100),
        ],
    )
    assert stubs.printed.startswith("False True False\n1 1\nFalse False True\n1 0\n")
    assert "\n3 2 0\nTrue False" in stubs.printed


def test_a_and_b_held_at_power_on_delay_a_v2(model):
    stubs = same_run(
        model,
        "print(button_a.get_presses(), button_b.is_pressed())",
        200,
        [(-START_MS, "press", "AB", 150)],
    )
    assert stubs.printed == "1 False\n"
    assert len(stubs.frames) == (model == "v2")


@pytest.mark.slow
def test_how_soon_a_polling_loop_sees_a_press(model):
    stubs = same_run(
        model,
        """
        while True:
            display.set_pixel(0, 0, 9 * button_a.is_pressed())
            display.set_pixel(4, 4, 9 * pin1.is_touched())
        """,
        900,
        [(100, "press", "A", 200), (500, "touch", 1, 200)],
    )
    assert len(stubs.frames) == 4


def test_pin_modes_and_errors(model):
    same_answers(
        model,
        """
        pin0, pin3, pin8, pin0.PULL_UP, pin0.PULL_DOWN, pin0.NO_PULL
        [p.get_mode() for p in (pin0, pin3, pin5, pin8, pin9, pin10, pin19)]
        pin0.get_pull()
        pin0.read_digital(), pin0.get_mode(), pin0.get_pull()
        pin0.set_pull(pin0.PULL_UP), pin0.read_digital(), pin0.get_pull()
        pin0.set_pull(pin0.NO_PULL), pin0.read_digital()
        pin0.set_pull(pin0.PULL_DOWN), pin0.read_digital()
        pin8.set_pull(pin8.PULL_UP), pin8.read_digital()
        pin8.write_digital(0), pin8.get_mode(), pin8.read_digital()
        pin1.write_digital(2)
        pin1.write_digital(0.0)
        pin1.write_digital(True)
        pin1.write_analog(1024)
        pin1.write_analog(511.5), pin1.get_mode(), pin1.get_analog_period_microseconds()
        pin1.set_analog_period(10), pin1.get_analog_period_microseconds()
        pin1.set_analog_period_microseconds(1000), pin1.get_analog_period_microseconds()
        pin1.write_analog(0), pin1.get_mode()
        pin2.is_touched(), pin2.get_mode()
        pin2.get_pull()
        pin2.read_digital(), pin2.set_pull(pin2.PULL_DOWN), pin2.is_touched(), pin2.read_digital()
        pin3.read_analog()
        pin9.write_digital(1)
        pin5.write_digital(1)
        pin5.read_digital(), pin5.get_mode(), pin5.get_pull()
        pin19.read_digital()
        pin8.read_analog()
        pin3.is_touched()
        display.off(), pin3.get_mode(), pin3.write_digital(1), display.on(), pin3.get_mode()
        hasattr(pin0, "set_touch_mode"), hasattr(pin0, "CAPACITIVE")
        """,
    )


def test_wired_pins(model):
    stubs = same_run(
        model,
        """
        pin1.is_touched()
        for step in range(5):
            until(200 + 200 * step)
            print(pin0.read_digital(), pin1.is_touched(), (pin2.read_analog() + 8) // 16)
            print("pin_logo" in globals() and pin_logo.is_touched())
        """,
        1100,
        [
            (250, "set_pin", 0, 1023),
            (250, "set_pin", 2, 320),
            (450, "set_pin", 1, 0),
            (450, "set_pin", 2, 1023),
            (650, "set_pin", 0, 0),
            (850, "set_pin", 1, None),
        ],
    )
    assert "1 True 64" in stubs.printed


def test_the_logo_and_capacitive_touch():
    stubs = same_run(
        "v2",
        """
        pin0.set_touch_mode(pin0.CAPACITIVE)
        for step in range(4):
            until(400 + 400 * step)
            print(pin_logo.is_touched(), pin0.is_touched())
        """,
        1700,
        [(500, "touch", "logo", 400), (900, "touch", 0, 400)],
    )
    assert stubs.printed == "False False\nTrue False\nFalse True\nFalse False\n"


def test_accelerometer_readings(model):
    readings = [(0, 0, -1024), (-960, 0, -352), (123, -457, 999), (3000, -3000, 7), (-5, 5, -30)]
    stubs = same_run(
        model,
        """
        a = accelerometer
        for step in range(8):
            until(100 + 100 * step)
            print(a.get_values(), a.get_x(), a.get_y(), a.get_z(), a.get_strength())
            if step > 3:
                a.set_range((4, 8, 1, 1)[step - 4])
        """,
        900,
        [
            (30 + 100 * step, "set_acceleration", *reading)
            for step, reading in enumerate(readings + [(3000, -5000, 123)] * 3)
        ],
    )
    assert stubs.printed.startswith("(0, 0, -1024) 0 0 -1024 1024\n")


def test_gestures_while_polling(model):
    names = ["left", "right", "up", "down", "face down", "face up", "freefall", "shake"]
    times = [300, 600, 900, 1200, 1500, 1800, 2100, 3000]
    stubs = same_run(
        model,
        """
        while running_time() < 4400:
            for name in accelerometer.get_gestures():
                print(name, accelerometer.is_gesture(name), accelerometer.current_gesture())
            sleep(10)
        print([accelerometer.was_gesture(name) for name in ("up", "up", "3g", "shake")])
        accelerometer.was_gesture("wobble")
        """,
        4100,
        [(ms, "gesture", name) for ms, name in zip(times, names, strict=True)],
    )
    assert all(f"{name} True" in stubs.printed for name in names)
    assert stubs.error.message == "invalid gesture"


def test_only_v2_notices_a_gesture_during_a_long_sleep(model):
    stubs = same_run(
        model,
        """
        sleep(1000)
        print(accelerometer.was_gesture("shake"))
        """,
        1100,
        [(100, "gesture", "shake")],
    )
    assert stubs.printed == f"{model == 'v2'}\n"


def test_serial_input(model):
    stubs = same_run(
        model,
        """
        print(uart.any(), uart.read(), uart.readline())
        print(repr(input("name? ")))
        until(300)
        print(uart.any(), uart.read(2), uart.readline())
        buffer = bytearray(2)
        print(uart.readinto(buffer), buffer, uart.read(), uart.write("ok\\n"))
        sleep(1000)
        """,
        800,
        [
            (100, "write_serial", b"Ada\r"),
            (200, "write_serial", b"12345\n6789"),
            (600, "write_serial", b"\x03"),
        ],
    )
    assert "name? Ada\n'Ada'\nTrue b'12' b'345\\n'" in stubs.printed
    assert stubs.error.type == "KeyboardInterrupt"
