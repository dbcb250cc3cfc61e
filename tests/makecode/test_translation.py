"""Recognising the dialect, naming what is missing, and keeping the lines."""

import pytest

from bitarcade.board import power_on
from bitarcade.errors import BitarcadeError
from bitarcade.makecode import adapt
from bitarcade.paths import GAMES, MAKECODE
from bitarcade.source.parsing import parse_module
from tests.makecode.support import EVERYWHERE, bundle, source


def adapted(code):
    return adapt(parse_module(source(code), "game.py", own=True))


def refusal(code):
    with pytest.raises(BitarcadeError) as caught:
        adapted(code)
    return caught.value


@pytest.mark.parametrize(
    "code",
    [
        "from microbit import *\ndisplay.scroll('basic.forever')  # basic.pause(5)",
        "from microbit import *\nname = input('?').strip()",
        "from microbit import *\nmusic.play(music.NYAN)",
        "import game\ngame.create_sprite(1, 1)",
        "from mine import *\nbasic.forever(go)",
        "class basic:\n    def pause(ms): pass\nbasic.pause(1)",
        "def draw(led):\n    led.plot(1, 1)",
        "from random import *\nprint(randint(1, 6))",
        "display.show(randint(1, 6))",
        "from microbit import *\ndisplay.show(1)\nbasic.pause(5)",
        "score: int = 0\nprint(score)",
        *(
            file.read_text(encoding="utf-8")
            for file in (GAMES / "apple.py", MAKECODE / "mc_tasks.py")
        ),
    ],
    ids=lambda code: code[:40],
)
def test_micropython_is_left_alone(code):
    module = parse_module(code, "game.py", own=True)
    assert adapt(module) is module


@pytest.mark.parametrize(
    "code",
    [
        "basic.show_string('hi')",
        "pause(100)",
        "print(randint(1, 6))",
        "score: number = 0",
        "music.play_tone(262, 100)",
        "from microbit import *\nbasic.showString('hi')",
    ],
)
def test_makecode_is_recognised(code):
    assert adapted(code).makecode == code


def test_everything_that_is_missing_is_named_at_once_with_its_line():
    error = refusal("""
        ship = game.create_sprite(2, 2)
        radio.send_buffer(1)
        basic.show_numbr(3)
        def on_forever():
            ship.explode()
            ship.is_toching(ship)
            basic.show_icon(IconNames.HART)
            print(scor)
        score = 0
    """)
    assert (error.file, error.line) == ("game.py", 2)
    assert str(error).replace("bitarcade's MakeCode has", "").split("\n") == [
        "game.py, line 2: bitarcade's MakeCode does not support buffers.",
        "This line uses radio.send_buffer. Do without it, or use the hex that MakeCode downloads.",
        "game.py, line 3:  no basic.show_numbr. Did you mean basic.show_number?",
        "game.py, line 5:  no sprite method explode.",
        "game.py, line 6:  no sprite method is_toching. Did you mean is_touching?",
        "game.py, line 7:  no IconNames.HART. Did you mean IconNames.HEART?",
        "game.py, line 8:  no function or variable scor. Did you mean score?",
    ]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("led.plot(1)", "Call it as led.plot(x, y)."),
        ("basic.pause(1, 2)", "Call it as basic.pause(ms)."),
        ("basic.show_leds('# x')", "it has 'x' in it"),
        ("basic.show_leds(str(ship))", "needs its picture written out"),
        ("basic.show_leds('#\\n' '.\\n.\\n.\\n.\\n#')", "it has 6 rows"),
        ("Basic.pause(1)", "Did you mean basic?"),
        ("ship.x = 3", "x is a method of a sprite"),
        ("ship.get(7)", "cannot take 7"),
        ("ship.append(1)", "no sprite method append"),
        ("import random", "cannot import random"),
        ("print(f'{ship}')", "has no f-strings"),
        ("sleep(5)", "no function or variable sleep"),
        ("strip = neopixel.create(DigitalPin.P0, 8)", "no neopixel.create"),
    ],
)
def test_a_line_that_cannot_work_is_explained(line, words):
    error = refusal(f"ship = game.create_sprite(2, 2)\n{line}")
    assert error.line == 2
    assert words in str(error)


def test_reading_from_serial_is_refused_once_with_no_guess():
    error = refusal("serial.set_baud_rate(BaudRate.BAUD_RATE9600)\nprint(serial.read_string())")
    assert str(error).count("does not support reading from serial") == 1
    assert "extension" not in str(error)
    assert "write_string" not in str(error)


def test_a_flood_of_problems_is_cut_short():
    error = refusal("basic.pause(1)\n" + "".join(f"maqueen.f{n}()\n" for n in range(300)))
    assert "There are 280 more." in str(error)


def test_the_deepest_nesting_allowed_is_translated_or_refused_without_a_crash():
    try:
        assert adapted("basic.pause(" + "Math.abs(" * 140 + "1" + ")" * 141).makecode
    except BitarcadeError as error:
        assert "nested too deeply" in str(error)


FAULTS = {
    "in a nested function after a pause": '''
        def on_button_pressed_a():
            pass
        input.on_button_pressed(Button.A,
            on_button_pressed_a)
        def inner():
            basic.show_leds("""
                # . . . .
                . . . . .
                """, 10)
            ship.move(1)  # here
        ship: game.LedSprite = None
        basic.forever(lambda: inner())
    ''',
    "inside the layer": """
        ship = game.create_sprite(1, 1)
        other: game.LedSprite = None
        def on_forever():
            ship.is_touching(other)  # here
        basic.forever(on_forever)
    """,
    "inside a part of the layer that pauses": """
        def on_forever():
            basic.pause(1)
            music.play_tone(None, 5)  # here
        basic.forever(on_forever)
    """,
    "with a loop on the first line": """
        for index in range(3):
            basic.pause(1)
            game.invalid_sprite().move(1)  # here
    """,
    "with a condition on the first line": """
        if input.running_time() >= 0:
            basic.pause(1)
            basic.pause(1)
            game.invalid_sprite().move(1)  # here
    """,
    "with a class on the first line": """
        class Ship:
            SPEED = 1
            def go(self, sprite: game.LedSprite):
                sprite.move(Ship.SPEED)  # here
        basic.forever(lambda: Ship().go(None))
    """,
    "with no line to spare": """
        def first():
            pass
        basic.pause(1)
        def second():
            game.invalid_sprite().move(1)  # here
        for index in range(2):
            second()
    """,
    "at the top level, above its function": """
        basic.pause(1)
        nobody().move(1)  # here
        def nobody():
            return None
    """,
}


@pytest.mark.parametrize("on", EVERYWHERE)
@pytest.mark.parametrize("name", FAULTS)
def test_an_error_names_the_users_own_line(name, on):
    [line] = [n for n, text in enumerate(source(FAULTS[name]).split("\n"), 1) if "# here" in text]
    with power_on(bundle(FAULTS[name]), on) as board:
        while not board.error and board.now_ms < 4000:
            board.run(100)
        assert board.error.type in ("AttributeError", "TypeError")
        assert (board.error.file, board.error.line) == ("main.py", line)
