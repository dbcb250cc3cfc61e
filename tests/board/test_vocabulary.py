"""One vocabulary of inputs, and the random player that speaks it."""

import pytest

from bitarcade.board.inputs import CONTROLS, KINDS, PRESS, Input, schedule
from tests.board.random_player import RandomPlayer

REPORTER = """from microbit import *
while True:
    touched = [pin.is_touched() for pin in (pin0, pin1, pin2, pin_logo)]
    print(button_a.is_pressed(), button_b.is_pressed(), touched, accelerometer.get_values())
    sleep(40)
"""
MOVES = [Input(kind, what) for kind in KINDS for what in kind.choices]


@pytest.mark.boards("stubs")
@pytest.mark.parametrize("move", MOVES, ids=lambda move: f"{move.kind.name} {move.what}")
def test_an_input_is_the_same_from_the_fixture_and_from_the_command_line(board, move):
    def seen(act):
        board.start({"main.py": REPORTER})
        board.device.set_acceleration(1, 2, 3)
        act()
        board.run(2000 - board.now_ms)
        return board.printed

    typed = Input.parse(move.kind, move.as_arguments()[1])
    scripted = seen(lambda: schedule(board.device, [typed]))
    assert scripted == seen(lambda: getattr(board, move.kind.name)(move.what))
    assert scripted != seen(lambda: None)


def test_the_random_player_tries_every_control_in_its_first_round():
    tried = {(one.what, one.kind) for one in RandomPlayer(0).script(0, 1)}
    assert tried >= CONTROLS.items()


def test_the_seed_decides_the_play():
    first, again, other = (RandomPlayer(seed).script(0, 30_000) for seed in (1, 1, 2))
    assert first == again != other


def test_it_never_holds_both_buttons_which_would_leave_the_game():
    script = RandomPlayer(0).script(0, 60_000)
    assert {one.what for one in script if one.held_ms >= 1000} == {"A", "B"}


def test_it_can_be_kept_to_some_moves():
    script = RandomPlayer(0, only=[Input(PRESS, "A"), Input(PRESS, "AB")]).script(0, 10_000)
    assert {one.what for one in script} == {"A", "AB"}
