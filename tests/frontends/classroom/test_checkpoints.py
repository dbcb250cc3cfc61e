"""On the firmware a rewind starts from a snapshot, and not from power-on."""

import gc

import pytest

from bitarcade.frontends.classroom.running import playback
from bitarcade.frontends.classroom.running.run import Checkpoint, Run

DICE = """\
from microbit import *
import radio, random
radio.on()
while True:
    radio.send(str(random.randint(0, 9)))
    print(radio.receive(), random.randint(0, 99), button_a.get_presses())
    display.show(str(running_time() // 200 % 10))
    sleep(200)
"""


def seen(game):
    return [game.playback.ms, *(game[key] for key in ("screens", "serial", "wired", "tables"))]


@pytest.fixture
def slices(monkeypatch):
    """Counts the slices of time that are run."""
    run, advance = [], Run.advance
    monkeypatch.setattr(Run, "advance", lambda self, *to: run.append(self.ms) or advance(self, *to))
    return run


@pytest.mark.parametrize("on", [("v1",), pytest.param(("v1", "v2"), marks=pytest.mark.slow)])
def test_any_tick_is_reached_from_just_before_it(deck, slices, on):
    game = deck({"main.py": DICE}, on=on)
    ticks = []
    for count in range(20):
        if count == 8:
            game.tap("A")
        game.step()
        ticks.append(seen(game))
    for place in (17, 3, 12, 7, 18):
        slices.clear()
        game.seek(ticks[place][0])
        assert all(ticks[place][0] - ms < 1000 for ms in slices)
        game.step()
        assert seen(game) == ticks[place + 1]


def test_the_first_tick_past_a_replay_has_a_checkpoint_of_its_own(deck, slices):
    game = deck({"main.py": DICE}, on=("v1",))
    ticks = [(game.step(), game.playback.ms)[1] for _ in range(12)]
    game.seek(ticks[0])
    game.step(times=12)
    new_ms = game.playback.ms
    game.seek(ticks[0])
    game.step()
    slices.clear()
    game.seek(new_ms)
    game.step()
    assert new_ms > ticks[-1] and all(new_ms - ms < 1000 for ms in slices)


def test_undoing_a_press_in_the_past_brings_back_the_old_future(deck):
    game = deck({"main.py": DICE}, on=("v1",))
    ticks = [(game.step(), seen(game))[1] for _ in range(9)]
    game.seek(ticks[4][0])
    game.tap("A")
    game.step(times=4)
    assert seen(game) != ticks[8]
    game.playback.undo_take_over()
    game.settle()
    game.step(times=4)
    assert seen(game) == ticks[8]


def test_checkpoints_go_when_their_ticks_do(deck, monkeypatch):
    monkeypatch.setattr(playback, "HISTORY_TICKS", 4)
    game = deck({"main.py": DICE}, on=("v1",))
    game.step(times=20)
    board = game.playback._run.boards[0]
    kept = [one for one in gc.get_objects() if type(one) is Checkpoint]
    assert 1 <= sum(one.controls[0]._board is board for one in kept) <= 3
