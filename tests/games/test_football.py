import itertools
import math
from unittest.mock import patch

import football
import pytest
from controls import A, B

from bench.players import cells, final_score, play, total
from bench.players.football import player as footballer


class Whistle(Exception):
    pass


def kick_off(rows, keys, tilt=(0, 0), pace=football.FIRST_PACE):
    """Play one attack, a key a tick. Return (chosen, ball) at each tick, and how it ended."""
    seen = []
    keys = iter(keys)

    def tick(sprites, ms):
        ball, team = sprites[0], sprites[4:]
        (chosen,) = [player for player in team if player.brightness == football.CHOSEN]
        gaps = [math.dist((player.x, player.y), (ball.x, ball.y)) for player in team]
        assert gaps[team.index(chosen)] == min(gaps)
        seen.append(((chosen.x, chosen.y), (ball.x, ball.y)))
        for sprite in sprites:
            sprite.move()
        if (key := next(keys, None)) is None:
            raise Whistle
        return key

    with (
        patch.multiple(football, tick=tick, tilt=lambda: tilt),
        patch("football.random.randrange", side_effect=itertools.chain(rows, itertools.repeat(2))),
    ):
        try:
            return seen, football.attack(pace)
        except Whistle:
            return seen, None


@pytest.mark.parametrize(
    ("rows", "receiver"),
    [((2, 0, 4), (1, 0)), ((4, 0, 4), (2, 4)), ((0, 3, 2), (2, 2))],
    ids=["nearer column", "nearer row", "Pythagoras, where steps would tie"],
)
def test_a_pass_goes_to_the_closest_team_mate_who_takes_control(rows, receiver):
    seen, _ = kick_off(rows, [A, 0, 0])
    assert seen[0][0] == (0, rows[0])
    assert (receiver, (receiver[0] + 1, receiver[1])) in seen


def test_the_keeper_saves_a_straight_shot_but_not_one_after_a_pass():
    seen, scored = kick_off((0, 3, 4), [B] + [0] * 8)
    assert scored is None
    assert seen[-1][1][0] < 4
    assert kick_off((4, 1, 0), [A, 0, 0, B] + [0] * 8)[1] is True


def test_a_quicker_keeper_saves_that_one_too():
    assert kick_off((4, 1, 0), [A, 0, 0, B] + [0] * 4, pace=50)[1] is None


def test_a_loose_ball_is_a_goal_against_unless_somebody_blocks_it():
    assert kick_off((0, 4, 4), [B] + [0] * 40)[1] is False
    seen, scored = kick_off((2, 0, 4), [B] + [0] * 18)
    assert scored is None
    assert ((0, 2), (1, 2)) in seen[5:]


@pytest.mark.parametrize(("tilt", "end"), [((1, 0), (2, 0)), ((-1, -1), (0, 0)), ((0, 1), (0, 3))])
def test_running_takes_the_ball_along_and_stays_on_the_pitch(tilt, end):
    seen, _ = kick_off((0, 4, 4), [0] * 6, tilt, pace=0)
    assert seen[-1] == (end, (end[0] + 1, end[1]))


def test_one_player_is_highlighted_behind_the_ball(board):
    board.start("football", seed=1)
    ((x, y),) = cells(board.screen, 9)
    assert cells(board.screen, 3, 7) == [(x + 1, y)]
    assert len(cells(board.screen, 5)) == len(cells(board.screen, 2)) == 2


def test_three_goals_against_end_the_game(board):
    board.start("football", seed=2)
    play(board, footballer(), late_ms=100)
    pitches = [note.hz for note in board.notes]
    assert pitches.count(220) == 3
    assert pitches.count(880) == final_score(board) > 0


def test_skill_beats_luck():
    assert total("football", "person") > 2 * total("football", "mashing")
