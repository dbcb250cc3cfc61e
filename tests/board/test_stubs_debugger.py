import sys

import pytest
from greenlet import getcurrent, greenlet

from bitarcade.board.stubs.board import StubBoard
from bitarcade.bundling import bundle_sources
from bitarcade.errors import BitarcadeError

GAME = """\
from microbit import *
import random
import rules

x = 0
while True:
    if button_a.was_pressed():
        x = rules.step(x)
    display.clear()
    display.set_pixel(x, random.randint(0, 4), 9)
    print(x, running_time())
    sleep(70)
"""
RULES = '''\
def step(x):
    """One to the right."""
    moved = x + 1
    return moved % 5
'''


def game():
    board = StubBoard("v2", bundle_sources({"main.py": GAME, "rules.py": RULES}), seed=3)
    for ms in (300, 520, 900):
        board.at(ms, lambda: board.press("A"))
    return board


def pause_at(board, filename, line):
    def hook(frame, event, value):
        if (event, frame.f_code.co_filename, frame.f_lineno) == ("line", f"<{filename}>", line):
            board.debugger.pause()

    board.debugger.hook = hook


def test_a_paused_program_shows_its_stack_variables_and_modules():
    with game() as board:
        pause_at(board, "rules.py", 4)
        board.run(2000)
        stack = board.debugger.stack()
        assert [(f.f_code.co_filename.strip("<>"), f.f_lineno) for f in stack] == [
            ("main.py", 8),
            ("rules.py", 4),
        ]
        assert stack[-1].f_locals == {"x": 0, "moved": 1}
        assert set(board.debugger.modules) == {"__main__", "rules"}
        assert 300 < board.now_ms < 450


def test_time_stands_still_until_resume():
    with game() as board:
        pause_at(board, "main.py", 11)
        board.run(2000)
        paused_at = board.now_ms
        board.run(2000)
        assert (board.now_ms, board.printed) == (paused_at, "")
        assert list(board.debugger.screen.lit().values()) == [9]
        board.debugger.resume()
        board.run(2000)
        assert board.printed.count("\n") == 1


def test_pausing_on_every_event_does_not_change_the_run():
    with game() as plain, game() as stepped:
        plain.run(1500)
        stepped.debugger.hook = lambda *event: stepped.debugger.pause()
        pauses = 0
        while stepped.now_ms < 1500:
            stepped.debugger.resume()
            stepped.run(1500 - stepped.now_ms)
            pauses += 1
        assert pauses > 100
        assert (stepped.frames, stepped.printed) == (plain.frames, plain.printed)
        assert "\n3 " in plain.printed


def test_the_hook_sees_the_lines_that_python_itself_would_report():
    source = (
        "def total(n):\n"
        "    'Adds up.'\n"
        "    s = 0\n"
        "    for i in range(n):\n"
        "        s += i\n"
        "    while s > 0:\n"
        "        s -= 1\n"
        "    try:\n"
        "        1 // s\n"
        "    except ZeroDivisionError:\n"
        "        s = 7\n"
        "    return s\n"
        "total(3)\n"
    )
    expected, seen = [], []

    def tracer(frame, event, value):
        if event != "exception":
            expected.append((event, frame.f_lineno, value))
        return tracer

    code, before = compile(source, "main.py", "exec"), sys.gettrace()
    sys.settrace(tracer)
    exec(code, {})
    sys.settrace(before)
    with StubBoard("v1", bundle_sources({"main.py": source})) as board:
        board.debugger.hook = lambda frame, *event: seen.append(
            (event[0], frame.f_lineno, event[1])
        )
        board.run(500)
    assert seen == expected


def test_a_hook_can_be_set_and_removed_in_mid_run_and_leaves_no_tracer_behind():
    lines, before = [], sys.gettrace()
    with game() as board:
        board.run(250)
        assert [frame.f_lineno for frame in board.debugger.stack()] == [12]
        board.debugger.hook = lambda frame, event, value: lines.append(frame.f_lineno)
        board.run(70)
        assert sys.gettrace() is before
        board.debugger.hook = None
        board.run(500)
    assert lines == [6, 7, 9, 10, 11, 12]


def test_one_paused_board_does_not_blind_another():
    with game() as first, game() as second:
        for board in (first, second):
            pause_at(board, "rules.py", 3)
            board.run(1000)
        for board in (first, second):
            assert board.debugger.paused
            board.debugger.resume()
            board.run(1000)
            assert board.debugger.stack()[-1].f_locals == {"x": 1}


def test_a_paused_board_can_be_reset():
    with game() as board:
        pause_at(board, "rules.py", 3)
        board.run(1000)
        board.debugger.hook = None
        board.reset()
        board.drain()
        board.run(220)
        assert int(board.printed.split()[1]) < 220  # running_time() began again.
        assert board.error is None


def test_a_hook_may_park_on_a_greenlet_and_the_board_be_closed_meanwhile():
    home, board = getcurrent(), game()
    board.debugger.hook = lambda frame, event, value: home.switch(frame.f_lineno)
    driver = greenlet(lambda: board.run(1000))
    driver.switch()
    board.close()
    assert board.debugger.stack() == []


def test_a_hooks_exception_reaches_the_caller_and_not_the_program():
    with game() as board:
        board.debugger.hook = lambda *event: 1 / 0
        with pytest.raises(ZeroDivisionError):
            board.run(500)
        board.debugger.hook = None
        board.run(500)
        assert board.error is None
        assert board.frames


def test_a_hook_cannot_run_its_own_board():
    with game() as board:
        board.debugger.hook = lambda *event: board.run(1)
        with pytest.raises(BitarcadeError, match="its own hook"):
            board.run(500)


def test_pause_outside_a_hook_is_refused():
    with game() as board, pytest.raises(BitarcadeError, match="hook"):
        board.debugger.pause()
