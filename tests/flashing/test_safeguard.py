"""No command restarts or erases a board whose data is unsaved, unless the user has said yes."""

import threading
from dataclasses import replace
from pathlib import Path

import pytest

from bitarcade import flashing
from bitarcade.bundling import bundle_sources
from bitarcade.bundling.watch import Watcher
from bitarcade.checking.starting import caution, hex_warnings, judge_hex
from bitarcade.cli import progress
from bitarcade.flashing.discovery import board_on
from bitarcade.flashing.live import LiveSync
from bitarcade.hexes.hexwriter import universal_hex
from tests.commands import bitarcade
from tests.flashing.helpers import QUICK, backups, flash_all, sync_over
from tests.flashing.test_backup import port_is_busy, port_is_late, saved_folder

LOGGER = b"""\
from microbit import *
with open("data.csv", "w") as f:
    for row in range(60):
        f.write("%d,21\\n" % row)
        sleep(50)
    sleep(600000)
"""
ROWS = b"".join(b"%d,21\n" % row for row in range(60))
DATA_LOG = b"from microbit import *\nimport log\nlog.add(t=21)\nsleep(600000)\n"
UART_ON_PINS = b"from microbit import *\nuart.init(9600, tx=pin0, rx=pin1)\nsleep(600000)\n"


@pytest.fixture(autouse=True)
def games(hub):
    Path("logger.py").write_bytes(LOGGER)
    Path("game.py").write_bytes(b"print('new')\n")


@pytest.fixture
def logger(wire, hub):
    cable = wire("v1", {"main.py": LOGGER}, boot_ms=4500)
    hub.plug("9901", port=cable.address)
    return cable


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr(progress, "_can_ask", lambda: True)


def rows_on(cable):
    cable.board.run(500)
    return cable.board.files()["data.csv"]


@pytest.mark.parametrize("command", ["backup", "sync logger.py", "sync game.py", "flash game.py"])
def test_a_board_that_cannot_be_saved_is_left_stopped_and_can_be_saved_later(logger, hub, command):
    Path("bitarcade-backups").touch()
    result = bitarcade(*command.split())
    assert (result.exit_code, rows_on(logger), hub.boards[0].copies) == (1, ROWS, [])
    assert "left stopped" in result.output
    assert bitarcade("backup", "-o", "elsewhere").exit_code == 0
    assert backups("elsewhere") == [{"main.py": LOGGER, "data.csv": ROWS}]
    assert rows_on(logger) != ROWS  # It has started again.


@pytest.mark.parametrize("command", ["backup", "sync logger.py"])
def test_ctrl_c_during_the_reading_restarts_nothing(logger, monkeypatch, command):
    write = logger.write

    def interrupted(data):
        if b"listdir" in logger.sent:
            monkeypatch.setattr(logger, "write", write)
            raise KeyboardInterrupt
        write(data)

    monkeypatch.setattr(logger, "write", interrupted)
    result = bitarcade(*command.split())
    assert (result.exit_code, "left stopped" in result.stderr, rows_on(logger)) == (1, True, ROWS)


def test_sync_of_an_unchanged_program_saves_its_data_first(logger):
    assert "already has" in bitarcade("sync", "logger.py").stdout
    assert backups() == [{"main.py": LOGGER, "data.csv": ROWS}]


@pytest.mark.parametrize("model", ["v1", "v2"])
def test_a_file_that_the_program_has_not_closed_is_saved_to_its_end(wire, model):
    source = b"""\
from microbit import *
with open("done", "w") as done:
    done.write("closed")
reading = open("done")
f = open("data.csv", "w")
for row in range(60):
    f.write("%d,21\\n" % row)
sleep(600000)
f.close()
"""
    cable = wire(model, {"main.py": source}, boot_ms=1500)
    assert bitarcade("backup", "--port", cable.address).exit_code == 0
    assert backups() == [{"main.py": source, "done": b"closed", "data.csv": ROWS}]


def test_sync_neither_reads_nor_saves_again_what_the_latest_backup_has(wire):
    files = {"main.py": b"pass", "diary": b"secret"}
    cable = wire("v1", files)
    for _ in range(2):
        cable.board.drain()
        sync_over(cable, {"main.py": b"pass"})
    assert (backups(), "secret" in cable.board.printed) == ([files], False)


@pytest.mark.parametrize("can_save", [True, False])
@pytest.mark.parametrize("builds", [True, False])
def test_a_watch_restarts_only_a_board_that_it_has_saved(logger, can_save, builds):
    watcher, stop, said = Watcher(["logger.py"]), threading.Event(), []
    if builds:
        watcher.build()
    if not can_save:
        Path("kept").touch()

    def say(text):
        said.append(text)
        stop.set()

    LiveSync(board_on(logger.address), watcher, Path("kept"), say, say, say, stop).run()
    assert (rows_on(logger) == ROWS) == ("left stopped" in said[-1]) == (not can_save)
    assert [saved["data.csv"] for saved in backups("kept")] == [ROWS] * can_save


def test_doctor_does_not_restart_a_board_that_holds_data(logger):
    assert "left stopped" in bitarcade("doctor").stdout
    assert rows_on(logger) == ROWS


@pytest.mark.parametrize(
    ("flags", "typed", "erased"),
    [([], None, False), ([], "\n", False), ([], "y\n", True), (["--no-backup"], None, True)],
)
def test_sync_erases_a_log_that_it_cannot_see_only_after_a_yes(wire, request, flags, typed, erased):
    cable = wire("v2", {"main.py": DATA_LOG}, boot_ms=2500)
    assert len(cable.board.log) == 1
    if typed:
        request.getfixturevalue("terminal")
    result = bitarcade("sync", "game.py", "--port", cable.address, *flags, input=typed)
    assert (result.exit_code == 0, not cable.board.log) == (erased, erased)
    assert (cable.board.files()["main.py"] != DATA_LOG) == erased


