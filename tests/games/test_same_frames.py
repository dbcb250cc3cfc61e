"""With one seed and one script, each game shows the same frames on the stubs as on a firmware."""

import itertools
import operator

import pytest

from bitarcade.board import power_on
from tests.games.arcade import GAMES, built

SEED = 7
PLAY_MS = 6000
SCRIPT = [("B", 500), ("A", 1300), ("AB", 2100), ("down", 2900), ("B", 3700), ("right", 4500)]
"""Each input, and the earliest that it may come, in ms from the game's first frame."""
NUDGED = {("runner", "v1"), ("lmc", "v1"), ("meteors", "v1")}
"""The games that need `closest_run`."""
LAGGING = {("runner", "v1"), ("apple_ai", "v1")}
"""Those that need `first_tick_lag`. All the others get the very same script on both."""


def frames(game, on, script, ms=PLAY_MS):
    """(ms from the first frame, picture) for each frame."""
    with power_on(built(game.name), on, seed=SEED) as device:
        while not device.frames:
            assert device.now_ms < 5000, device.error or "nothing was shown"
            device.run(20)
        start_ms = device.frames[0].ms
        for action, at_ms in script:
            device.run(start_ms + at_ms - device.now_ms)
            (device.tilt if action in ("down", "right") else device.press)(action)
        device.run(start_ms + ms - device.now_ms)
        assert device.error is None
        return [(frame.ms - start_ms, frame.pixels) for frame in device.frames]


def pictures(timed_frames):
    return [pixels for _, pixels in timed_frames]


def between_ticks(game, on):
    """SCRIPT, with each input moved to the middle of a stretch in which its timing is all one.

    The stubs keep time only to within a few ms, so an input at the very edge of a tick could
    rightly fall on either side.
    """
    script = []
    for action, earliest in SCRIPT:

        def outcome(at_ms, action=action, until_ms=earliest + 1000):
            return pictures(frames(game, on, [*script, (action, at_ms)], until_ms))

        times = range(earliest, earliest + 210, 15)
        widest = max((list(run) for _, run in itertools.groupby(times, outcome)), key=len)
        script.append((action, (widest[0] + widest[-1]) // 2))
    return script


def closest_run(game, on, script, shown):
    """The stubs' frames for the script, each input nudged if that agrees better with `shown`.

    A V1 spends most of a short tick computing, and the stubs spend none. In a game with ticks
    under 100 ms, no moment is then sure to be noticed in the same tick by both.
    """

    def agreement(script):
        wanted = pictures(frames(game, on, script))
        same = itertools.takewhile(bool, map(operator.eq, wanted, shown))
        return sum(same), wanted

    count, wanted = agreement(script)
    given = script
    for index, nudge_ms in itertools.product(range(len(script)), (30, -30, 60, -60, 90, -90)):
        if count == len(wanted):
            break
        action, at_ms = given[index]
        nudged = [*script[:index], (action, at_ms + nudge_ms), *script[index + 1 :]]
        if (result := agreement(nudged))[0] > count:
            script, (count, wanted) = nudged, result
    return wanted


def first_tick_lag(game, model, stubs):
    """A V1 may collect garbage between its first frame and the wait that starts its ticks."""
    firmware, plain = (frames(game, on, [], 2500)[1][0] for on in (model, stubs))
    return firmware - plain


def cases():
    for game, model in itertools.product(GAMES, ("v1", "v2")):
        marks = () if game.name == "apple" else pytest.mark.slow
        yield pytest.param(game, model, id=f"{game.name}-{model}", marks=marks)


@pytest.mark.parametrize(("game", "model"), list(cases()))
def test_the_stubs_show_the_same_frames_as_the_firmware(game, model):
    stubs = {"v1": "stubs-v1", "v2": "stubs"}[model]
    script = between_ticks(game, stubs)
    lag = first_tick_lag(game, model, stubs) if (game.name, model) in LAGGING else 0
    given = [(action, at_ms + lag) for action, at_ms in script]
    shown = pictures(frames(game, model, given, PLAY_MS + 300))
    if (game.name, model) in NUDGED:
        wanted = closest_run(game, stubs, script, shown)
    else:
        wanted = pictures(frames(game, stubs, script))
    assert len(wanted) > 2
    assert shown[: len(wanted)] == wanted
