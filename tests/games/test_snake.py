import itertools

import pytest
from controls import A, B
from snake import move_food, steer, step_ms
from sprite import Sprite
from trail import Trail

from bench.players import cells, final_score, total
from tests.games.arcade import GAMES, HEAP_FLOOR, browse_to, choose
from tests.games.changes import changed


@pytest.mark.parametrize(
    ("key", "ways"),
    [(A, [(0, -1), (-1, 0), (0, 1)]), (B, [(0, 1), (-1, 0), (0, -1)]), (0, [(1, 0)] * 3)],
)
def test_each_press_is_a_quarter_turn(key, ways):
    head = Sprite(0, 0, vx=1)
    for way in ways:
        steer(head, key)
        assert (head.vx, head.vy) == way


def test_it_speeds_up_to_a_limit():
    assert [step_ms(length) for length in (2, 10, 25)] == [620, 500, 450]


def test_food_finds_the_last_free_cell_and_stays_put_when_there_is_none():
    body, food = Trail(25), Sprite(0, 0)
    for cell in range(24):
        body.add(Sprite(cell % 5, cell // 5))
    move_food(food, body)
    assert (food.x, food.y) == (4, 4)
    body.add(food)
    move_food(food, body)
    assert (food.x, food.y) == (4, 4)


@pytest.mark.parametrize(
    ("title", "seconds"), [(None, 16.5), ("A hungrier snake", 6), ("Solid edges", 4.1)]
)
def test_a_snake_that_never_turns_comes_to_an_end(board, title, seconds):
    board.start(changed("snake", title) if title else "snake")
    board.run_until(lambda: final_score(board) == 0, within_ms=20_000)
    assert (board.now_ms - board.frames[0].ms) / 1000 == pytest.approx(seconds, abs=0.2)


@pytest.mark.slow
@pytest.mark.boards("stubs", "v1")
def test_filling_the_screen_scores_the_steps_taken_with_memory_to_spare(board):
    game = next(game for game in GAMES if game.name == "snake")
    browse_to(board, game, seed=1)
    choose(board, game)
    heaps = []
    # Four steps right and one down, over and over, is a tour of all 25 cells.
    for step in itertools.count():
        head = cells(board.screen, 9)
        if step % 5 == 4:
            board.press("B")
        elif step and step % 5 == 0:
            board.press("A")
        board.run_until(lambda head=head: cells(board.screen, 9) != head, within_ms=2000)
        heaps.append(board.free_heap())
        board.run(50)
        if board.printed:
            break
    assert board.printed == f"game over: {step + 1}\n"
    assert sorted(board.screen.lit().values()) == [2] * 24 + [9]
    if board.on == "v1":
        assert min(heaps) >= HEAP_FLOOR


@pytest.mark.slow
def test_skill_beats_luck():
    assert total("snake", "person") > 3 * total("snake", "mashing")
