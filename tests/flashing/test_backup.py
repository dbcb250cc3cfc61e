import errno
import json
import os
import re
import threading
from dataclasses import replace
from pathlib import Path, PureWindowsPath

import pytest
import serial
from hypothesis import given
from hypothesis import strategies as st

from bitarcade.bundling import bundle_sources, bundle_targets
from bitarcade.disk import local_names
from bitarcade.errors import BitarcadeError
from bitarcade.flashing import Timing, backup, find_boards, flash, flash_as_plugged
from bitarcade.flashing.discovery import Attached
from bitarcade.flashing.ports import Port
from bitarcade.flashing.remote import Inventory
from tests.commands import bitarcade
from tests.flashing import daplink
from tests.flashing.helpers import backups, boot, flash_all

PATIENT = Timing(poll=0.01)
BOARD_IDS = {"v1": "9901", "v2": "9904"}
WORK = {
    "main.py": b"from microbit import *\nprint('mine')\nwhile True:\n    sleep(50)\n",
    "scores.txt": b"scores 1\napple 31\n",
}
ODD_NAMES = ["../up.py", "/etc/x", "C:\\x", "..", "CON", "nul.txt", "Main.py", "a.", ".backup.json"]


@given(
    st.sets(
        st.one_of(
            st.sampled_from([*ODD_NAMES, "main.py", "data-log", ""]),
            st.text("aA./\\: é%~2\0", max_size=5),
        )
    )
)
def test_any_names_become_distinct_plain_names(names):
    local = local_names(names, taken=["data-log"])
    assert len({name.lower() for name in local.values()} - {"data-log"}) == len(names)
    for name in local.values():
        assert re.fullmatch(r"(?![. ])[\w %~.()-]{1,100}(?<![. ])", name)
        assert PureWindowsPath(name).stem.upper() not in ("CON", "NUL")
    assert local.get("main.py", "main.py") == "main.py"


def test_backups_never_overwrite_each_other():
    board = Attached(None, Port("loop://"))
    for number in range(3):
        backup.save(backup.BACKUPS, board, Inventory(files={"a": b"%d" % number}))
    assert sorted(saved["a"] for saved in backups()) == [b"0", b"1", b"2"]


def test_backup_saves_odd_names_inside_its_folder_and_restarts_the_game(wire, model, tmp_path):
    names = [name.encode() for name in ODD_NAMES] + [b"\xff'\"\n", "é".encode()]
    maker = f"for n in {names!r}:\n f=open(n,'wb');f.write(n);f.close()\nprint('made')"
    files = {"main.py": maker.encode(), "empty": b"", "all": bytes(range(256))}
    cable = wire(model, files, boot_ms=600)
    result = bitarcade("backup", "--port", cable.address, "-o", "kept")
    [folder] = Path("kept").iterdir()
    assert (result.exit_code, result.stdout.splitlines()[0]) == (0, f"Saved 14 files to {folder}")
    assert ("logged is not saved" in result.stdout) == (model == "v2")
    assert re.match(r"\d{4}-\d\d-\d\d_\d{6}_", folder.name)
    assert backups("kept") == [files | {n.decode(errors="surrogateescape"): n for n in names}]
    assert {path.parent for path in tmp_path.rglob("*") if path.is_file()} == {folder.resolve()}
    manifest = json.loads((folder / ".backup.json").read_text(encoding="utf-8"))
    release = {"v1": "1.1.1", "v2": "2.1.2"}[model]
    assert (manifest["format"], manifest["model"], manifest["micropython"]) == (1, model, release)
    cable.board.run(600)
    assert cable.board.printed.endswith("made\n")


@pytest.mark.slow
def test_a_board_full_of_small_files_is_saved(wire, model):
    files = {"main.py": WORK["main.py"]} | {f"pupil_{n}.txt": b"%d" % n for n in range(150)}
    assert bitarcade("backup", "--port", wire(model, files).address).exit_code == 0
    assert backups() == [files]


def test_backup_never_guesses_between_boards_and_all_saves_each(wire, hub):
    for model, board_id in BOARD_IDS.items():
        hub.plug(board_id, port=wire(model, {"main.py": b"", "who": model.encode()}).address)
    refused = bitarcade("backup")
    assert (refused.exit_code, backups()) == (1, [])
    assert "cable://1" in refused.stderr
    assert bitarcade("backup", "--all").exit_code == 0
    assert sorted(saved["who"] for saved in backups()) == [b"v1", b"v2"]


