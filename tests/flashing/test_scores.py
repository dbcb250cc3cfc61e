"""A scores.txt in the folder, and another on the board."""

from pathlib import Path

import pytest

from bitarcade.bundling import bundle_sources, bundle_targets
from bitarcade.errors import BitarcadeError
from bitarcade.flashing import Timing, backup, find_boards
from bitarcade.flashing.payload import Payload
from bitarcade.flashing.remote import Inventory
from bitarcade.program.scores import carried, merged, readable
from tests.commands import bitarcade
from tests.flashing.helpers import backups, boot, flash_all, sync_over

ON_BOARD = {"main.py": b"pass", "scores.txt": b"scores 1\npong 14\napple 3\n"}
OFFERED = "scores 1\npong 2\napple 8\ncaf\xe9 5\n"
BEST = "scores 1\npong 14\napple 8\ncaf\xe9 5\n".encode()
SAVED_AS = [
    OFFERED.replace("\n", end).encode(encoding)
    for end in ("\r", "\r\n", "\n")
    for encoding in ("utf-16", "utf-8", "utf-8-sig", "cp1252", "utf-32")
]


def folder(scores):
    Path("game").mkdir()
    Path("game/main.py").write_bytes(
        b"from scores import record\nprint(record('pong', 0), record('apple', 0))\n"
    )
    Path("game/scores.txt").write_bytes(scores)
    return "game"


@pytest.mark.parametrize("offered", SAVED_AS, ids=range(len(SAVED_AS)))
def test_each_game_keeps_its_higher_best_however_the_file_was_saved(offered):
    assert merged(ON_BOARD["scores.txt"], offered) == BEST
    assert merged(BEST, offered) == BEST


@pytest.mark.parametrize(
    ("on_board", "offered", "result"),
    [
        (b"pong 14\r\n\xff?\r\n", b"pong 14", None),
        (b"scores 1\rpong 14\r", b"pong 2\n", b"scores 1\npong 14\n"),
        (b"pong 1\n# mine\n", b"scores 1\n# ours\npong 2", b"scores 1\n# mine\n# ours\npong 2\n"),
        (b"pong 9\npong 3\n", b"pong 5\n", None),
        (b"scores 2\npong 1\n", b"scores 1\npong 5\n", None),
        (b"scores 1\npong 1\n", b"scores 2\npong 5\n", None),
        (b"pong 14\n", b"", None),
        (b"pong 14\n", bytes(range(256)), None),
    ],
)
def test_odd_files_lose_no_best_and_no_line(on_board, offered, result):
    assert merged(on_board, offered) == (result or on_board)


@pytest.mark.parametrize("data", [b"Ann 12\r\nBo 9", b"12\r", "1,2".encode("utf-16"), b"\0\1"])
def test_a_file_that_hides_no_score_is_left_as_it_is(data):
    assert readable(data) == data


def test_sync_keeps_the_higher_best_and_then_has_nothing_to_send(wire):
    cable = wire("v1", ON_BOARD)
    result = bitarcade("sync", folder(SAVED_AS[0]), "--port", cable.address)
    assert "Kept the board's best scores" in result.stdout
    cable.board.run(1500)
    assert cable.board.printed.endswith("14 8\n")
    assert cable.board.files()["scores.txt"] == BEST
    assert "already has" in bitarcade("sync", "game", "--port", cable.address).stdout


@pytest.mark.slow
def test_flash_keeps_the_higher_best_and_a_new_board_gets_the_folders(wire, hub):
    used, new = hub.plug("9901", port=wire("v1", ON_BOARD).address), hub.plug("9901")
    flash_all(bundle_targets([folder(SAVED_AS[0])]), Timing(poll=0.01))
    assert [boot(board.program, "v1", 1500)[0] for board in (used, new)] == ["14 8\n", "2 8\n"]


def test_sync_still_sends_a_programs_own_data_of_that_name(wire):
    cable = wire("v1", {"main.py": b"pass", "scores.txt": b"C4,E4,G4"})
    assert sync_over(cable, {"scores.txt": b"D4,F4"}) == ["scores.txt"]
    assert cable.board.files()["scores.txt"] == b"D4,F4"


OWN = {"main.py": b"print(int(open('scores.txt').read()))", "scores.txt": b"0"}


@pytest.mark.parametrize("own", [b"0", b"", b"Ann 12\nBo 9\n", b"\0\1"])
@pytest.mark.parametrize("on_board", [ON_BOARD["scores.txt"], b"7", b"Cy 3\n"])
def test_a_programs_own_file_is_never_replaced_or_added_to(own, on_board):
    assert carried(on_board, OWN | {"scores.txt": own}) is None


@pytest.mark.parametrize("game", ["pong", "apple"])
def test_a_game_that_keeps_bests_takes_a_file_with_no_header_as_scores(game):
    files = bundle_targets([game]).stored()
    assert carried(ON_BOARD["scores.txt"], files) == ON_BOARD["scores.txt"]
    assert b"pong 20" in carried(ON_BOARD["scores.txt"], files | {"scores.txt": b"pong 20"})


def test_flash_and_sync_leave_a_program_its_own_file(wire, hub):
    cable = wire("v1", ON_BOARD)
    board = hub.plug("9901", port=cable.address)
    flash_all(bundle_sources(OWN), Timing(poll=0.01))
    assert boot(board.program, "v1") == ("0\n", OWN)
    sync_over(cable, OWN)
    assert (cable.board.files(), backups()) == (OWN, [ON_BOARD])


@pytest.mark.parametrize("as_hex", [False, True])
def test_the_hex_is_judged_with_the_boards_file_in_it(as_hex):
    source = "import os\nif 'scores.txt' in os.listdir():\n    int(open('scores.txt').read())"
    payload = Payload(bundle_sources({"main.py": source}))
    if as_hex:
        Path("given.hex").write_bytes(payload.data)
        payload = Payload(Path("given.hex"))
    assert boot(payload.with_scores(b"7", "v1"), "v1")[1]["scores.txt"] == b"7"
    with pytest.raises(BitarcadeError, match="does not start with the board's"):
        payload.with_scores(b"seven", "v1")


@pytest.mark.slow
@pytest.mark.parametrize(("answers", "printed"), [(False, "14 3\n"), (True, "0 0\n")])
def test_no_backup_gives_old_scores_only_to_a_board_that_cannot_be_read(
    wire, hub, answers, printed
):
    Path(folder(b""), "scores.txt").unlink()
    board = hub.plug("9901", port=wire("v1", ON_BOARD).address if answers else None)
    backup.save(backup.BACKUPS, find_boards()[0], Inventory(files=ON_BOARD))
    bitarcade("flash", "game", "--no-backup")
    assert boot(board.program, "v1", 1500)[0] == printed
    assert backups() == [ON_BOARD]
