"""apple, apple_simple and apple_ai."""

import itertools

import apple
import pytest
from apple_ai import better_move
from apple_simple import simple_move
from sprite import Sprite
from wrap import wrap

from bench.players import total, tries
from bitarcade.bundling import bundle_targets

PAIRS = list(itertools.product(range(5), repeat=2))


def find(screen, brightness):
    [place] = [place for place, level in screen.lit().items() if level == brightness]
    return place


def falls(board):
    """When the apple reached each new row."""
    rows = [(frame.ms, find(frame.pixels, 9)[1]) for frame in board.frames]
    return [next(group)[0] for _, group in itertools.groupby(rows, key=lambda row: row[1])]


def catch_one(board):
    while find(board.screen, 5)[0] != find(board.screen, 9)[0]:
        board.press("B")
        board.run(40)
    board.run_until(lambda: find(board.screen, 9)[1] == 3)
    board.run_until(lambda: find(board.screen, 9)[1] == 0)


def miss(board):
    if find(board.screen, 5)[0] == find(board.screen, 9)[0]:
        board.press("A")
    ended = board.printed.count("\n")
    board.run_until(lambda: board.printed.count("\n") > ended)


def test_the_bowl_starts_in_the_middle_and_the_apple_anywhere_on_top(board):
    starts, apple = set(), bundle_targets(["apple"])
    for seed in range(20):
        board.start(apple, seed=seed)
        assert find(board.screen, 5) == (2, 4)
        starts.add(find(board.screen, 9))
    assert starts == {(x, 0) for x in range(5)}


@pytest.mark.parametrize(("button", "columns"), [("A", [1, 0, 4, 3]), ("B", [3, 4, 0, 1])])
def test_the_bowl_moves_a_column_a_press_and_wraps(board, button, columns):
    board.start("apple")
    for column in columns:
        board.press(button)
        board.run(40)
        assert find(board.screen, 5) == (column, 4)


def test_catches_score_a_miss_ends_the_game_and_a_plus_b_restarts(board):
    board.start("apple", seed=3)
    for _ in range(3):
        catch_one(board)
    miss(board)
    board.run(3000)
    assert board.printed == "game over: 3\n"
    assert board.files()["scores.txt"] == b"scores 1\napple 3\n"
    board.press("AB")
    board.run(150)
    assert (find(board.screen, 5), find(board.screen, 9)[1]) == ((2, 4), 0)
    miss(board)
    board.run(100)
    assert board.printed == "game over: 3\ngame over: 0\n"


def test_each_catch_takes_10_ms_off_the_fall_down_to_50(board):
    board.start("apple_ai")
    board.run(55_000)
    times = falls(board)[4:]
    each_apple = [b - a for a, b in itertools.pairwise(times[::4])]
    wanted = [4 * max(50, 500 - 10 * score) for score in range(1, len(each_apple) + 1)]
    assert len(each_apple) > 55
    assert each_apple == pytest.approx(wanted, abs=8)
    assert board.printed == ""


@pytest.mark.parametrize(
    ("place", "outcome"),
    [((2, 4), (True, False)), ((1, 4), (False, True)), ((2, 3), (False, False))],
)
def test_an_apple_is_caught_or_missed_only_on_the_bottom_row(place, outcome):
    falling, bowl = Sprite(*place), Sprite(2, 4)
    assert (apple.caught(falling, bowl), apple.missed(falling, bowl)) == outcome


def test_a_computer_gets_one_step():
    assert [apple.one_step(move) for move in (-4, -1, 0, 1, 3)] == [-1, -1, 0, 1, 1]


def test_a_computer_that_asks_to_teleport_plays_as_the_simple_one_does(board):
    code = "from apple import catch_apples\nprint(catch_apples(lambda bowl, apple: apple - bowl))"
    games = []
    for program in ({"main.py": code}, "apple_simple"):
        board.start(program, seed=1)
        board.run_until(lambda: "\n" in board.printed, within_ms=120_000)
        games.append([frame.pixels for frame in board.frames])
    assert games[0] == games[1]


def test_skill_counts_and_a_first_try_lasts():
    person = list(tries("apple", "person", 3))
    assert min(one.seconds for one in person) >= 10
    assert sum(one.score for one in person) > 10 * max(1, total("apple", "mashing", 3))


def one_apple(computer, bowl_x, apple_x):
    """Give the computer its three moves. Return whether it caught the apple, and the moves."""
    moves = []
    for _ in range(3):
        moves.append(apple.one_step(computer(bowl_x, apple_x)))
        bowl_x = wrap(bowl_x + moves[-1])
    return apple.caught(Sprite(apple_x, 4), Sprite(bowl_x, 4)), moves


def test_the_computer_is_asked_three_times_an_apple(board):
    code = "from apple import catch_apples\ncatch_apples(lambda bowl, apple: print('?') or 0)"
    board.start({"main.py": code}, seed=1)
    board.run(2200)
    assert board.printed == "?\n" * 3


def test_the_better_rules_catch_from_all_25_starts_by_the_shortest_way():
    for bowl_x, apple_x in PAIRS:
        caught, moves = one_apple(better_move, bowl_x, apple_x)
        assert caught
        assert sum(map(abs, moves)) == min(abs(bowl_x - apple_x), 5 - abs(bowl_x - apple_x))


def test_the_simple_rules_miss_only_when_four_columns_apart():
    assert [pair for pair in PAIRS if not one_apple(simple_move, *pair)[0]] == [(0, 4), (4, 0)]


def test_the_better_rules_go_round_the_edge_when_that_is_shorter():
    assert [better_move(0, apple_x) for apple_x in range(5)] == [0, 1, 1, -1, -1]


@pytest.mark.parametrize("game", ["apple_ai", "apple_simple"])
def test_a_pupil_can_fight_the_computer(board, game):
    board.start(game, seed=1)
    board.run_until(lambda: find(board.screen, 9)[1] == 3)
    board.press("A")
    board.run(500)
    assert board.printed == "game over: 0\n"
