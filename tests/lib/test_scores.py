import pytest

from bitarcade.bundling import bundle_sources
from bitarcade.hexes import storage

everywhere = pytest.mark.boards("stubs", "v1", "v2")


def record(board, score, stored=None, program=""):
    """The best before, and the file after."""
    files = {"main.py": f"from scores import record\n{program}\nprint(record('apple', {score}))"}
    board.start(files if stored is None else {**files, "scores.txt": stored}, wait=False)
    board.run_until(lambda: "\n" in board.printed, within_ms=60_000)
    return int(board.printed), board.files().get("scores.txt")


@everywhere
@pytest.mark.parametrize(
    ("stored", "best", "after"),
    [
        (None, 0, b"scores 1\napple 12\n"),
        (b"scores 1\napple 9\napple_ai 90\n", 9, b"scores 1\napple_ai 90\napple 12\n"),
        (b"\x07\x00 9\napple x\n", 0, b"scores 1\n\x07\x00 9\napple x\napple 12\n"),
    ],
    ids=["missing", "beaten", "damaged"],
)
def test_a_new_best_is_saved(board, stored, best, after):
    assert record(board, 12, stored) == (best, after)


@pytest.mark.parametrize(
    ("stored", "best", "after"),
    [
        (b"", 0, b"scores 1\napple 12\n"),
        (b"scores 1\r\napple 9\r\n", 9, b"scores 1\napple 12\n"),
        (b"scores 1\napple 9\napple 3", 9, b"scores 1\napple 12\n"),
        (b"scores 1\n# Class 7\nx 1 2\n", 0, b"scores 1\n# Class 7\nx 1 2\napple 12\n"),
    ],
    ids=["empty", "windows", "repeated", "unknown lines"],
)
def test_an_edited_file_is_understood(board, stored, best, after):
    assert record(board, 12, stored) == (best, after)


@everywhere
@pytest.mark.parametrize("end", [b"\r", b"\r\n"], ids=["CR", "CRLF"])
def test_any_line_ends_give_the_same_result(board, end):
    stored = b"scores 1\npong 4\napple 9\n".replace(b"\n", end)
    assert record(board, 12, stored) == (9, b"scores 1\npong 4\napple 12\n")


@everywhere
def test_reading_a_best_score_changes_nothing(board):
    stored = b"scores 1\r\napple 9\r\n"
    code = "from scores import best_score\nprint(best_score('apple'), best_score('pong'))"
    board.start({"main.py": code, "scores.txt": stored})
    board.run_until(lambda: "\n" in board.printed)
    assert (board.printed, board.files()["scores.txt"]) == ("9 0\n", stored)


@pytest.mark.parametrize(
    ("stored", "best"),
    [(b"scores 1\napple 12\n", 12), (b"scores 1\napple 99\n", 99), (b"scores 2\napple 5\n", 0)],
    ids=["equal", "higher", "newer version"],
)
def test_the_file_is_left_alone(board, stored, best):
    assert record(board, 12, stored) == (best, stored)


@pytest.mark.boards("v1", "v2")
def test_bytes_that_are_not_text_are_kept(board):
    assert record(board, 12, b"\xff\xfe 9\n") == (0, b"scores 1\n\xff\xfe 9\napple 12\n")


@pytest.mark.boards("v1")
def test_a_file_too_big_to_read_is_left_alone(board):
    stored = b"junk junk\n" * 1200
    assert record(board, 12, stored) == (0, stored)


@pytest.mark.boards("stubs", "v2")
@pytest.mark.parametrize("stored", [None, b"scores 1\n" + b"x" * 100 + b"\n"], ids=["none", "full"])
def test_full_storage_loses_the_new_score_and_nothing_else(board, stored):
    files = {"main.py": "from scores import record\nprint(record('apple', 12))"}
    if stored:
        files["scores.txt"] = stored
    files["filler"] = b""
    # As the storage fills, the bundler makes more room by shrinking the code.
    while spare := storage.ROOM - storage.chunks_used(bundle_sources(files).stored()):
        files["filler"] += b"x" * 126 * spare
    board.start(files)
    assert board.printed == "0\n"
    assert board.files().get("scores.txt") == stored


def game_over(score):
    code = f"from scores import game_over\ngame_over('apple', {score})\nprint('again')"
    return {"main.py": code, "scores.txt": b"scores 1\napple 120\n"}


@pytest.mark.parametrize(
    ("score", "face", "text"), [(121, "HAPPY", "121 best 121"), (7, "SAD", "7 best 120")]
)
def test_the_end_shows_a_face_and_then_the_score(board, score, face, text):
    code = (
        f"from microbit import *\ndisplay.show(Image.{face})\nsleep(99)\ndisplay.scroll({text!r})"
    )
    board.start({"main.py": code})
    board.run(15_000)
    wanted = [frame.pixels for frame in board.frames]
    board.start(game_over(score))
    board.run(15_000)
    assert board.printed == f"game over: {score}\n"
    assert [frame.pixels for frame in board.frames][: len(wanted)] == wanted


def test_only_a_plus_b_restarts_and_not_at_once(board):
    board.start(game_over(1))
    board.press("AB")
    board.run(600)
    board.press("A")
    board.press("B")
    board.run(300)
    assert "again" not in board.printed
    board.press("AB")
    board.run(200)
    assert "again" in board.printed


@everywhere
def test_a_name_with_spaces_keeps_its_best(board):
    program = "record('my  game', 7)\nassert record('my  game', 3) == 7"
    assert record(board, 0, program=program) == (0, b"scores 1\nmy_game 7\n")
