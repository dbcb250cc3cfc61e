"""The edge pins, in and out. `same_run` holds every change of a pin to the firmware's."""

import pytest

from bitarcade.board.interface import sensors
from tests.conformance.harness import same_answers, same_run

pytestmark = pytest.mark.slow

FREE = [number for number in sensors.EDGE_PINS if number not in (5, 11, 19, 20)]
ALL_FREE = "pins = " + ", ".join(f"pin{number}" for number in FREE)


def story(board, pin):
    return [change[2:] for change in board.pin_changes if change.pin == pin]


def test_every_free_pin_reads_what_it_is_set_to(model):
    inputs = [(10, "set", f"pin{n}", n % 2) for n in FREE]
    inputs += [(150, "set", f"pin{n}", 511 if n % 2 else 512) for n in FREE]
    analogue = {0: 0, 1: 1, 2: 1023, 3: 333, 4: 512, 10: 999}
    inputs += [(250, "set", f"pin{n}", level) for n, level in analogue.items()]
    code = f"""
        display.off()
        {ALL_FREE}
        for ms in (100, 200):
            until(ms)
            print(*[pin.read_digital() for pin in pins])
        until(300)
        print(*[pin.read_analog() for pin in (pin0, pin1, pin2, pin3, pin4, pin10)])
        """
    stubs = same_run(model, code, 450, inputs)
    lines = [[int(word) for word in line.split()] for line in stubs.printed.splitlines()]
    assert lines == [[n % 2 for n in FREE], [1 - n % 2 for n in FREE], list(analogue.values())]
    assert stubs.pin_changes == []


def test_a_wire_overcomes_a_pull_and_the_pull_returns_without_it(model):
    code = """
        pin8.set_pull(pin8.PULL_UP)
        pin16.set_pull(pin16.PULL_DOWN)
        for ms in (20, 60, 100):
            until(ms)
            print(pin8.read_digital(), pin16.read_digital())
        """
    inputs = [(40, "set", "pin8", 0), (40, "set", "pin16", 1)]
    inputs += [(80, "set_pin", 8, None), (80, "set_pin", 16, None)]
    assert same_run(model, code, 200, inputs).printed == "1 0\n0 1\n1 0\n"


def test_pins_5_and_11_are_the_buttons_wires(model):
    code = """
        for ms in (120, 270):
            until(ms)
            print(pin5.read_digital(), button_a.is_pressed(), end=" ")
            print(pin11.read_digital(), button_b.is_pressed())
        """
    inputs = [(10, "set", "pin5", 0), (10, "set", "pin11", 1), (150, "set", "pin5", 1)]
    stubs = same_run(model, code, 300, [*inputs, (150, "hold", "B")])
    assert stubs.printed == "0 True 1 False\n1 False 0 True\n"


def test_no_pin_or_button_can_be_a_key(model):
    answers = same_answers(model, "{pin0: 1}\n{pin8}\n{button_a: 1}")
    assert all("unsupported type for __hash__" in said for said in list(answers.values())[:3])


def test_every_free_pin_shows_what_is_written_until_it_is_read(model):
    code = f"""
        display.off()
        {ALL_FREE}
        for pin in pins:
            for level in (1, 0, 0, 1):
                pin.write_digital(level)
        until(60)
        pin0.is_touched(), pin1.read_analog(), pin8.read_digital(), pin12.set_pull(pin12.PULL_UP)
        display.on()
        """
    stubs = same_run(model, code, 200)
    blink = [("digital", level, 0) for level in (1, 0, 1)]
    assert all(story(stubs, f"pin{n}")[:3] == blink for n in FREE)
    off = {int(pin[3:]) for pin, output in stubs.pins.items() if output.mode == "off"}
    assert off == {0, 8, 3, 4, 6, 7, 10} | ({9, 12} if model == "v1" else set())


