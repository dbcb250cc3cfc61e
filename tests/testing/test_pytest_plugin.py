"""The `board` fixture, as a user's own test file meets it."""

import sys

import pytest

USERS_TESTS = """
def test_good(board):
    board.start("dot.py")
    board.expect("90000:00000:00000:00000:00000")

def test_wrong_picture(board):
    board.start("dot.py")
    assert board.screen == "00000:05000:00000:00000:00000"

def test_crash(board):
    board.start("dot.py")
    board.press("a")
"""
DOT = "from microbit import *\ndisplay.set_pixel(0, 0, 9)\n"
DOT += "while not button_a.is_pressed():\n sleep(9)\n1//0"


def test_the_same_tests_run_on_each_board_and_failures_show_both_pictures(pytester):
    pytester.makepyfile(test_mine=USERS_TESTS, dot=DOT)
    result = pytester.runpytest_subprocess("--board", "all")
    result.assert_outcomes(passed=3, failed=6)
    result.stdout.fnmatch_lines(
        ["*9 . . . .     . . . . .   <- differs", "*. . . . .     . 5 . . .*"]
    )
    result.stdout.fnmatch_lines(["*crashed on v1: *dot.py, line 5: ZeroDivisionError*"])
    assert "fatal exception" not in result.stderr.str()  # See board/emulator/code_buffer.py.


def test_expect_shows_both_pictures(board):
    board.start({"main.py": DOT})
    with pytest.raises(AssertionError, match=r"expected +on .*\n\. \. \. \. 1 +9 \. \. \. \."):
        board.expect("....1 ..... ..... ..... .....")


def test_waiting_for_what_never_comes_fails(board):
    board.start({"main.py": DOT})
    with pytest.raises(AssertionError, match="still waiting"):
        board.run_until(lambda: board.printed, within_ms=100)


@pytest.mark.boards("stubs", "v1", "v2")
@pytest.mark.parametrize("first", ["", "print('hi')"])
def test_start_waits_for_the_picture_of_a_program_that_ends_at_once(board, first):
    board.start({"main.py": f"from microbit import *\n{first}\ndisplay.show(Image.HEART)"})
    board.expect("09090:99999:99999:09990:00900")


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has faults that are no crash")
def test_a_real_fault_is_still_reported_once_an_emulator_has_started(pytester):
    pytester.makepyfile(
        """
        import ctypes, pytest

        def test_bad_address(board):
            board.start({"main.py": "print('hi')"})
            with pytest.raises(OSError, match="access violation"):
                ctypes.string_at(8, 8)
        """
    )
    result = pytester.runpytest_subprocess("--board", "v1")
    result.assert_outcomes(passed=1)
    assert result.stderr.str().count("fatal exception: access violation") == 1
    result.stderr.fnmatch_lines(["* in string_at"])


@pytest.mark.slow
def test_no_target_is_the_folders_program_only_where_bitarcade_toml_says_so(pytester):
    test = "def test_it(board):\n    board.start()\n    assert board.device.bundle.name != 'arcade'"
    pytester.makepyfile(test_mine=test, main=DOT)
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(["*started the arcade*", "*bitarcade.toml*"])
    (pytester.path / "bitarcade.toml").touch()
    pytester.runpytest_subprocess().assert_outcomes(passed=1)