def test_flashing_saves_the_files_first_and_carries_each_boards_own_scores(wire, hub, hello):
    had = {
        model: WORK | {"scores.txt": b"scores 1\npong %s\n" % model[1:].encode()}
        for model in BOARD_IDS
    }
    boards = {
        model: hub.plug(
            BOARD_IDS[model], port=wire(model, files).address, script=[daplink.CHECKSUM]
        )
        for model, files in had.items()
    }
    for model, result in zip(had, flash_all(hello, PATIENT), strict=True):
        assert result.outcome == "flashed"
        assert f"saved 2 files to {result.backup}" in result.notes
        assert (result.backup / "main.py").read_bytes() == WORK["main.py"]
        printed, files = boot(boards[model].program, model)
        assert (printed, files["scores.txt"]) == ("hello\n", had[model]["scores.txt"])


def test_a_board_whose_backup_cannot_be_written_is_not_erased(wire, hub, hello, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    cable = wire("v1", WORK)
    board = hub.plug("9901", port=cable.address)
    monkeypatch.setattr(os, "fsync", full)
    [result] = flash_all(hello, PATIENT)
    assert "not erased, because its backup failed" in result.reason
    assert "No space left" in result.reason
    assert (list(board.path.glob("*.hex")), board.copies) == ([], [])
    assert list(backup.BACKUPS.iterdir()) == []


def test_a_board_that_falls_silent_during_its_backup_is_not_erased(wire, hub, hello):
    cable = wire("v2", WORK | {"essay": bytes(2000)})
    board = hub.plug(port=cable.address)
    cable.cut_at, cable.silently = 3000, True
    [result] = flash_all(hello, PATIENT)
    assert (result.outcome, result.attempts, board.copies) == ("failed", 0, [])


def test_a_board_with_no_micropython_is_flashed_once_that_is_agreed(hub, hello):
    hub.plug(port="loop://")
    [result] = flash_all(hello)
    assert result.notes == (
        "its files are erased with no backup, as no MicroPython answers on loop://.",
    )
    assert (result.outcome, result.backup) == ("flashed", None)


def port_is_late(hub, board, monkeypatch):
    """Gives a function that ends the trouble."""
    address, board.port = board.port, None
    hub.publish_ports()
    return lambda: (setattr(board, "port", address), hub.publish_ports())


def port_is_busy(hub, board, monkeypatch):
    def refuse(*arguments, **options):
        raise serial.SerialException(errno.EBUSY, "could not open port")

    opener = serial.serial_for_url
    monkeypatch.setattr(serial, "serial_for_url", refuse)
    return lambda: monkeypatch.setattr(serial, "serial_for_url", opener)


@pytest.mark.parametrize("trouble", [port_is_late, port_is_busy])
@pytest.mark.parametrize("watch", [False, True])
def test_a_port_is_waited_for_and_the_files_saved(wire, hub, hello, monkeypatch, trouble, watch):
    board = hub.plug("9901", port=wire("v1", WORK).address)
    mend, stop = trouble(hub, board, monkeypatch), threading.Event()

    def on_progress(step):
        if step.message.startswith("waiting up to 30 s to save its files"):
            mend()
        elif step.stage in ("flashed", "failed", "unconfirmed"):
            stop.set()

    options = {"timing": replace(PATIENT, answer=0.5), "on_progress": on_progress}
    [result] = flash_as_plugged(hello, stop, **options) if watch else flash_all(hello, **options)
    assert (result.outcome, result.advice, backups()) == ("flashed", "", [WORK])


@pytest.mark.parametrize("trouble", [port_is_late, port_is_busy])
def test_the_wait_for_a_port_ends_and_can_be_stopped(hub, hello, monkeypatch, trouble):
    board, stop = hub.plug(port="loop://"), threading.Event()
    trouble(hub, board, monkeypatch)
    [result] = flash_all(hello, stop=stop, on_progress=lambda s: s.stage == "note" and stop.set())
    assert "stopped before it was erased" in result.reason
    assert board.copies == []
    [result] = flash_all(hello, replace(PATIENT, port=0.3))
    assert [note.split()[0] for note in result.notes] == ["waiting", "its"]
    assert (result.outcome, "erased with no backup" in result.notes[1]) == ("flashed", True)


def test_backup_of_all_reports_a_board_that_has_no_port(wire, hub):
    hub.plug("9901", port=wire("v1", WORK).address)
    hub.plug("9904")
    result = bitarcade("backup", "--all")
    assert (result.exit_code, backups()) == (1, [WORK])
    assert "(V2.00): error: it has no serial port" in result.stderr


def test_a_data_log_is_saved_even_with_no_serial(hub, hello):
    (hub.plug().path / "MY_DATA.HTM").write_bytes(b"a week of readings")
    [result] = flash_all(hello)
    assert (result.backup / "data-log" / "MY_DATA.HTM").read_bytes() == b"a week of readings"


@pytest.mark.slow
@pytest.mark.windows
def test_0234_boards_that_cannot_be_told_apart_are_all_saved_first(wire, hub, hello):
    for who in (b"a", b"b"):
        hub.plug("9900", firmware=234, port=wire("v1", WORK | {"who": who}).address)
    saved_at_copy = []

    def on_progress(step):
        if step.stage == "copying":
            saved_at_copy.append(sorted(saved["who"] for saved in backups()))

    flash_all(hello, PATIENT, on_progress=on_progress)
    assert saved_at_copy == [[b"a", b"b"]] * 2
    assert [board.program for board in hub.boards] == [hello.data] * 2


def test_scores_that_do_not_fit_stay_in_the_backup(wire, hub):
    hub.plug(port=wire("v2", WORK).address)
    [result] = flash_all(bundle_sources({"main.py": "pass", "big": bytes(20_000)}), PATIENT)
    assert result.outcome == "flashed"
    assert "its high scores are only in the backup: there is no room for them." in result.notes
    assert backups() == [WORK]


def test_a_board_left_blank_by_a_failed_flash_gets_its_own_scores_back(hub, hello):
    board, other = hub.plug(), hub.plug()
    for scores in (b"older", b"newer"):
        found = Inventory("2.1.2", "v2", files={"scores.txt": scores})
        backup.save(backup.BACKUPS, find_boards([board.path])[0], found)
    (backup.BACKUPS / "9999").mkdir()
    (backup.BACKUPS / "9999" / ".backup.json").write_bytes(b"[damaged")
    flash_all(hello)
    assert (board.program, other.program) == (hello.with_scores(b"newer", "v2"), hello.data)


def test_a_board_replugged_after_it_was_chosen_is_saved_from_its_new_port(wire, hub, hello):
    board = hub.plug("9901", port=wire("v1", {"who": b"now a stranger"}).address)
    chosen = find_boards()
    board.unplug()
    board.port = wire("v1", {"who": b"mine"}).address
    board.plug()
    flash(hello, chosen, timing=PATIENT)
    assert backups() == [{"who": b"mine"}]


@pytest.mark.slow
def test_a_backup_of_the_arcade_can_be_flashed_back(wire, hub):
    arcade = bundle_targets(["arcade"])
    assert bitarcade("backup", "--port", wire("v1", arcade).address).exit_code == 0
    [folder] = backup.BACKUPS.iterdir()
    board = hub.plug()
    assert bitarcade("flash", folder, "--no-backup").exit_code == 0
    assert boot(board.program, "v1", 3000)[1].keys() == arcade.stored().keys()


UNTIDY = {
    "main.py": b"print( 'mine' )  # As it was.\r\n",
    "Main.py": b"def half_finished(:\n",
    ".notes": b"",
    "scores.txt": b"scores 1\napple 99\n",
}


def saved_folder(files):
    return backup.save(Path("kept"), Attached(None, Port("loop://")), Inventory(files=files))


def test_sync_puts_a_backup_back_exactly(wire):
    files = {**UNTIDY, "a/b\x1b\udcff": b"odd"}
    cable = wire("v1", {"main.py": "pass"})
    result = bitarcade("sync", saved_folder(files), "--port", cable.address, "--no-backup")
    assert result.exit_code == 0, result.output
    assert "\x1b" not in result.output
    assert bitarcade("backup", "--port", cable.address).exit_code == 0
    assert backups() == [files]


def test_flash_puts_a_backup_back_exactly_over_newer_scores(hub, wire):
    board = hub.plug("9901", port=wire("v1", WORK).address)
    result = bitarcade("flash", saved_folder(UNTIDY))
    assert result.exit_code == 0, result.output
    assert boot(board.program, "v1") == ("mine\n", UNTIDY)
    assert backups() == [WORK]


def test_a_backup_that_no_hex_can_hold_points_to_sync():
    result = bitarcade("flash", saved_folder({"main.py": b"#" * 25_000}))
    assert result.exit_code == 1
    assert "`bitarcade sync`" in result.stderr


def test_an_edited_backup_is_an_ordinary_folder():
    folder = saved_folder(WORK)
    assert backup.load([folder]).stored() == WORK
    (folder / "main.py").write_bytes(b"pass\n")
    assert backup.load([folder]) is None


def test_nothing_is_kept_on_a_boards_own_drive(hub, monkeypatch):
    board = hub.plug()
    before = sorted(board.path.iterdir())
    monkeypatch.chdir(board.path)
    assert "cannot keep files" in bitarcade("flash", "apple_simple").stderr
    with pytest.raises(BitarcadeError, match="cannot keep files"):
        saved_folder(WORK)
    assert (sorted(board.path.iterdir()), board.copies) == (before, [])
