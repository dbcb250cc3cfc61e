"""bounce, oblique and cake."""

import bounce
import cake
import oblique
import pytest

BALLS = (9, 5, 2)
CUBE_FRONT = "99999:90209:90529:95009:99999"


def paths(board, ticks):
    """Where each ball is after each tick, by its brightness."""
    seen = {level: [] for level in BALLS}
    for _ in range(ticks):
        places = {level: place for place, level in board.screen.lit().items()}
        assert set(places) == set(BALLS), "one ball is hiding another"
        for level in BALLS:
            seen[level].append(places[level])
        board.run(bounce.TICK_MS)
    return seen


def throw(board, button):
    board.press(button)
    board.expect("00000:05000:90020:00000:00000", within_ms=1000)
    board.run(bounce.TICK_MS / 2)


def test_three_balls_bounce_three_ways_off_all_four_edges(board):
    board.start("bounce")
    board.run(1100)
    throw(board, "B")
    seen = paths(board, 9)
    assert seen[9] == [(0, 2), (1, 1), (2, 0), (3, 1), (4, 2), (3, 3), (2, 4), (1, 3), (0, 2)]
    assert seen[5] == [(x, 1) for x in (1, 2, 3, 4, 3, 2, 1, 0, 1)]
    assert seen[2] == [(3, y) for y in (2, 3, 4, 3, 2, 1, 0, 1, 2)]


def test_a_switches_to_wrap_then_stop_then_back(board):
    board.start("bounce")
    board.run(400)
    throw(board, "A")
    assert board.frames[-2].pixels == "90009:90009:90909:99099:90009"  # W
    seen = paths(board, 6)
    assert seen[9] == [(0, 2), (1, 1), (2, 0), (3, 4), (4, 3), (0, 2)]
    assert seen[5] == [(x, 1) for x in (1, 2, 3, 4, 0, 1)]
    assert seen[2] == [(3, y) for y in (2, 3, 4, 0, 1, 2)]

    throw(board, "A")
    board.run(5000)
    board.expect("00090:00005:00000:00000:00020")
    assert board.frames[-1].ms < board.now_ms - 3000

    throw(board, "A")
    assert paths(board, 5)[5][-1] == (3, 1)


def world_rows():
    world = oblique.draw_world()
    return [
        "".join(str(world.get_pixel(x, y)) for x in range(world.width()))
        for y in range(world.height())
    ]


def test_the_world_holds_a_whole_cube_and_a_whole_house():
    assert [row.replace("0", ".") for row in world_rows()] == [
        "............5..",
        "...........5.2.",
        "..52225...9...5",
        ".52..52..929.52",
        "99999.2.9.2.9.2",
        "9.2.9.2.9.2.9.2",
        "9.52925.9.52925",
        "95..95..95..95.",
        "99999...99999..",
    ]


def view(x, y):
    return ":".join(row[x : x + 5] for row in world_rows()[y : y + 5])


def test_the_buttons_pan_and_the_camera_stops_at_the_edges(board):
    board.start("oblique")
    board.expect(CUBE_FRONT)
    for button, times, x, y in [
        ("A", 1, 0, 4),
        ("B", 3, 3, 4),
        ("AB", 4, 3, 0),
        ("B", 9, 10, 0),
        ("AB", 1, 10, 4),
        ("A", 2, 8, 4),
    ]:
        board.press(button, times)
        board.run(500)
        board.expect(view(x, y))


def test_tilting_pans_all_four_ways(board):
    board.start("oblique")
    for way, x, y in [("up", 0, 0), ("right", 10, 0), ("down", 10, 4), ("left", 0, 4)]:
        board.tilt(way)
        board.run(2500)
        board.expect(view(x, y))


def slices(brightnesses):
    return ":".join(level * 5 for level in brightnesses)


def test_a_brings_each_cake_in_turn(board):
    board.start("cake")
    for rows in ("93373", "01511", "33711", "93373"):
        board.expect(slices(rows), within_ms=300)
        board.press("A")


@pytest.mark.parametrize(
    ("presses", "lit", "dark"),
    [(1, "33711", "33700"), (2, "33711", "33011"), (6, "93353", "03353"), (7, "33711", "33700")],
)
def test_b_blinks_the_next_layer_and_looks_up_a_tall_cake(board, presses, lit, dark):
    board.start("cake")
    board.press("A", 2)
    board.press("B", presses)
    board.expect(slices(dark), within_ms=8000)
    board.expect(slices(lit), within_ms=500)


def test_no_two_ingredients_look_alike():
    assert len(set(cake.BRIGHTNESS.values())) == len(cake.BRIGHTNESS)
