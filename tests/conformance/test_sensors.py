"""Light, temperature, sound and the compass: what is set is read, on the stubs and the firmware."""

import pytest

from bitarcade.board import motion
from tests.conformance.harness import START_MS, both, printed_in_full, same_answers, same_run

pytestmark = pytest.mark.slow

LIGHT_MS = 100
SOUND_MS = 35
COMPASS_MS = 40
GAME_MS = 4000
READ_MS = 45
"""The longest that a read takes: that of a V1's light level."""


def readings(model, expression, settings, after_ms):
    """Give each list of inputs in turn, and return what the expression then is, on both."""
    period = after_ms + READ_MS
    code = f"""
        {expression}
        for step in range({len(settings)}):
            until(100 + {period} * step + {after_ms})
            print({expression})
        """
    inputs = [
        (100 + period * step, *given) for step, setting in enumerate(settings) for given in setting
    ]
    stubs = same_run(model, code, 120 + period * len(settings), inputs)
    assert stubs.notices == []
    return stubs.printed.splitlines()


def holding(model, code):
    return both(model, {"main.py": "from microbit import *\n" + code})


def test_with_nothing_set_it_is_dark_mild_and_free_of_magnets(model):
    answers = same_answers(
        model,
        """
        display.read_light_level(), temperature(), compass.is_calibrated()
        compass.get_x(), compass.get_y(), compass.get_z(), compass.get_field_strength()
        """,
    )
    assert list(answers.values())[:2] == ["(0, 21, False)", "(0, 0, 0, 0)"]


def test_with_nothing_set_the_board_faces_north(model):
    for board in holding(model, "print(compass.heading(), compass.is_calibrated())"):
        assert printed_in_full(board) == ["0 True"]
        assert board.now_ms <= 200


def test_a_mention_of_the_heading_calibrates_nothing(model):
    for board in holding(model, "heading = compass.is_calibrated()\nprint(heading)"):
        assert printed_in_full(board) == ["False"]


def test_what_is_set_before_the_start_is_read_first_and_outlives_a_reset(model):
    code = "print(compass.heading(), display.read_light_level(), temperature())"
    for board in holding(model, code):
        with board:
            board.tilt("left", 35)
            for name, value in (("light", 77), ("temperature", -5), ("heading", 300)):
                board.set(name, value)
            board.run(300)
            board.reset()
            board.run(300)
        assert (board.printed, board.notices) == ("300 77 -5\n" * 2, [])


def test_light(model):
    levels = [255, 1, 254, 128, 0, 33, 127, 200]
    settings = [[("set", "light", level)] for level in levels]
    assert readings(model, "display.read_light_level()", settings, LIGHT_MS) == [*map(str, levels)]


def test_a_hurried_read_of_the_light_is_never_a_blend_of_two_levels(model):
    code = "while True:\n    print(display.read_light_level())\n    sleep(5)"
    for board in holding(model, code):
        with board:
            for level in (200, 20, 250):
                board.set("light", level)
                board.run(250)
        assert list(dict.fromkeys(board.printed.split("\n")[:-1])) == ["200", "20", "250"]


def test_reading_the_light_takes_as_long(model):
    code = """
for pause in (0, 0, 20, 70, 200):
    sleep(pause)
    start = running_time()
    display.read_light_level()
    print(running_time() - start)
"""
    stubs, real = ([*map(int, printed_in_full(board))] for board in holding(model, code))
    assert stubs == pytest.approx(real, abs=6)


def test_only_a_v1_senses_light_with_its_display_off(model):
    code = """
        display.read_light_level()
        until(200)
        display.off()
        until(400)
        print(display.read_light_level(), pin3.read_analog())
        display.on()
        until(550)
        print(display.read_light_level())
        """
    stubs = same_run(model, code, 650, [(50, "set", "light", 40), (250, "set", "light", 90)])
    assert stubs.printed.split() == ["90" if model == "v1" else "40", "0", "90"]


def test_temperature(model):
    degrees = [-40, 105] if model == "v2" else [-40, -1, 0, 37, 105]
    settings = [[("set", "temperature", value)] for value in degrees]
    after_ms = 1020 if model == "v2" else 10  # V2 measures once a second.
    assert readings(model, "temperature()", settings, after_ms) == [*map(str, degrees)]


def test_sound_level():
    levels = [255, 0, 39, 254, 100, 1, 128, 200, 40]
    settings = [[("set", "sound", level)] for level in levels]
    assert readings("v2", "microphone.sound_level()", settings, SOUND_MS) == [*map(str, levels)]


def test_the_stubs_warn_if_the_first_sound_level_is_relied_on():
    stubs, real = holding("v2", "print(microphone.sound_level())")
    for board in (stubs, real):
        with board:
            board.set("sound", 200)
            board.run(600)
    assert (stubs.printed, real.printed) == ("200\n", "0\n")
    assert "first microphone.sound_level() gives 0" in stubs.notices[0]


