"""Every line of the API tables, and the layer that they lean on."""

import ast
from collections import Counter

import pytest

from bitarcade.makecode import adapt, catalog
from bitarcade.makecode.missing import missing_feature
from bitarcade.paths import LIB, MAKECODE
from bitarcade.source import api as firmware
from bitarcade.source.names import names_in
from bitarcade.source.parsing import parse_module
from bitarcade.testing import Player
from tests.makecode import compiler
from tests.makecode.support import EVERYWHERE, bundle

_ARGUMENTS = {
    "body": "nothing",
    "tempo": "240",
    "bpm": "240",
    "condition": "lambda: True",
    "leds": "'# . #'",
    "notes": "'C D'",
    "sound": "soundExpression.hello",
    "name": "TouchPin.P1",
    "gesture": "Gesture.SHAKE",
    "text": "'12'",
    "range": "AcceleratorRange.TWO_G",
    "old": "'a'",
    "new": "'b'",
    "separator": "','",
    "that": "'b'",
    "other": "THING",
}
_THINGS = {
    "list": "[1, 2, 3]",
    "sprite": "game.create_sprite(1, 1)",
    "text": "'abc'",
    "image": "images.icon_image(IconNames.DUCK)",
    "dictionary": "{1: 2}",
    "sound": "soundExpression.hello",
    "servo": "servos.P1",
    "number": "1",
    "bool": "True",
}
_NEVER_RETURN = {
    "game.game_over",
    "control.reset",
    "input.calibrate_compass",
    "input.compass_heading",
}


def _every_call():
    for kind, table in {"": catalog.FUNCTIONS, **catalog.METHODS}.items():
        for entry in table.values():
            special = _ARGUMENTS | ({"value": "'b'"} if kind == "text" else {})
            if entry.name == "move":
                special = {}
            if entry.name in ("join", "sort"):
                special = {"other": "'-'", "body": "lambda a, b: a - b"}
            if entry.name in ("music.start_melody", "music.begin_melody"):
                special = {"notes": "['c', 'd']"}
            if entry.name in ("music.note_frequency", "serial.write_value", "console.log_value"):
                special = {}
            if entry.name == "radio.send_value":
                special = {}
            arguments = ", ".join(special.get(name, "1") for name in entry.parameters)
            if entry.name not in _NEVER_RETURN:
                call = f"{'THING.' * bool(kind)}{entry.name}({arguments})"
                yield f"THING = {_THINGS.get(kind)}", call


_V2_ONLY = ("logo_event", "logo_is", "sound_level", "on_sound", "threshold", "speaker")
_OPENING = "def nothing():\n    pass\n\nbasic.pause(1)\n"


@pytest.mark.parametrize("on", EVERYWHERE)
def test_every_call_runs(on):
    """Each is in a function of its own, which leaves it the least of a V1's stack."""
    steps = [
        f"def step{n}():\n    {setup}\n    {call}\nstep{n}()\n\n".replace("THING", f"thing{n}")
        for n, (setup, call) in enumerate(_every_call())
        if on != "v1" or not any(word in call for word in _V2_ONLY)
    ]
    size = 6 if on == "v1" else 60
    board = Player(on)
    for first in range(0, len(steps), size):
        board.start(bundle("".join([_OPENING, *steps[first : first + size], "print('done')"])))
        board.run_until(lambda: "done" in board.printed, within_ms=60_000)
    board.close()


def test_every_name_that_is_left_is_one_of_v1s_builtins():
    calls = [f"{name}()\n" for name in _NEVER_RETURN]
    calls += [f"value = {entry.name}\n" for entry in catalog.CONSTANTS.values()]
    tree = adapt(parse_module(_OPENING + "".join(calls), "game.py", own=True)).tree
    names = names_in([tree])
    assert set(names.read) - set(names.bound) - {"__name__"} <= firmware.members("builtins", "v1")


def test_the_modules_that_get_joined_define_no_name_twice():
    files = [
        *MAKECODE.glob("*.py"),
        *(LIB / f"{name}.py" for name in ("controls", "sound", "vector")),
    ]
    defined = Counter()
    for file in files:
        body = ast.parse(file.read_text(encoding="utf-8")).body
        functions = {s.name for s in body if isinstance(s, ast.FunctionDef | ast.ClassDef)}
        values = names_in(s for s in body if isinstance(s, ast.Assign)).bound
        defined.update(functions | {name for name in values if not name.isupper()})
    assert [name for name, times in defined.items() if times > 1] == []


@pytest.mark.slow
def test_every_block_of_the_real_editor_is_translated_or_known_to_be_missing():
    packages = compiler.target()["apiInfo"]
    blocks = {
        symbol.get("pyQName", name)
        for package in ("core", "radio", "microphone")
        for name, symbol in packages[f"libs/{package}"]["apis"]["byQName"].items()
        if abs(symbol.get("kind", 7)) in (3, 4, 7)  # Functions, constants and members of enums.
        and {"block", "blockId"} & set(symbol.get("attributes", ()))
        and not {"deprecated", "blockHidden"} & set(symbol["attributes"])
    }
    assert len(blocks) > 400
    translated = catalog.FUNCTIONS | catalog.CONSTANTS
    public = {name for name in blocks if "." in name and "._" not in name}
    rest = {name for name in public if catalog.plain(name) not in translated}
    assert {name for name in rest if not missing_feature(name)} == set()
