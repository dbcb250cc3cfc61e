"""apple_learn: its rules, and that it really learns."""

import random
import re
from collections import Counter

import apple_learn
import pytest
from apple_ai import better_move
from apple_learn import learn, new_boxes, pick_move

from tests.games.arcade import built
from tests.games.changes import changed

TWO_MINUTES = 120_000


def tens(board):
    """The catches in each ten apples so far."""
    return [int(count) for count in re.findall(r"catches in ten: (\d+)\s", board.printed)]


def watch(board, seed, program=None, train=False):
    """Two minutes of watching, or as many apples after a press of A. Return `tens`."""
    board.start(program or built("apple_learn"), seed=seed)
    if train:
        board.run(300)
        board.press("A")
        board.run_until(lambda: len(tens(board)) == 17, within_ms=TWO_MINUTES // 3)
    else:
        board.run(TWO_MINUTES - board.now_ms)
    return tens(board)


def test_a_move_is_as_likely_as_its_share_of_the_beads(monkeypatch):
    beads = iter(range(1, 7))

    def each_in_turn(first, last):
        assert (first, last) == (1, 6)
        return next(beads)

    monkeypatch.setattr(apple_learn.random, "randint", each_in_turn)
    boxes = [[9, 9, 9], [3, 1, 2]]
    assert Counter(pick_move(boxes, 1) for _ in range(6)) == {-1: 3, 0: 1, 1: 2}


def test_a_reward_changes_only_the_beads_that_were_chosen():
    boxes = new_boxes()
    learn(boxes, [(2, 1), (1, 1)], 1)
    learn(boxes, [(3, 0), (3, 0)], -1)
    assert boxes == [[1, 1, 1], [1, 1, 2], [1, 1, 2], [1, 0, 1], [1, 1, 1]]


def test_an_emptied_box_starts_again():
    boxes = [[0, 1, 0]]
    learn(boxes, [(0, 0)], -1)
    assert boxes == [[1, 1, 1]]


def train(lands_at, seed):
    """The favourite move in each box, if an apple counts when it is `lands_at` steps right."""
    random.seed(seed)
    boxes = new_boxes()
    for _ in range(300):
        place, choices = random.randrange(5), []
        for _ in range(apple_learn.MOVES):
            choices.append((place, pick_move(boxes, place)))
            place = (place - choices[-1][1]) % 5
        learn(boxes, choices, 1 if place == lands_at else -1)
    return [box.index(max(box)) - 1 for box in boxes]


@pytest.mark.parametrize("lands_at", [0, 2])
def test_it_finds_the_short_way_to_whatever_is_rewarded(lands_at):
    for seed in range(5):
        assert train(lands_at, seed) == [better_move(lands_at, place) for place in range(5)]


@pytest.mark.slow
@pytest.mark.boards("stubs", "stubs-v1")
def test_left_alone_it_goes_from_hopeless_to_95_in_100_within_two_minutes(board):
    runs = [watch(board, seed) for seed in range(30)]
    assert sum(run[0] for run in runs) / 30 < 4
    assert sum(sum(run[-10:]) >= 95 for run in runs) >= 28


@pytest.mark.slow
@pytest.mark.boards("v1", "v2")
@pytest.mark.parametrize("seed", [0, 1, 2])
def test_it_learns_on_the_firmware(board, seed):
    run = watch(board, seed, train=True)
    assert run[0] <= 6
    assert sum(run[-10:]) >= 95


@pytest.mark.boards("stubs-v1")
def test_a_trains_quickly_b_forgets_and_a_slows_it_again(board):
    assert watch(board, seed=0, train=True)[-3:] == [10, 10, 10]
    assert board.now_ms < 20_000
    board.press("B")
    board.run_until(lambda: len(tens(board)) == 18)
    assert tens(board)[-1] <= 6
    board.press("A")
    board.run(14_000)
    assert len(tens(board)) == 20


@pytest.mark.slow
@pytest.mark.parametrize(
    ("title", "least", "most"),
    [("Never punish a miss", 40, 90), ("Reward the misses", 0, 5)],
)
def test_other_rewards_teach_other_things(board, title, least, most):
    program = changed("apple_learn", title)
    for seed in range(3):
        assert least <= sum(watch(board, seed, program)[-10:]) <= most
