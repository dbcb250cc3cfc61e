import errno
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

import pytest
import uflash

from bitarcade import flashing
from bitarcade.flashing.failures import TRANSIENT, explain
from tests.flashing import daplink
from tests.flashing.helpers import IMPATIENT, QUICK, eventually, flash_all


def outcomes(results):
    return [result.outcome for result in results]


@pytest.mark.parametrize(
    ("board_id", "firmware"), [("9900", 234), ("9900", 241), ("9901", 249), ("9906", 257)]
)
@pytest.mark.slow
@pytest.mark.windows
def test_a_flash_is_confirmed_on_every_interface_firmware(hub, hello, board_id, firmware):
    board = hub.plug(board_id, firmware=firmware)
    steps = []
    assert outcomes(flash_all(hello, on_progress=steps.append)) == ["flashed"]
    assert board.copies == [hello.data]
    assert [step.stage for step in steps] == ["saving", "note", "copying", "confirming", "flashed"]
    assert "its files are erased with no backup" in steps[1].message


@pytest.mark.parametrize(
    "fate", [daplink.STALL, daplink.OUT_OF_ORDER, daplink.CHECKSUM, daplink.INCOMPLETE]
)
def test_a_transient_error_is_retried(hub, hello, fate):
    board = hub.plug(script=[fate])
    [result] = flash_all(hello)
    assert (result.outcome, result.attempts, board.program) == ("flashed", 2, hello.data)


def test_retries_come_to_an_end(hub, hello):
    board = hub.plug("9901", firmware=243, script=[daplink.TIMED_OUT] * 9)
    [result] = flash_all(hello)
    assert (result.summary, len(board.copies)) == ("failed: the copy stalled (error 504).", 3)
    assert "operating system" in result.advice
    assert "cable" not in result.advice


def test_a_hopeless_error_is_not_retried(hub, hello):
    board = hub.plug(script=[daplink.INCOMPATIBLE])
    [result] = flash_all(hello)
    assert (result.outcome, len(board.copies)) == ("failed", 1)
    assert "not made for this version" in result.reason


@pytest.mark.parametrize(
    ("text", "words", "transient"),
    [
        ("An error occurred during the transfer\r\n", "503", True),
        ("error: Parser logic failure occurred.\r\ntype: transient, user\r\n", "522", True),
        (
            "error: In application programming write failed.\r\ntype: interface",
            "an update of its own firmware",
            False,
        ),
        (f"error: {daplink.INCOMPLETE}\r\ntype: interface\r\n", "537", True),
        ("The hex file cannot be programmed. Logic failure occurred.\r\n", "523", True),
        ("The hex file you dropped isn't compatible. Are you in MAINTENANCE mode?", "524", False),
        ("error: Something new.\r\ntype: transient\r\n", '"Something new"', True),
        ("error: Erase \x1bFAILURE\r\ntype: target\r\n", r'"Erase \x1bFAILURE"', False),
        ("", "reported a failure", False),
    ],
)
def test_fail_txt_is_put_in_plain_words(text, words, transient):
    trouble = explain(text)
    assert words in trouble.what
    assert (trouble.code == TRANSIENT) == transient
    assert "MAINTENANCE" not in str(trouble)


def test_an_old_fail_txt_is_not_held_against_this_flash(hub, hello):
    board = hub.plug()
    (board.path / "FAIL.TXT").write_text(daplink.INCOMPATIBLE, encoding="ascii")
    assert outcomes(flash_all(hello)) == ["flashed"]


@pytest.mark.parametrize("firmware", [234, 249])
@pytest.mark.parametrize("fate", [daplink.HANG, daplink.UNPLUG])
@pytest.mark.slow
@pytest.mark.windows
def test_with_no_remount_the_flash_is_unconfirmed(hub, hello, fate, firmware):
    hub.plug("9900", firmware=firmware, script=[fate])
    assert outcomes(flash_all(hello, IMPATIENT)) == ["unconfirmed"]


def test_a_replug_is_not_mistaken_for_a_remount(hub, hello):
    hub.plug(script=[daplink.REPLUG], seconds=0.1)
    assert outcomes(flash_all(hello, IMPATIENT)) == ["unconfirmed"]


def test_a_pulled_cable_is_noticed_by_the_port_going_too(hub, hello):
    hub.plug(script=[daplink.UNPLUG], port="loop://")
    [result] = flash_all(hello, backups=None)
    assert "unplugged" in result.reason


def test_boards_that_swap_paths_keep_their_own_verdicts(hub, hello):
    bad = hub.plug(script=[daplink.INCOMPATIBLE])
    good = hub.plug()
    paths = (bad.path, good.path)
    bad.may_return.clear()
    good.may_return.clear()
    with ThreadPoolExecutor() as pool:
        results = pool.submit(flash_all, hello)
        eventually(lambda: bad.away.is_set() and good.away.is_set())  # So they run in parallel.
        good.may_return.set()
        eventually(lambda: good.path)
        bad.may_return.set()
    assert (good.path, bad.path) == paths
    verdicts = {result.board.unique_id: result.outcome for result in results.result()}
    assert verdicts == {bad.unique_id: "failed", good.unique_id: "flashed"}