@pytest.mark.parametrize("command", ["backup", "sync game.py"])
def test_a_program_that_clears_an_unseen_log_is_not_restarted(wire, command):
    source = DATA_LOG.replace(b"log.add", b"log.delete()\nlog.add")
    Path("game.py").write_bytes(source)
    cable = wire("v2", {"main.py": source}, boot_ms=2500)
    result = bitarcade(*command.split(), "--port", cable.address)
    assert (result.exit_code, "left stopped" in result.stderr) == (1, True)
    assert b"reset()" not in cable.sent


def test_sync_saves_a_log_that_shows_though_no_file_changes(wire, hub):
    cable = wire("v2", {"main.py": Path("game.py").read_bytes()})
    (hub.plug(port=cable.address).path / "MY_DATA.HTM").write_bytes(b"readings")
    assert bitarcade("sync", "game.py").exit_code == 0
    [log] = Path("bitarcade-backups").glob("*/data-log/MY_DATA.HTM")
    assert log.read_bytes() == b"readings"


@pytest.mark.parametrize("trouble", [None, port_is_late, port_is_busy])
def test_a_board_that_cannot_be_read_is_not_erased(wire, hub, hello, monkeypatch, trouble):
    board = hub.plug("9901", port=wire("v1", {"main.py": UART_ON_PINS}).address)
    if trouble:
        trouble(hub, board, monkeypatch)
    [result] = flashing.flash(hello, flashing.find_boards(), timing=replace(QUICK, port=0.1))
    assert (result.outcome, result.unread, board.copies) == ("failed", True, [])


def test_a_board_that_answers_but_cannot_be_saved_is_not_erased_even_after_a_yes(logger, hello):
    Path("bitarcade-backups").touch()
    [result] = flash_all(hello, replace(QUICK, answer=4))
    assert (result.outcome, result.unread, result.attempts) == ("failed", False, 0)


@pytest.mark.parametrize(("typed", "copies"), [(None, 0), ("\n", 0), ("y\n", 1)])
def test_flash_asks_once_about_all_the_boards_that_it_could_not_read(
    logger, hub, request, typed, copies
):
    hub.plug("9904"), hub.plug("9906")
    if typed:
        request.getfixturevalue("terminal")
    result = bitarcade("flash", "game.py", "--all", input=typed)
    assert [len(board.copies) for board in hub.boards] == [1, copies, copies]
    assert result.stdout.count("Erase these 2 anyway?") == bool(typed)
    assert (result.exit_code, "--no-backup" in result.stdout) == (1 - copies, not copies)
    assert backups() == [{"main.py": LOGGER, "data.csv": ROWS}]


@pytest.mark.parametrize(("typed", "copies"), [("n\n", 0), ("y\n", 1)])
def test_a_flash_watch_asks_once_at_its_start(hub, terminal, monkeypatch, typed, copies):
    board, watch = hub.plug(), flashing.flash_as_plugged

    def for_one_board(payload, stop, **options):
        def on_progress(step):
            if step.stage in ("flashed", "failed"):
                stop.set()

        return watch(payload, stop, **options | {"on_progress": on_progress, "timing": QUICK})

    monkeypatch.setattr(flashing, "flash_as_plugged", for_one_board)
    result = bitarcade("flash", "game.py", "--watch", input=typed)
    assert (result.stdout.count("[y/N]"), len(board.copies)) == (1, copies)


def test_a_backup_with_no_program_is_not_flashed(hub):
    board = hub.plug()
    result = bitarcade("flash", saved_folder({"helper.py": b"x = 1"}), "--no-backup")
    assert (result.exit_code, "no main.py" in result.stderr, board.copies) == (1, True, [])


@pytest.mark.parametrize("as_hex", [False, True])
def test_a_hex_with_no_program_is_never_called_started(as_hex):
    bundle = bundle_sources({"main.py": "pass"})
    program = replace(bundle, files=(replace(bundle.files[0], name="helper.py"),))
    if as_hex:
        Path("a.hex").write_bytes(universal_hex(program.stored()))
    verdicts = judge_hex(Path("a.hex") if as_hex else program)
    assert not any(verdict.started for verdict in verdicts)
    assert [warning.code for warning in hex_warnings(verdicts)] == ["no-main"]
    assert "no program" in caution(verdicts, "v2")


def test_data_added_to_a_backup_is_sent_or_said_to_be_left_out(wire):
    files = {"main.py": b"def later():\n    open('level.txt'), open('remarks.csv')\n"}
    added = {"scores.txt": b"scores 1\npong 5\n", "level.txt": b"1"}
    cable, folder = wire("v1", files), saved_folder(files)
    for name, data in (added | {"marks.csv": b"Ada,9", "Thumbs.db": b""}).items():
        (folder / name).write_bytes(data)
    result = bitarcade("sync", folder, "--port", cable.address)
    assert cable.board.files() == files | added
    assert ("marks.csv is left out" in result.stderr, "Thumbs" in result.stderr) == (True, False)


def test_sync_lists_the_data_files_that_it_takes(wire):
    Path("game.py").write_text("open('level.txt')")
    Path("level.txt").write_text("1")
    cable = wire("v1", {"main.py": b"open('level.txt')", "level.txt": b"1"})
    result = bitarcade("sync", "game.py", "--port", cable.address)
    assert "Data files included: level.txt.\n" in result.stdout
