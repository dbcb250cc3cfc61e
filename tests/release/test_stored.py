"""What users stored with the first release: scores, a backup and a hex."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest

from bitarcade import flashing
from bitarcade.bundling import bundle_targets
from tests.release.desk import ECHO_SCREEN, SAMPLES, bitarcade, boot, files_on, plugged_in, saved_in
from tests.release.old_hex import universal_hex

SCORES = (SAMPLES / "scores.txt").read_bytes()
[BACKUP] = (SAMPLES / "backups").iterdir()
HEX = json.loads((SAMPLES / "hex.json").read_bytes())
HEX_FILES = {name: text.encode() for name, text in HEX["files"].items()}
BEST = "from scores import record\nprint([record(n, 0) for n in ('apple', 'pong', 'my_game')])\n"


@pytest.mark.boards("stubs", "v1", "v2")
def test_scores_are_read_and_outlast_a_new_best(board):
    board.start({"main.py": f"{BEST}record('pong', 15)\n{BEST}", "scores.txt": SCORES})
    board.run_until(lambda: board.printed.count("\n") == 2)
    assert board.printed == "[23, 14, 7]\n[23, 15, 7]\n"


def test_the_backup_has_kept_its_bytes():
    files = saved_in(BACKUP)
    about = json.loads((BACKUP / ".backup.json").read_bytes())
    for file in about["files"]:
        assert hashlib.sha256(files[file["name"]]).hexdigest() == file["sha256"]
    assert set(files) == {"main.py", "scores.txt", "level:1.txt", "CON", "mute"}


@pytest.mark.slow
def test_flash_restores_the_backup(plug):
    drive = plug()
    bitarcade("flash", shutil.copytree(BACKUP, BACKUP.name), "--no-backup")
    assert boot(drive.hexes[0]) == ("maze\n", saved_in(BACKUP))


@pytest.mark.slow
@pytest.mark.parametrize("model", ["v1", "v2"])
def test_sync_restores_the_backup(model):
    with plugged_in({"main.py": "print(1)"}, model) as url:
        bitarcade("sync", shutil.copytree(BACKUP, BACKUP.name), "--port", url, "--no-backup")
        assert files_on(url) == saved_in(BACKUP)


@pytest.mark.slow
def test_a_silent_board_gets_its_scores_from_the_backup(plug):
    drive = plug()
    assert drive.unique_id == json.loads((BACKUP / ".backup.json").read_bytes())["unique_id"]
    shutil.copytree(BACKUP.parent, "bitarcade-backups")
    Path("best.py").write_text(BEST)
    flashing.flash(bundle_targets(["best.py"]), flashing.find_boards(), erase_unread=True)
    assert boot(drive.hexes[0])[0] == "[23, 14, 7]\n"


@pytest.fixture(scope="module")
def old_hex(tmp_path_factory):
    data = universal_hex(HEX_FILES)
    assert hashlib.sha256(data).hexdigest() == HEX["sha256"]
    path = tmp_path_factory.mktemp("hex") / "old.hex"
    path.write_bytes(data)
    return path


def test_the_hex_gives_up_its_files(old_hex):
    bitarcade("extract", old_hex, "-o", "files")
    assert {name: Path("files", name).read_bytes() for name in HEX_FILES} == HEX_FILES


@pytest.mark.boards("v1", "v2")
def test_the_hex_plays(board, old_hex):
    board.start(old_hex, seed=1)
    board.expect("00900:00000:00000:50005:05550")
    board.press("B")
    board.run_until(lambda: board.screen.row(4) == "00500")
    board.press("B")
    board.run_until(lambda: board.screen.row(4) == "00050", 500)
    assert board.free_heap() > 2048


@pytest.mark.slow
def test_the_hex_is_run_and_flashed(old_hex, plug):
    keys = "--press", "A@2500", "--press", "B@3500"
    report = json.loads(bitarcade("run", old_hex, "--on", "v1", "--for", 6000, *keys, "--json"))
    assert report["frames"][-1]["pixels"] == ECHO_SCREEN and report["error"] is None
    drive = plug()
    bitarcade("flash", old_hex, "--no-backup")
    for model in ("v1", "v2"):
        assert boot(drive.hexes[0], model)[1] == HEX_FILES
