"""A board that comes from an earlier test must be just what a fresh one would be."""

from contextlib import closing, contextmanager

import pytest

from bitarcade import limits
from bitarcade.marking.fixture import HandInPlayer
from bitarcade.marking.work import CachedProgram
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


def test_the_sensor_that_is_set_last_wins(a_test):
    level = {"main.py": "from microbit import *\nsleep(99)\nprint(accelerometer.get_x() > 400)"}
    for sensors, said in (({"x": 500, "roll": 10}, "False\n"), ({"roll": 10, "x": 500}, "True\n")):
        with a_test("v1") as board:
            board.start(level, **sensors)
            assert board.printed == said


def test_a_second_load_refuses_a_patched_random_too(a_test, monkeypatch):
    with a_test("v1") as board:
        board.load(DICE)
    monkeypatch.setattr("random.randint", max)
    with a_test("v1") as board, pytest.raises(AssertionError, match="is patched"):
        board.load(DICE)


@pytest.fixture
def a_marked_test(tmp_path, monkeypatch):
    """The hand-in is slow to start, and a test may have 4 s."""
    monkeypatch.setattr(limits, "TEST_MS", 4000)
    code = "from microbit import *\nif __name__ == '__main__':\n    sleep(2500)\n    print(1)\n"
    (tmp_path / "ada.py").write_text(code, "utf-8")
    work = CachedProgram(tmp_path / "ada.py")
    with closing(work.boards):
        yield lambda: closing(HandInPlayer("v1", "v1", tmp_path, work))


def test_marking_ends_a_second_start_at_the_same_moment(a_marked_test):
    devices = set()
    for _ in range(2):
        with a_marked_test() as board:
            board.start()
            devices.add(board.device)
            with pytest.raises(pytest.fail.Exception, match="still going after 4 s"):
                board.run(9000)
            assert board.now_ms == 4000
    assert len(devices) == 1


def test_marking_limits_calls_on_a_board_that_was_loaded_earlier(a_marked_test):
    with a_marked_test() as board:
        first, _ = board.load(), board.load()
        with pytest.raises(pytest.fail.Exception, match="still going after 4 s"):
            first.sleep(5000)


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
