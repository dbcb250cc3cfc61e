"""MakeCode's icons and arrows, and its pictures in text, as numbers that mc_show.py draws."""

# Both are in the order of MakeCode's enums, since programs also ask for them by number.
ICONS = {
    "HEART": ".#.#. ##### ##### .###. ..#..",
    "SMALL_HEART": "..... .#.#. .###. ..#.. .....",
    "YES": "..... ....# ...#. #.#.. .#...",
    "NO": "#...# .#.#. ..#.. .#.#. #...#",
    "HAPPY": "..... .#.#. ..... #...# .###.",
    "SAD": "..... .#.#. ..... .###. #...#",
    "CONFUSED": "..... .#.#. ..... .#.#. #.#.#",
    "ANGRY": "#...# .#.#. ..... ##### #.#.#",
    "ASLEEP": "..... ##.## ..... .###. .....",
    "SURPRISED": ".#.#. ..... ..#.. .#.#. ..#..",
    "SILLY": "#...# ..... ##### ...## ...##",
    "FABULOUS": "##### ##.## ..... .#.#. .###.",
    "MEH": "##.## ..... ...#. ..#.. .#...",
    "TSHIRT": "##.## ##### .###. .###. .###.",
    "ROLLERSKATE": "...## ...## ##### ##### .#.#.",
    "DUCK": ".##.. ###.. .#### .###. .....",
    "HOUSE": "..#.. .###. ##### .###. .#.#.",
    "TORTOISE": "..... .###. ##### .#.#. .....",
    "BUTTERFLY": "##.## ##### ..#.. ##### ##.##",
    "STICK_FIGURE": "..#.. ##### ..#.. .#.#. #...#",
    "GHOST": ".###. #.#.# ##### ##### #.#.#",
    "SWORD": "..#.. ..#.. ..#.. .###. ..#..",
    "GIRAFFE": "##... .#... .#... .###. .#.#.",
    "SKULL": ".###. #.#.# ##### .###. .###.",
    "UMBRELLA": ".###. ##### ..#.. #.#.. ###..",
    "SNAKE": "##... ##.## .#.#. .###. .....",
    "RABBIT": "#.#.. #.#.. ####. ##.#. ####.",
    "COW": "#...# #...# ##### .###. ..#..",
    "QUARTER_NOTE": "..#.. ..#.. ..#.. ###.. ###..",
    "EIGTH_NOTE": "..#.. ..##. ..#.# ###.. ###..",
    "EIGHTH_NOTE": "..#.. ..##. ..#.# ###.. ###..",
    "PITCHFORK": "#.#.# #.#.# ##### ..#.. ..#..",
    "TARGET": "..#.. .###. ##.## .###. ..#..",
    "TRIANGLE": "..... ..#.. .#.#. ##### .....",
    "LEFT_TRIANGLE": "#.... ##... #.#.. #..#. #####",
    "CHESSBOARD": ".#.#. #.#.# .#.#. #.#.# .#.#.",
    "DIAMOND": "..#.. .#.#. #...# .#.#. ..#..",
    "SMALL_DIAMOND": "..... ..#.. .#.#. ..#.. .....",
    "SQUARE": "##### #...# #...# #...# #####",
    "SMALL_SQUARE": "..... .###. .#.#. .###. .....",
    "SCISSORS": "##..# ##.#. ..#.. ##.#. ##..#",
}
ARROWS = {
    "NORTH": "..#.. .###. #.#.# ..#.. ..#..",
    "NORTH_EAST": "..### ...## ..#.# .#... #....",
    "EAST": "..#.. ...#. ##### ...#. ..#..",
    "SOUTH_EAST": "#.... .#... ..#.# ...## ..###",
    "SOUTH": "..#.. ..#.. #.#.# .###. ..#..",
    "SOUTH_WEST": "....# ...#. #.#.. ##... ###..",
    "WEST": "..#.. .#... ##### .#... ..#..",
    "NORTH_WEST": "###.. ##... #.#.. ...#. ....#",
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


def bits_of(pictures: dict[str, str]) -> tuple[int, ...]:
    return tuple(read_leds(rows.replace(" ", "\n"))[0] for rows in pictures.values())