def test_a_board_that_took_over_the_path_is_not_written_to(hub, hello):
    chosen = hub.plug()
    boards = flashing.find_boards()
    chosen.unplug()
    other = hub.plug()
    chosen.plug()
    assert other.path == boards[0].drive.path
    assert outcomes(flashing.flash(hello, boards, timing=QUICK, erase_unread=True)) == ["flashed"]
    assert (len(chosen.copies), len(other.copies)) == (1, 0)


@pytest.mark.slow
@pytest.mark.windows
def test_0234_boards_are_flashed_one_at_a_time(hub, hello):
    boards = [hub.plug("9900", firmware=234, script=s) for s in ([], [daplink.INCOMPATIBLE])]
    stages = []
    results = flash_all(hello, backups=None, on_progress=lambda step: stages.append(step.stage))
    assert outcomes(results) == ["flashed", "failed"]
    assert [len(board.copies) for board in boards] == [1, 1]
    assert stages[3] in ("flashed", "failed")
    assert stages[:3] == stages[4:7] == ["note", "copying", "confirming"]


def test_bad_boards_do_not_stop_the_others_and_maintenance_is_never_written(hub, hello):
    stuck = hub.plug(maintenance=True)
    good = [hub.plug(board_id) for board_id in ("9901", "9904", "9905")]
    hub.plug(script=[daplink.INCOMPATIBLE])
    results = flash_all(hello)
    assert outcomes(results) == ["failed", "flashed", "flashed", "flashed", "failed"]
    assert all(board.program == hello.data for board in good)
    assert "without holding the reset button" in results[0].advice
    assert (stuck.copies, sorted(os.listdir(stuck.path))) == ([], ["DETAILS.TXT", "HELP_FAQ.HTM"])


def test_a_board_that_came_back_in_maintenance_is_not_written_to(hub, hello):
    board = hub.plug()
    boards = flashing.find_boards()
    board.unplug()
    board.plug(maintenance=True)
    [result] = flashing.flash(hello, boards, timing=QUICK, erase_unread=True)
    assert "MAINTENANCE" in result.reason
    assert not list(board.path.glob("*.hex"))


def test_a_copy_error_of_the_system_is_retried(hub, hello, monkeypatch):
    board = hub.plug()
    save = uflash.save_hex

    def fail_once(text, path):
        monkeypatch.setattr(uflash, "save_hex", save)
        save(text, path)
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(uflash, "save_hex", fail_once)
    assert outcomes(flash_all(hello)) == ["flashed"]
    assert len(board.copies) == 2


def test_a_drive_that_school_policy_locks_gets_the_offer_of_serial(hub, hello, monkeypatch):
    def refuse(text, path):
        raise OSError(errno.EROFS, "Read-only file system")

    hub.plug()
    monkeypatch.setattr(uflash, "save_hex", refuse)
    [result] = flash_all(hello)
    assert (result.outcome, result.attempts) == ("failed", 1)
    assert all(words in result.advice for words in ("BitLocker", "0D28:0204", "bitarcade sync"))


def deny(monkeypatch, times, *, after_writing=False):
    """Windows gives EACCES for a policy, and for 'not ready' and other device errors too."""
    save, left = uflash.save_hex, [times]

    def denied(text, path):
        left[0] -= 1
        if after_writing or left[0] < 0:
            save(text, path)
        if left[0] >= 0:
            raise OSError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(uflash, "save_hex", denied)


@pytest.mark.parametrize("after_writing", [False, True])
def test_a_passing_denial_is_retried(hub, hello, monkeypatch, after_writing):
    board = hub.plug()
    deny(monkeypatch, 2, after_writing=after_writing)
    [result] = flash_all(hello)
    assert (result.outcome, result.attempts, board.program) == ("flashed", 3, hello.data)


@pytest.mark.parametrize(
    ("after_writing", "script", "words"),
    [
        (False, [], "may not write"),
        (True, [], "a device error"),
        (True, [daplink.CHECKSUM] * 3, "error 521"),
    ],
)
def test_only_a_denial_that_never_reaches_the_board_is_blamed_on_policy(
    hub, hello, monkeypatch, after_writing, script, words
):
    hub.plug(script=script)
    deny(monkeypatch, 9, after_writing=after_writing)
    [result] = flash_all(hello)
    assert (result.outcome, result.attempts) == ("failed", 3)
    assert words in result.reason
    assert ("BitLocker" in result.advice) == (not after_writing)


@pytest.mark.parametrize("firmware", [234, 249])
def test_a_board_that_does_not_start_by_itself_asks_for_its_reset_button(hub, hello, firmware):
    hub.auto_reset = False
    hub.plug("9900", firmware=firmware)
    [result] = flash_all(hello)
    assert result.outcome == "flashed"
    assert "press its reset button" in result.notes[-1]


