"""When a run stops, and what its trace holds."""

import pytest

from bitarcade.board import power_on
from bitarcade.board.devices import I2C
from bitarcade.board.inputs import PRESS, Input
from bitarcade.board.play import Budget, play
from bitarcade.bundling import BoardFile, Bundle


def traced(code, budget, *inputs, on="v1"):
    main = BoardFile("main.py", f"from microbit import *\n{code}".encode())
    with power_on(Bundle("played", (main,)), on) as board:
        return play(board, inputs, budget, heap=True)


def test_a_crash_ends_the_run_at_the_end_of_its_step():
    code = "while not button_a.is_pressed(): sleep(10)\ni2c.read(60, 1)"
    trace = traced(code, Budget(9000, step_ms=500), Input(PRESS, "A", 600))
    assert (trace.end_ms, trace.error.line, trace.missing_devices) == (1000, 3, (I2C,))
    assert [ms for ms, _ in trace.heap] == [500]


@pytest.mark.parametrize(("past_finish", "end_ms"), [(False, 500), (True, 1500)])
def test_a_run_goes_past_the_programs_end_only_if_asked(past_finish, end_ms):
    trace = traced("", Budget(1500, step_ms=500, past_finish=past_finish))
    assert (trace.finished, trace.end_ms) == (True, end_ms)


@pytest.mark.parametrize("on", ["v1", "v2"])
@pytest.mark.parametrize(("body", "busy"), [("pass", True), ("sleep(100)", False)])
def test_a_program_that_never_sleeps_is_busy_and_uses_up_its_budget(on, body, busy):
    budget = Budget(2000, instructions={"v1": 12_000_000, "v2": 40_000_000}[on])
    trace = traced(f"while True: {body}", budget, on=on)
    assert (trace.busy, trace.cut_short, trace.end_ms < 2000) == (busy, busy, busy)


def test_silence_is_counted_from_the_last_frame():
    trace = traced("sleep(600)\ndisplay.show(Image.YES)\nsleep(9000)", Budget(2000, step_ms=500))
    assert trace.silent_ms == 1000
