"""A board that comes from an earlier test must be just what a fresh one would be."""

from contextlib import closing, contextmanager

import pytest

from bitarcade.testing import Player
from bitarcade.testing.reuse import ReusableBoards
from tests.board.emulator.programs import on_both

DICE = {
    "main.py": """\
from microbit import *
import os, random
throws = []
def throw():
    throws.append(random.randint(0, 9999))
    return throws, os.listdir()
if __name__ == "__main__":
    print(temperature(), random.randint(0, 9999))
    while True:
        if button_a.was_pressed():
            print(throw())
            display.show(str(len(throws)))
            with open("thrown", "w") as file:
                file.write("yes")
        sleep(20)
"""
}


@pytest.fixture
def a_test():
    """Gives the `board` of one test after another."""

    @contextmanager
    def player(on):
        with closing(Player(on, reusable=reusable)) as board:
            yield board

    with closing(ReusableBoards()) as reusable:
        yield player


def played(board):
    board.press("A", times=2)
    return board.printed, board.frames, board.files(), board.now_ms, board.free_heap()


@on_both
def test_a_second_start_plays_as_the_first_and_leaves_its_results_alone(a_test, model):
    heard = []
    with a_test(model) as board:
        board.start(DICE)
        device, board.device.on_serial = board.device, heard.append
        first = played(board)
        board.tilt("left")
        board.device.hold("A")
    pictures, bytes_heard = list(first[1]), len(heard)
    with a_test(model) as board:
        board.start(DICE)
        assert board.device is device
        assert not board.frames
        assert first[1] == pictures != []
        assert played(board) == first
    assert len(heard) == bytes_heard


@on_both
def test_a_second_load_remembers_nothing(a_test, model):
    seen = []
    for _ in range(2):
        with a_test(model) as board:
            rules = board.load(DICE)
            seen.append((board.device, rules.throw(), rules.throw()))
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    "other",
    [
        lambda board: board.start(DICE, seed=1),
        lambda board: board.start(DICE, temperature=5),
        lambda board: board.start({"main.py": DICE["main.py"].replace("9999", "9")}),
        lambda board: board.start(DICE | {"notes.txt": "hello"}),
        lambda board: board.start(DICE, wait=False),
    ],
)
def test_any_other_start_gets_a_board_of_its_own(a_test, other):
    with a_test("v1") as board:
        board.start(DICE)
    with a_test("v1") as board, closing(Player("v1")) as fresh:
        other(board)
        other(fresh)
        assert played(board) == played(fresh)


def test_one_test_never_has_the_same_board_twice(a_test):
    for _ in range(2):
        with a_test("v1") as board:
            first, second = board.load(DICE), board.load(DICE)
            first.throw()
            assert second.throws == []
            board.start(DICE)
            before = board.device
            board.start(DICE)
            assert board.device is not before


def test_a_partner_runs_on_while_a_board_starts(a_test):
    with a_test("v1") as board:
        board.start(DICE)
    with a_test("v1") as board:
        partner = board.partner()
        partner.start(DICE, wait=False)
        board.start(DICE)
        assert partner.now_ms == board.now_ms > 0


def test_a_board_that_crashed_or_was_closed_is_not_handed_on(a_test):
    for _ in range(2):
        with a_test("v1") as board, pytest.raises(AssertionError, match="ZeroDivisionError"):
            board.start({"main.py": "1 // 0"})
    for _ in range(2):
        with a_test("v1") as board:
            board.start(DICE)
            assert "thrown" in played(board)[2]
            board.device.close()


def test_the_fixture_reuses_boards(pytester):
    pytester.makepyfile(
        """
        import pytest
        devices = set()

        @pytest.mark.parametrize("turn", range(3))
        def test_it(board, turn):
            board.start({"main.py": "print(1)"})
            devices.add(board.device)
            assert len(devices) == 1
        """
    )
    pytester.runpytest_inprocess("--bitarcade-board=v1").assert_outcomes(passed=3)