def test_progress_that_cannot_be_shown_does_not_cut_a_copy_short(hub, hello):
    def show(step):
        if step.stage != "note":
            raise OSError(errno.ENOSPC, "No space left on device")

    boards = [hub.plug("9900", firmware=234) for _ in range(2)]
    with pytest.raises(OSError, match="No space"):
        flash_all(hello, backups=None, on_progress=show)
    assert {board.program for board in boards} == {hello.data, None}


def test_a_write_that_never_returns_is_given_up(hub, hello, monkeypatch):
    hub.plug()
    monkeypatch.setattr(uflash, "save_hex", lambda text, path: hub.closed.wait())
    [result] = flash_all(hello, replace(QUICK, copy=0.05))
    assert result.summary == "unconfirmed: the copy had not ended after 0.05 s."


def test_once_stopped_no_board_is_erased(hub, hello):
    board = hub.plug()
    stop = threading.Event()
    [result] = flash_all(hello, stop=stop, on_progress=lambda step: stop.set())
    assert (result.outcome, result.attempts, board.copies) == ("failed", 0, [])


@contextmanager
def watching(program, timing=QUICK, **options):
    """Yields the messages so far, and the results, which fill at the end."""
    stop, steps, results = threading.Event(), [], []
    with ThreadPoolExecutor() as pool:
        future = pool.submit(
            flashing.flash_as_plugged,
            program,
            stop,
            backups=None,
            timing=timing,
            on_progress=lambda step: steps.append(step.message),
            **options,
        )
        try:
            yield steps, results
        finally:
            stop.set()
    results += future.result()


def count_looks(monkeypatch):
    """Gives a function that waits until the watch has had two whole looks at the hub."""
    looks = []
    match = flashing.flasher.match
    monkeypatch.setattr(flashing.flasher, "match", lambda *a: looks.append(1) or match(*a))

    def settle():
        enough = len(looks) + 3
        eventually(lambda: len(looks) >= enough)

    return settle


def test_watch_flashes_each_board_once_and_a_failed_one_again_when_replugged(
    hub, hello, monkeypatch
):
    settle = count_looks(monkeypatch)
    with watching(hello) as (steps, results):
        first = hub.plug()
        eventually(lambda: "flashed" in steps)
        first.unplug()
        second = hub.plug("9901", script=[daplink.INCOMPATIBLE])
        eventually(lambda: steps[-1].startswith("failed"))
        settle()
        assert len(second.copies) == 1
        second.unplug()
        settle()
        second.plug()
        eventually(lambda: steps.count("flashed") == 2)
        first.plug()
        eventually(lambda: "already flashed" in steps[-1])
    assert outcomes(results) == ["flashed", "flashed"]
    assert (len(first.copies), len(second.copies)) == (1, 2)


@pytest.mark.slow
@pytest.mark.windows
def test_watch_flashes_0234_boards_once_for_each_plugging_in(hub, hello, monkeypatch):
    settle = count_looks(monkeypatch)
    with watching(hello) as (steps, results):
        for number in (1, 2):
            board = hub.plug("9900", firmware=234, name="NO NAME")  # It returns as MICROBIT.
            eventually(lambda number=number: steps.count("flashed") == number)
            settle()
            board.unplug()
            settle()
    assert outcomes(results) == ["flashed", "flashed"]
    assert [len(board.copies) for board in hub.boards] == [1, 1]


def test_watch_flashes_a_maintenance_board_once_it_is_plugged_in_properly(hub, hello):
    with watching(hello) as (steps, results):
        board = hub.plug(maintenance=True, name="E")
        eventually(lambda: steps)
        board.unplug()
        board.plug("E")
        eventually(lambda: "flashed" in steps)
    assert "MAINTENANCE" in steps[0]
    assert outcomes(results) == ["flashed"]


def test_watch_gives_a_port_time_to_follow_its_drive(hub, hello, monkeypatch):
    settle = count_looks(monkeypatch)
    with watching(hello, replace(QUICK, answer=600)) as (steps, results):
        board = hub.plug()
        settle()
        assert steps == []
        board.port = "loop://"
        hub.publish_ports()
        eventually(lambda: "flashed" in steps)
    assert results[0].board.port.address == "loop://"


def test_watch_with_a_drive_leaves_other_boards_alone(hub, hello, monkeypatch):
    settle = count_looks(monkeypatch)
    other = hub.plug()
    with watching(hello, drives=[hub.media / "MICROBIT1"]) as (steps, _):
        chosen = hub.plug()
        eventually(lambda: "flashed" in steps)
        settle()
    assert (len(other.copies), len(chosen.copies)) == (0, 1)


def test_watch_says_so_when_a_port_never_gets_its_drive(hub, hello, monkeypatch):
    monkeypatch.setenv("BITARCADE_PORTS", "9904aa=loop://")
    with watching(hello, IMPATIENT) as (steps, results):
        eventually(lambda: steps)
    assert [result.reason for result in results] == [
        "its serial port shows, but its drive does not."
    ]