def test_servos_turn_together_beside_a_dim_display_and_a_strip(model):
    code = """
        import neopixel
        display.show(Image("12345:67891:23456:78912:34567"))
        strip = neopixel.NeoPixel(pin2, 16)
        pin0.set_analog_period(20)
        for step, value in enumerate((26, 77, 128, 1023, 1)):
            until(100 * step + 50)
            pin0.write_analog(value)
            pin1.write_analog(max(value - 1, 1))
            for _ in range(8):
                strip.show()
                sleep(7)
        """
    stubs = same_run(model, code, 620)
    angles = [c.angle for c in stubs.pin_changes if c.pin == "pin0" and c.mode == "pwm"]
    assert angles == [1, 90, 180, None, None]
    assert stubs.notes == []


@pytest.mark.parametrize("period_us", [300, 1000, 33_333])
def test_other_periods(model, period_us):
    code = f"""
        pin8.set_analog_period_microseconds({period_us})
        for step, value in enumerate((1023, 300, 700)):
            until(50 + 120 * step)
            pin8.write_analog(value)
        print(pin8.get_analog_period_microseconds())
        """
    stubs = same_run(model, code, 450)
    assert stubs.pins["pin8"].value == 700
    assert period_us - 16 < stubs.pins["pin8"].period_us <= period_us


def test_every_way_that_pulses_end(model):
    code = """
        pin16.write_analog(0)
        for pin in (pin0, pin1, pin2, pin8):
            pin.write_analog(400)
        until(100)
        pin0.write_analog(0)
        until(200)
        pin1.read_analog()
        pin8.set_analog_period(18)
        until(300)
        pin2.write_digital(1)
        until(400)
        pin8.read_digital()
        pin16.write_digital(1)
        until(450)
        pin16.write_analog(0)
        """
    stubs = same_run(model, code, 600)
    assert story(stubs, "pin0") == [("pwm", 400, 20_000), ("digital", 0, 0)]
    assert story(stubs, "pin8") == [("pwm", 400, 20_000), ("pwm", 400, 18_000), ("off", 0, 0)]
    # V1's firmware lowers a pin once more after its pulses end, and never lowers one that had none.
    ends = stubs.pins["pin2"].value, stubs.pins["pin16"].value
    assert ends == ((0, 1) if model == "v1" else (1, 0))


def test_a_fifth_pulsing_pin_stops_the_first_on_a_v2(model):
    code = """
        for step, pin in enumerate((pin0, pin1, pin2, pin8, pin12)):
            until(50 * step)
            pin.write_analog(200)
        """
    assert same_run(model, code, 350).pins["pin0"].value == (200 if model == "v1" else 0)


def test_the_firmwares_own_signals_are_not_writes(model):
    code = """
        import music
        display.show(Image("12345:67891:23456:78912:34567"))
        if "pin_logo" in globals():
            pin1.set_touch_mode(pin1.CAPACITIVE)
        pin1.is_touched(), pin2.is_touched(), display.read_light_level()
        until(150)
        music.play(["c:1", "r", "g"])
        music.stop()
        spi.init()
        uart.init(9600, tx=pin8, rx=pin12)
        sleep(20)
        uart.init(115200)
        """
    assert same_run(model, code, 800).pin_changes == []


def test_music_ends_a_write_and_on_a_v1_changes_every_pins_period(model):
    code = """
        import music
        pin0.write_digital(1)
        pin1.write_analog(512)
        until(100)
        music.pitch(500, 100)
        """
    stubs = same_run(model, code, 350)
    assert story(stubs, "pin0") == [("digital", 1, 0), ("off", 0, 0)]
    assert stubs.pins["pin1"].period_us == (2000 if model == "v1" else 20_000)


def test_a_reset_lets_every_pin_go(model):
    code = "pin0.write_digital(1)\npin1.write_analog(99)\nsleep(900)"
    stubs = same_run(model, code, 200, [(100, "reset")])
    assert [output.mode for output in stubs.pins.values()] == ["off", "off"]
