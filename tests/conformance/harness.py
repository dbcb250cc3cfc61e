"""Runs one program on the stubs and on the firmware that they act as, and compares the two."""

import difflib
import itertools
import math
from functools import partial
from textwrap import dedent

import pytest

from bitarcade.board import power_on
from bitarcade.bundling import bundle_sources

STUBS = {"v1": "stubs-v1", "v2": "stubs"}
START_MS = 400
"""When a timed program begins, by which time either board has compiled it."""
FRAME_MS = 35
"""How far apart the two may show a frame. A scan of the LEDs takes 18 ms."""
NOTE_MS = 35
"""The same for a note. V1 finishes a 20 ms pulse first, and V2 mixes its sound ahead."""
PIN_MS = 15
"""The same for a change of a pin, but V1's pulses are known only two periods later."""
PULSE_US = 16
"""V1 makes pulses in steps of this length."""
LOG_MS = 20
"""How far apart the times in a row of the log may be."""
_UNSURE_MS = 70
"""An event this near the end of a run may have been reported by only one of the two."""

_PRELUDE = (
    "from microbit import *; "
    f"until = lambda ms: sleep({START_MS} + ms - running_time()); until(0)\n"
)
_END = "the end"
_CASE_RUNNER = f"""
from microbit import *
import gc
with open("cases") as cases:
    for line in iter_lines(cases):
        gc.collect()
        print(line, end=" -> ")
        try:
            print(repr(exec(line[1:]) if line[0] == "!" else eval(line)))
        except Exception as error:
            print(repr(error), error)
print("{_END}")
"""
_LINES = """
def iter_lines(file):
    while True:
        line = file.readline().strip()
        if not line:
            return
        yield line
"""


def both(model, files, seed=0):
    """The stubs and the firmware, in that order, holding the same files as written."""
    bundle = bundle_sources(files, shrink=False)
    return [power_on(bundle, on, seed=seed) for on in (STUBS[model], model)]


def same_run(model, code, ms, inputs=(), *, files=None, seed=0):
    """Compare everything that a program gives out in its first `ms`, and return the stubs.

    Each input is (ms after the start, the name of a Board method, its arguments...).
    The program has `until(ms)`, which sleeps to that long after the start.
    """
    main = _PRELUDE + dedent(code).lstrip("\n")
    stubs, real = both(model, {"main.py": main, **(files or {})}, seed)
    kept_files = []
    for board in (stubs, real):
        with board:
            for after_ms, verb, *arguments in inputs:
                board.at(START_MS + after_ms, partial(getattr(board, verb), *arguments))
            board.run(START_MS + ms)
            kept_files.append(board.files())
    assert_same(stubs.printed.splitlines(), real.printed.splitlines())
    assert (stubs.error, stubs.finished) == (real.error, real.finished)
    assert kept_files[0] == kept_files[1]
    _assert_same_events(stubs.frames, real.frames, FRAME_MS, stubs.now_ms, str.__eq__)
    in_tune = partial(math.isclose, rel_tol=0.01)
    _assert_same_events(_heard(stubs.tones), _heard(real.tones), NOTE_MS, stubs.now_ms, in_tune)
    _assert_same_pins(stubs.pin_changes, real.pin_changes, model)
    assert stubs.neopixels == real.neopixels
    assert [_roughly(row) for row in stubs.log] == [_timed(row) for row in real.log]
    return stubs


def same_answers(model, cases, *, seed=0):
    """Compare the value or exception of each line, all in one boot. `!` starts a statement."""
    lines = [line.strip() for line in cases.splitlines() if line.strip()]
    files = {"main.py": _LINES + _CASE_RUNNER, "cases": "\n".join(lines)}
    stubs, real = (printed_in_full(board) for board in both(model, files, seed))
    assert_same(stubs, real)
    assert real[-1] == _END
    return dict(line.partition(" -> ")[::2] for line in real)


def printed_in_full(board):
    with board:
        while not board.finished and board.now_ms < 10_000:
            board.run(100)
        return board.printed.splitlines()


def assert_same(stubs, real):
    changes = list(difflib.unified_diff(stubs, real, "stubs", "firmware", lineterm="", n=0))
    assert not changes, "\n".join(changes)


def _assert_same_pins(stubs, real, model):
    slowest_us = max([20_000] + [change.period_us for change in real])
    within_ms = PIN_MS + (2 * slowest_us / 1000 if model == "v1" else 0)
    for pin in {change.pin for change in stubs + real}:
        ours, theirs = ([c for c in changes if c.pin == pin] for changes in (stubs, real))
        assert [(c.mode, c.period_us) for c in ours] == [(c.mode, c.period_us) for c in theirs], pin
        for a, b in zip(ours, theirs, strict=True):
            steps = PULSE_US * 1024 // a.period_us if a.period_us and model == "v1" else 0
            assert abs(a.ms - b.ms) <= within_ms and abs(a.value - b.value) <= steps, (a, b)


def _timed(row):
    """A row's cells, with its time as milliseconds."""
    units = {"Time (milliseconds)": 1, "Time (seconds)": 1000}
    return {h: float(cell) * units[h] if cell and h in units else cell for h, cell in row.items()}


def _roughly(row):
    return pytest.approx(_timed(row), abs=LOG_MS)


def _heard(tones):
    """Leave out the instant of silence while the firmware changes pitch."""
    ends = [tone.ms for tone in tones[1:]] + [math.inf]
    return [tone for tone, end in zip(tones, ends, strict=False) if end - tone.ms > 4]


def _assert_same_events(stubs, real, within_ms, end_ms, alike):
    """Events are (ms, value). A failure lists those that differ."""
    wrong = [
        f"stubs {a and tuple(a)}, firmware {b and tuple(b)}"
        for a, b in itertools.zip_longest(stubs, real)
        if not (a and b and abs(a.ms - b.ms) <= within_ms and alike(a[1], b[1]))
        and ((a and b) or (a or b).ms < end_ms - _UNSURE_MS)
    ]
    assert not wrong, "\n".join(wrong[:6])
