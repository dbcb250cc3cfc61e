import pytest
from controls import A, B
from football import (
    CHOSEN,
    HELD,
    LOOSE,
    PASSED,
    SHOT,
    TEAM,
    choose,
    has_ball,
    in_goal,
    kick,
    rival_speed,
    run,
    tackled,
)
from sprite import Sprite

from bench.players import cells, final_score, play, total
from bench.players.football import player as footballer
from tests.games.changes import source_of


def kick_off(board, rows, goals=0):
    """One attack with the team in these rows. A rival kicks at the middle of your goal."""
    rigged = source_of("football").replace("random.randrange(5), brightness", "ROWS[x], brightness")
    rigged = rigged.replace("random.randrange(5)", "2").replace("    play()\n", "    pass\n")
    board.start({"main.py": f"{rigged}ROWS = {rows}\nprint(attack({goals}))"})
    board.run_until(lambda: cells(board.screen, CHOSEN))


def holder(board):
    """Where the chosen player is, if the ball is at their feet."""
    ((x, y),) = cells(board.screen, CHOSEN) or [(-9, -9)]
    return (x, y) if cells(board.screen, 9) == [(x + 1, y)] else None


def test_the_player_closest_to_the_ball_is_lit_and_a_tie_changes_nothing():
    near, far = team = [Sprite(0, 1, brightness=TEAM), Sprite(0, 3, brightness=CHOSEN)]
    assert choose(team, far, Sprite(1, 2)) is far
    assert choose(team, far, Sprite(1, 1)) is near
    assert (near.brightness, far.brightness) == (CHOSEN, TEAM)


@pytest.mark.parametrize(
    ("state", "mine", "anyone_elses", "out_of_reach"),
    [
        (HELD, True, True, True),
        (PASSED, True, False, False),
        (SHOT, False, False, False),
        (LOOSE, True, True, False),
    ],
)
def test_who_has_the_ball(state, mine, anyone_elses, out_of_reach):
    player, mate, ball = Sprite(1, 2), Sprite(0, 0), Sprite(1.25, 2)
    assert has_ball(player, ball, state, receiver=player) == mine
    assert has_ball(player, ball, state, receiver=mate) == anyone_elses
    assert has_ball(player, Sprite(2, 2), state, receiver=player) == out_of_reach


@pytest.mark.parametrize(("key", "state", "vx"), [(0, HELD, 0), (A, PASSED, 0), (B, SHOT, 1)])
def test_a_kick_starts_from_the_players_feet(key, state, vx):
    ball = Sprite(0, 0, vx=-1, vy=1)
    assert kick(ball, Sprite(1, 3), key) == state
    assert (ball.x, ball.y, ball.vx, ball.vy) == (2, 3, vx, 0)


def test_either_rival_can_tackle():
    ball, there, elsewhere = Sprite(3, 2), Sprite(3.25, 2), Sprite(4, 2)
    assert tackled(ball, there, elsewhere) and tackled(ball, elsewhere, there)
    assert not tackled(ball, elsewhere, elsewhere)


def test_it_is_a_goal_once_the_ball_is_off_the_screen():
    assert [in_goal(Sprite(x, 2)) for x in (-0.75, -0.5, 4.25, 4.5)] == [True, False, False, True]


def test_goals_and_dawdling_speed_the_rivals_up():
    assert rival_speed(0, 0) == rival_speed(0, 7) < rival_speed(0, 8) == rival_speed(1, 0)


@pytest.mark.parametrize(("way", "end"), [((1, 0), (2, 0)), ((-1, -1), (0, 0)), ((0, 1), (0, 4))])
def test_running_stays_on_your_part_of_the_pitch(way, end):
    player = Sprite(0, 0)
    for _ in range(6):
        run(player, *way)
    assert (player.x, player.y) == end


def test_running_takes_the_ball_along(board):
    kick_off(board, (0, 4, 4))
    board.tilt("down")
    board.run(700)
    assert holder(board) == (0, 2)


@pytest.mark.parametrize(
    ("rows", "receiver"),
    [((2, 0, 4), (1, 0)), ((4, 0, 4), (2, 4)), ((0, 3, 2), (2, 2))],
    ids=["nearer column", "nearer row", "Pythagoras, where steps would tie"],
)
@pytest.mark.slow
def test_a_pass_goes_to_the_closest_team_mate_who_takes_control(board, rows, receiver):
    kick_off(board, rows)
    assert holder(board) == (0, rows[0])
    board.press("A")
    board.run_until(lambda: holder(board) == receiver, within_ms=500)


@pytest.mark.parametrize(("goals", "printed"), [(0, "True\n"), (43, "")])
@pytest.mark.slow
def test_a_shot_after_a_pass_beats_all_but_a_quick_keeper(board, goals, printed):
    kick_off(board, (4, 1, 0), goals)
    board.press("A")
    board.run(400)
    board.press("B")
    board.run(700)
    assert board.printed == printed


def test_a_straight_shot_is_saved_and_kicked_into_your_goal(board):
    kick_off(board, (0, 4, 4))
    board.press("B")
    board.run_until(lambda: board.printed == "False\n", within_ms=8000)


def test_a_player_in_the_way_wins_a_loose_ball(board):
    kick_off(board, (2, 0, 4))
    board.press("B")
    board.run_until(lambda: not holder(board))
    board.run(1000)
    board.run_until(lambda: holder(board) == (0, 2), within_ms=2800)
    assert not board.printed


def test_the_ball_is_the_brightest_light_and_only_the_rivals_flash(board):
    kick_off(board, (2, 0, 4))
    board.expect(".2... ..... 59.77 ..... ..2..")
    board.expect(".2... ..... 59... ..... ..2..", within_ms=250)


def test_three_goals_against_end_the_game(board):
    board.start("football", seed=2)
    play(board, footballer())
    pitches = [note.hz for note in board.notes]
    assert pitches.count(220) == 3
    assert pitches.count(880) == final_score(board) > 0


@pytest.mark.slow
def test_skill_beats_luck():
    assert total("football", "person") > 2 * total("football", "mashing")
