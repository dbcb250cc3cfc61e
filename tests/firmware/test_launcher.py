import pytest

from bitarcade.program import catalog

ICONS = {game.name: game.icon for game in catalog.games()}
QUAVER = "00900:00990:00909:99900:99900"
CROSS = "90009:09090:00900:09090:90009"


def test_a_goes_through_every_icon_and_round_again(board):
    board.start("arcade")
    for name in catalog.bundles()["arcade"] * 2:
        board.expect(ICONS[name], within_ms=100)
        board.press("A")


@pytest.mark.boards("v1")
def test_no_press_is_lost_while_a_v1_is_still_compiling(board):
    board.start("arcade")
    board.press("A", times=4)
    board.run(1000)
    board.expect(ICONS[catalog.bundles()["arcade"][4]])


@pytest.mark.boards("stubs", "v2")
def test_the_first_tick_of_a_game_is_a_whole_one(board):
    board.start("apple", "pong")
    board.press("B")
    board.run(3000)
    _, top, below, *_ = (frame for frame in board.frames if frame.pixels.lit())
    assert below.ms - top.ms == pytest.approx(2500, abs=25)  # With the time to get ready.


def lose_at_apple(board):
    """Start the first game, and return the notes that it plays."""
    heard, ended = len(board.notes), board.printed.count("\n")
    board.press("B")
    board.run_until(lambda: board.printed.count("\n") > ended, within_ms=20_000)
    board.run(400)
    return board.notes[heard:]


def back_to_the_menu(board):
    board.press("AB", ms=1300)
    board.expect(ICONS["apple"], within_ms=2000)
    board.run(800)


@pytest.mark.boards("stubs", "v1")
def test_a_plus_b_turns_the_sound_off_until_it_is_turned_on_again(board):
    board.start("apple", "pong")
    board.run(800)
    board.press("AB")
    board.expect(CROSS, within_ms=300)
    board.expect(ICONS["apple"], within_ms=1000)
    back_to_the_menu(board)
    assert not lose_at_apple(board)
    back_to_the_menu(board)
    board.press("AB")
    board.expect(QUAVER, within_ms=300)
    board.expect(ICONS["apple"], within_ms=1000)
    assert lose_at_apple(board)


def test_a_best_score_outlasts_the_trip_to_the_menu(board):
    board.start("apple_ai", "apple")
    board.press("B")
    board.run(5000)
    while not board.printed:
        board.press("A")
    board.run(100)
    score = int(board.printed.split()[-1])
    board.press("AB", ms=1300)
    board.expect(ICONS["apple_ai"], within_ms=1000)
    assert score >= 2
    assert board.files()["scores.txt"].decode() == f"scores 1\napple_ai {score}\n"


@pytest.mark.boards("stubs", "v1")
def test_a_plain_program_starts_with_no_old_press_and_can_be_left_once_it_ends(board, tmp_path):
    program = tmp_path / "hello.py"
    program.write_text(
        "from microbit import *\nprint(button_b.was_pressed(), button_b.get_presses())\n",
        encoding="utf-8",
    )
    board.start("apple", program)
    board.press("A")
    board.press("B")
    board.run(500)
    assert board.printed == "False 0\n"
    if board.on == "v1":
        assert board.free_heap() > 7000  # The games' modules were not loaded ahead.
    back_to_the_menu(board)
