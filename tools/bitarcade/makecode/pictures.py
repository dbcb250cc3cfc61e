"""MakeCode's icons and arrows, and its pictures in text, as numbers that mc_show.py draws."""

import runpy

from bitarcade.paths import SIM_STUBS

_STUBS = runpy.run_path(str(SIM_STUBS / "microbit_sim/parts/pictures.py"))["PICTURES"]

# Both are in the order of MakeCode's enums, since programs also ask for them by number.
ICONS = """HEART SMALL_HEART YES NO HAPPY SAD CONFUSED ANGRY ASLEEP SURPRISED SILLY FABULOUS MEH
    TSHIRT ROLLERSKATE DUCK HOUSE TORTOISE BUTTERFLY STICK_FIGURE GHOST SWORD GIRAFFE SKULL UMBRELLA
    SNAKE RABBIT COW QUARTER_NOTE EIGTH_NOTE EIGHTH_NOTE PITCHFORK TARGET TRIANGLE LEFT_TRIANGLE
    CHESSBOARD DIAMOND SMALL_DIAMOND SQUARE SMALL_SQUARE SCISSORS""".split()
ARROWS = "NORTH NORTH_EAST EAST SOUTH_EAST SOUTH SOUTH_WEST WEST NORTH_WEST".split()

# They are MicroPython's pictures, but for these that MakeCode names or draws differently.
_PICTURES = _STUBS | {
    **{f"SMALL_{name}": _STUBS[f"{name}_SMALL"] for name in ("HEART", "DIAMOND", "SQUARE")},
    **{name: _STUBS["ARROW_" + "".join(w[0] for w in name.split("_"))] for name in ARROWS},
    "STICK_FIGURE": _STUBS["STICKFIGURE"],
    "QUARTER_NOTE": _STUBS["MUSIC_CROTCHET"],
    "EIGTH_NOTE": _STUBS["MUSIC_QUAVER"],
    "EIGHTH_NOTE": _STUBS["MUSIC_QUAVER"],
    "LEFT_TRIANGLE": _STUBS["TRIANGLE_LEFT"],
    "SILLY": "90009:00000:99999:00099:00099",
    "MEH": "99099:00000:00090:00900:09000",
    "GHOST": "09990:90909:99999:99999:90909",
    "UMBRELLA": "09990:99999:00900:90900:99900",
}

MOST_COLUMNS = 200
_LIT = "#*1"
_DARK = "._0"


def read_leds(leds: str) -> tuple[int, int]:
    """The bits and the number of columns of a `show_leds` picture. ValueError says what is off."""
    rows = [cells for line in leds.split("\n") if (cells := "".join(line.split()))]
    if strange := [cell for row in rows for cell in row if cell not in _LIT + _DARK]:
        raise ValueError(f"it has {strange[0]!a} in it")
    if len(rows) > 5:
        raise ValueError(f"it has {len(rows)} rows")
    lit = [5 * x + y for y, row in enumerate(rows) for x, cell in enumerate(row) if cell in _LIT]
    columns = max(map(len, rows), default=5)
    if columns > MOST_COLUMNS:
        raise ValueError(f"it is more than {MOST_COLUMNS} columns wide")
    return sum(1 << bit for bit in lit), columns


def bits_of(names: list[str]) -> list[int]:
    return [read_leds(_PICTURES[name].replace(":", "\n").replace("9", "#"))[0] for name in names]
