"""The search for a crash's shortest input, against made-up programs that cost nothing to run."""

import re

import pytest

from bitarcade.board.inputs import PRESS, Input
from bitarcade.checking.playing.moves import Play
from bitarcade.checking.playing.shortest import Search
from tests.board.random_player import RandomPlayer

START_MS = 1000
LONG_PLAY = RandomPlayer(0).script(START_MS, 2000)
LONG_PLAY += [Input(PRESS, "B", LONG_PLAY[-1].over_ms, 3200)]


def search(crash_ms, inputs=LONG_PLAY, budget_ms=60_000):
    """The words of the shortest input, and the milliseconds that finding it took."""
    spent = []

    def crashes(play):
        due_ms = crash_ms(play.inputs)
        due_ms = due_ms if due_ms and due_ms <= play.end_ms else None
        spent.append((due_ms or play.end_ms) - START_MS)
        return due_ms

    inputs = sorted(inputs, key=lambda one: one.at_ms)
    found = Search(crashes, START_MS, budget_ms, 1100).shortest(Play(inputs, crash_ms(inputs)))
    assert crash_ms(found.inputs) == found.end_ms
    return [one.as_arguments()[1] for one in found.inputs], sum(spent)


def nth(count, what):
    def crash_ms(inputs):
        times = [one.at_ms for one in inputs if one.what == what]
        return times[count - 1] + 50 if len(times) >= count else None

    return crash_ms


def off_the_right(inputs):
    x = 2
    for one in inputs:
        x += {"A": -1, "B": 1}.get(one.what, 0)
        if x > 4:
            return one.at_ms + 50
    return None


def held_for_two_seconds(inputs):
    holds = (one for one in inputs if one.what == "B" and one.held_ms >= 2000)
    return next((one.at_ms + 2000 for one in holds), None)


@pytest.mark.parametrize(
    ("crash_ms", "needed"),
    [
        (lambda _: 9000, ""),
        (nth(1, "face down"), "face-down"),
        (nth(3, "A"), "A A A"),
        (off_the_right, "B B B"),
        (held_for_two_seconds, "B"),
    ],
)
def test_only_the_inputs_that_matter_are_left_and_they_come_at_once(crash_ms, needed):
    found = [re.split("[@+]", word) for word in search(crash_ms)[0]]
    assert [what for what, *_ in found] == needed.split()
    assert all(int(at_ms) < START_MS + 600 for _, at_ms, *_ in found)
    assert any(len(parts) == 3 for parts in found) == (crash_ms is held_for_two_seconds)


def test_an_input_that_must_come_at_its_own_time_stays_there():
    moment = next(one for one in LONG_PLAY[8:] if one.what == "B")
    found, _ = search(lambda inputs: moment.at_ms + 500 if moment in inputs else None)
    assert found == [moment.as_arguments()[1]]


def test_a_sensor_that_was_set_long_before_is_kept():
    def crash_ms(inputs):
        light = None
        for one in inputs:
            light = one.what if one.sensor else light
            if one.what == "face down" and light == "light=9":
                return one.at_ms + 50
        return None

    settings = [Input.setting("light", 200, 1000), Input.setting("light", 9, 2000)]
    found, _ = search(crash_ms, LONG_PLAY + settings)
    assert [word.partition("@")[0] for word in found] == ["light=9", "face-down"]


@pytest.mark.parametrize("budget_ms", [0, 5000, 60_000])
def test_a_crash_that_needs_every_input_is_given_up_on_within_the_budget(budget_ms):
    presses = [Input(PRESS, "A", START_MS + 200 * n) for n in range(50)]
    found, spent_ms = search(nth(50, "A"), presses, budget_ms)
    assert len(found) == 50 and budget_ms / 2 <= spent_ms <= budget_ms


def test_both_buttons_become_one_if_that_will_do():
    def crash_ms(inputs):
        return next((one.at_ms + 50 for one in inputs if "B" in one.what), None)

    assert search(crash_ms, [Input(PRESS, "AB", START_MS)])[0] == [f"B@{START_MS}"]
