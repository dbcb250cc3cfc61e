"""MakeCode's enums and constants. Each value is a template, as in api.py."""

from collections.abc import Iterable

from bitarcade.makecode.pictures import ARROWS, ICONS


def _numbered(names: str | Iterable[str], first: int = 0) -> dict[str, str]:
    words = names.split() if isinstance(names, str) else names
    return {name: str(number) for number, name in enumerate(words, first)}


def _doubling(names: str) -> dict[str, str]:
    return {name: str(1 << power) for power, name in enumerate(names.split())}


def _notes() -> dict[str, str]:
    names = "C CSHARP D EB E F FSHARP G GSHARP A BB B".split()
    notes = {
        f"{name}{suffix}": str(round(440 * 2 ** (octave - 4 + (step - 9) / 12)))
        for suffix, octave in (("", 4), ("3", 3), ("4", 4), ("5", 5))
        for step, name in enumerate(names)
    }
    return notes | {"CSHARP5": "555"}  # MakeCode rounds this one up.


_MELODIES = """DADADADUM ENTERTAINER PRELUDE ODE NYAN RINGTONE FUNK BLUES BIRTHDAY WEDDING FUNERAL
    PUNCHLINE BADDY CHASE BA_DING WAWAWAWAA JUMP_UP JUMP_DOWN POWER_UP POWER_DOWN""".split()
_PINS = {f"P{number}": f"pin{number}" for number in (*range(17), 19, 20)}

# V2's synthesised sounds are stood in for by a sliding tone: (from Hz, to Hz, ms).
_EFFECTS = {
    "giggle": (700, 1400, 600),
    "happy": (500, 1000, 600),
    "hello": (400, 800, 400),
    "mysterious": (300, 200, 1500),
    "sad": (600, 250, 900),
    "slide": (300, 1200, 800),
    "soaring": (400, 2000, 2000),
    "spring": (150, 900, 500),
    "twinkle": (2000, 3000, 1000),
    "yawn": (700, 200, 1200),
}

ENUMS: dict[str, dict[str, str]] = {
    "Button": _numbered("A B AB", 1),
    "Dimension": _numbered("X Y Z STRENGTH"),
    "Rotation": _numbered("PITCH ROLL"),
    "AcceleratorRange": _doubling("ONE_G TWO_G FOUR_G EIGHT_G"),
    "Gesture": {
        "SHAKE": "'shake'",
        "LOGO_UP": "'up'",
        "LOGO_DOWN": "'down'",
        "SCREEN_UP": "'face up'",
        "SCREEN_DOWN": "'face down'",
        "TILT_LEFT": "'left'",
        "TILT_RIGHT": "'right'",
        "FREE_FALL": "'freefall'",
        "THREE_G": "'3g'",
        "SIX_G": "'6g'",
        "EIGHT_G": "'8g'",
    },
    "TouchPin": {name: _PINS[name] for name in ("P0", "P1", "P2")},
    "DigitalPin": _PINS,
    "AnalogPin": _PINS,
    "AnalogReadWritePin": _PINS,
    "PinPullMode": _numbered("PULL_DOWN PULL_UP PULL_NONE"),
    "TouchButtonEvent": _numbered("TOUCHED RELEASED PRESSED LONG_PRESSED", 1),
    "DetectedSound": _numbered("QUIET LOUD", 1),
    "SoundThreshold": _numbered("QUIET LOUD", 1),
    "RadioPacketProperty": _numbered("TIME SERIAL_NUMBER SIGNAL_STRENGTH"),
    "servos": {name: f"servo_on({_PINS[name]})" for name in ("P0", "P1", "P2")},
    "Direction": _numbered("RIGHT LEFT"),
    "LedSpriteProperty": _numbered("X Y DIRECTION BRIGHTNESS BLINK"),
    "IconNames": _numbered(ICONS),
    "ArrowNames": _numbered(ARROWS),
    "DisplayMode": _numbered("BLACK_AND_WHITE GREYSCALE"),
    "Note": _notes(),
    "BeatFraction": _doubling("WHOLE HALF QUARTER EIGHTH SIXTEENTH DOUBLE BREVE"),
    "Melodies": {name: f"music.{name}" for name in _MELODIES},
    "MelodyOptions": _doubling("ONCE FOREVER ONCE_IN_BACKGROUND FOREVER_IN_BACKGROUND"),
    "MelodyStopOptions": {"ALL": "5", "FOREGROUND": "1", "BACKGROUND": "4"},
    "music.PlaybackMode": _numbered("UNTIL_DONE IN_BACKGROUND LOOPING_IN_BACKGROUND"),
    "SoundExpressionPlayMode": _numbered("UNTIL_DONE IN_BACKGROUND"),
    "WaveShape": _numbered("SINE SAWTOOTH TRIANGLE SQUARE NOISE"),
    "SoundExpressionEffect": _numbered("NONE VIBRATO TREMOLO WARBLE"),
    "InterpolationCurve": _numbered("LINEAR CURVE LOGARITHMIC"),
    "soundExpression": {name: "(sweep, {}, {}, {})".format(*s) for name, s in _EFFECTS.items()},
    "Math": {"PI": "pi", "E": "e", "SQRT2": "1.414214", "LN2": "0.693147", "LN10": "2.302585"},
}
