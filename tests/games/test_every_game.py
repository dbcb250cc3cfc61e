"""Every game in the catalog, played from its bundle's menu."""

import pytest

from bitarcade.hexes import storage
from bitarcade.paths import GAMES as GAMES_FOLDER
from bitarcade.program import catalog
from tests.board.random_player import RandomPlayer
from tests.commands import bitarcade
from tests.games.arcade import GAMES, HEAP_FLOOR, browse_to, built, choose, leave, mash

every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)

# These are lessons without a score, demos that never end, and a game that needs a partner.
ENDLESS = {"bounce", "oblique", "cake", "lmc", "apple_ai", "apple_learn", "pong_radio"}
FULLEST = {"universe", "football", "runner"}
with_an_end = pytest.mark.parametrize(
    "game", [game for game in GAMES if game.name not in ENDLESS], ids=lambda game: game.name
)


def test_every_game_file_is_in_a_bundle():
    files = sorted(file.stem for file in GAMES_FOLDER.glob("*.py"))
    assert sorted(game.name for game in GAMES) == files


def test_every_game_has_a_goal_controls_and_an_icon_of_its_own():
    assert all(game.summary and game.controls and game.icon for game in GAMES)
    assert len({game.icon for game in GAMES}) == len(GAMES)


@pytest.mark.parametrize("bundle", catalog.bundles())
def test_each_bundle_leaves_six_chunks_for_scores(bundle):
    assert storage.chunks_used(built(bundle).stored()) <= storage.ROOM - 6


def start_mash_and_leave(board, game, ms, seed):
    browse_to(board, game, seed)
    first, delay_ms = choose(board, game)
    heap = mash(board, ms, RandomPlayer(seed))
    assert len(board.frames) > first + 1
    leave(board, game)
    if board.on == "v1":
        assert delay_ms <= 2000
        assert heap >= HEAP_FLOOR


@every_game
@pytest.mark.boards("stubs", "v1")
def test_it_starts_from_the_menu_stands_mashing_and_can_be_left(board, game):
    start_mash_and_leave(board, game, 60_000 if board.on == "stubs" else 2500, seed=0)


@every_game
@pytest.mark.boards("v1")
def test_a_pupils_copy_keeps_the_heap_floor(board, game, tmp_path):
    bitarcade("new", str(tmp_path / "mine"), "--from", game.name)
    board.start(tmp_path / "mine")
    board.run(1500)
    assert mash(board, 1000, RandomPlayer(0)) >= HEAP_FLOOR


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(game.name, marks=() if game.name in FULLEST else pytest.mark.slow)
        for game in GAMES
    ],
)
@pytest.mark.boards("v1")
def test_a_pupils_copy_keeps_the_heap_floor_from_a_menu(board, name, tmp_path):
    bitarcade("new", str(tmp_path / "mine"), "--from", name)
    board.start(tmp_path / "mine", "pong", "ghost")
    board.run(1500)
    board.press("B")
    board.run(2000)
    assert mash(board, 1500, RandomPlayer(0)) >= HEAP_FLOOR


@pytest.mark.slow
@every_game
@pytest.mark.boards("v1", "v2")
def test_it_stands_longer_mashing_and_its_end_is_reported(board, game):
    browse_to(board, game, seed=1)
    choose(board, game)
    player = RandomPlayer(1)
    heaps = [mash(board, 8000, player)]
    while game.name not in ENDLESS and "game over: " not in board.printed:
        assert board.now_ms < 120_000, "the game never ended"
        heaps.append(mash(board, 1000, player))
    heaps.append(mash(board, 2500, player))  # On through the score screen.
    leave(board, game)
    assert min(heaps) >= HEAP_FLOOR


@with_an_end
def test_it_ends_with_a_score_and_can_be_left_from_the_score_screen(board, game):
    browse_to(board, game)
    choose(board, game)
    while "game over: " not in board.printed:
        assert board.now_ms < 600_000, "the game never ended"
        board.press("A" if len(board.frames) % 3 else "B")
        board.run(300)
    board.run(2000)
    assert board.printed.splitlines()[-1].removeprefix("game over: ").isdigit()
    leave(board, game)