@pytest.mark.parametrize("pins", ["", "pin0", "pin0, pin1"])
def test_a_faint_sound_reads_within_one_even_while_pins_are_read(pins):
    code = f"""
for pin in [{pins}]:
    pin.read_analog()
while True:
    microphone.sound_level()
    if uart.read():
        print(microphone.sound_level(), *[pin.read_analog() for pin in [{pins}]])
    sleep(5)
"""
    for board in holding("v2", code):
        with board:
            board.set("pin0", 700)
            board.run(250)
            for level in (2, 3, 22, 38, 180):
                board.set("sound", level)
                board.run(SOUND_MS)
                board.write_serial(b"?")
                board.run(15)
                heard, *wired = map(int, board.drain().printed.split())
                assert abs(heard - level) <= (level < 39)
                assert wired == [700, 0][: pins.count("pin")]


def test_loud_comes_at_145_and_quiet_at_115_whatever_the_thresholds():
    levels = [144, 145, 116, 255, 115, 144, 220]
    code = """
        microphone.set_threshold(SoundEvent.LOUD, 30)
        microphone.set_threshold(SoundEvent.QUIET, 10)
        for step in range(8):
            until(90 + 60 * step)
            print(len(microphone.get_events()), microphone.is_event(SoundEvent.LOUD))
        """
    inputs = [(100 + 60 * step, "set", "sound", level) for step, level in enumerate(levels)]
    stubs = same_run("v2", code, 560, inputs)
    assert stubs.printed.splitlines() == [
        *("1 False", "0 False", "1 True", "0 True"),
        *("0 True", "1 False", "0 False", "1 True"),
    ]
    assert "set_threshold" in stubs.notices[0]


def test_eight_sound_events_are_kept_from_when_the_microphone_is_first_used():
    code = """
        until(100)
        print(microphone.get_events(), microphone.was_event(SoundEvent.LOUD))
        until(750)
        print(microphone.get_events(), microphone.get_events(), microphone.current_event())
        print([microphone.was_event(e) for e in (SoundEvent.LOUD, SoundEvent.QUIET) * 2])
        until(900)
        print(microphone.was_event(SoundEvent.LOUD), microphone.get_events())
        """
    claps = (0, 200, 300, 400, 500, 600, 780)
    inputs = [(at + ms, "set", "sound", loud) for at in claps for ms, loud in ((0, 255), (50, 0))]
    lines = same_run("v2", code, 950, inputs).printed.splitlines()
    assert (lines[0], lines[1].count("SoundEvent")) == ("() False", 8 + 1)
    assert lines[2:] == ["[True, True, False, False]", "True ()"]


def test_the_microphone_refuses_what_is_not_a_sound_event():
    answers = same_answers(
        "v2",
        """
        microphone.was_event("loud")
        microphone.is_event(Sound.SAD)
        microphone.set_threshold(1, 2)
        microphone.set_threshold(SoundEvent.LOUD, 2.5)
        """,
    )
    assert "invalid sound" in answers['microphone.was_event("loud")']


def test_the_heading_is_right_however_the_board_is_tilted(model):
    tilts = [(0, 0), (30, 0), (0, -45), (-70, 20), (15, 85), (0, 90), (90, 0), (180, 0), (-130, 40)]
    poses = [(0, 0, 0), (359, 0, 0), (90, 0, 0), (180, 0, 0), (270, 0, 0)]
    poses += [(step * 41 % 360, *tilt) for step, tilt in enumerate(tilts * 2)]
    settings = [
        [("set", "heading", heading), ("set_acceleration", *motion.tilted(*tilt))]
        for heading, *tilt in poses
    ]
    expression = "compass.heading(), compass.get_x(), compass.get_y(), compass.get_z()"
    lines = readings(model, expression, settings, COMPASS_MS)
    assert [int(line.split()[0]) for line in lines] == [pose[0] for pose in poses]


def test_a_field_is_read_to_the_chips_step_and_gives_its_own_heading(model):
    fields = [(3000, -6000, 9000), (999_900, -600_000, 0), (1010, 20, -1010)]
    settings = [[("set_field", *field)] for field in fields] + [[("set", "heading", 10)]]
    expression = (
        "compass.get_x(), compass.get_y(), compass.get_z(), "
        "compass.get_field_strength(), compass.heading()"
    )
    lines = readings(model, expression, settings, COMPASS_MS)
    assert lines[:2] == ["3000 -6000 9000 11224 153", "999900 -600000 0 1166104 120"]
    assert lines[2].startswith("1000 0 -1000 " if model == "v1" else "1050 0 -1050 ")
    assert lines[3].endswith(" 10")


def test_the_calibration_game_plays_itself_and_leaves_the_compass_true(model):
    code = """
print(compass.is_calibrated())
if not compass.is_calibrated():
    compass.calibrate()
ask = getattr(compass, "head" + "ing")  # Out of sight, so that the board starts uncalibrated.
print(ask(), accelerometer.get_values(), accelerometer.was_gesture("shake"))
"""
    for board in holding(model, code):
        with board:
            board.set("heading", 123)
            board.run(GAME_MS)
            board.reset()
            board.run(START_MS)
        answer = "123 (0, 0, -1024) False"
        assert board.printed.splitlines() == ["False", answer, "True", answer]
