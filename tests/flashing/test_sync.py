"""Sync, through the real microfs, to both real firmwares."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from bitarcade.bundling import bundle_targets
from bitarcade.errors import BitarcadeError
from bitarcade.flashing import remote
from bitarcade.flashing.ports import NoAnswer
from bitarcade.flashing.repl import LineLost
from bitarcade.models import FACTS
from tests.commands import bitarcade
from tests.flashing.helpers import backups, raw_bundle, sync_over

LOOP = b"from microbit import *\nprint('%s')\nwhile True:\n    sleep(50)\n"
OLD, NEW = LOOP % b"old", LOOP % b"new"


def noise(size, seed=0):
    return random.Random(seed).randbytes(size)


def runs(cable, word):
    cable.board.run(300)
    return cable.board.printed.endswith(f"{word}\n")


@pytest.mark.parametrize("model", ["v1", "v2"])
def test_only_changed_files_are_sent_and_the_game_restarts(wire, model):
    others = {"same.py": b"SAME = 'never sent'\n", "diary.txt": b"mine"}
    cable = wire(model, {"main.py": OLD, **others})
    assert sync_over(cable, {"main.py": NEW, "same.py": others["same.py"]}) == ["main.py"]
    assert cable.board.files() == {"main.py": NEW, **others}
    assert b"never sent" not in cable.sent
    assert runs(cable, "new")
    assert backups() == [{"main.py": OLD, **others}]


def test_with_nothing_changed_the_game_still_restarts(wire, model):
    cable = wire(model, {"main.py": OLD})
    cable.board.drain()
    assert sync_over(cable, {"main.py": OLD}) == []
    assert runs(cable, "old")
    assert backups() == []


def test_the_slightest_difference_is_seen_and_a_match_is_not_read(wire, model):
    text = noise(192)
    changes = [
        text + b"\0",
        text[:-1],
        text[96:] + text[:96],
        text[:95] + bytes([text[95] ^ 128]) + text[96:],
    ]
    cable = wire(model, {str(n): text for n in range(len(changes))} | {"same": b"secret" * 40})
    files = {str(n): change for n, change in enumerate(changes)}
    assert sorted(sync_over(cable, files | {"same": b"secret" * 40})) == sorted(files)
    assert "secret" not in cable.board.printed


def test_every_byte_value_quotes_and_empty_files_arrive(wire, model):
    files = {
        "main.py": NEW,
        "bytes.bin": bytes(range(256)),
        "empty.txt": b"",
        "quotes.py": b"if key == 'b': go()\n'b' \"'\" \\' \\\\x04\x04>",
        "it's \"x\" é');import os#": b"'",
    }
    cable = wire(model, {"main.py": OLD})
    assert sorted(sync_over(cable, files)) == sorted(files)
    assert cable.board.files() == files
    assert sync_over(cable, files) == []


@pytest.mark.slow
def test_a_15_kb_file_arrives_in_the_room_that_its_old_version_gives_up(wire, model):
    old = b"x" * 15 * 1024
    cable = wire(model, {"main.py": OLD, "big.bin": old})
    files = {"main.py": OLD, "big.bin": noise(15 * 1024)}
    assert sync_over(cable, files) == ["big.bin"]
    assert cable.board.files() == files
    assert backups() == [{"main.py": OLD, "big.bin": old}]


@pytest.mark.slow
@pytest.mark.parametrize(("model", "size"), [("v1", 3072), ("v2", 300)])
def test_edits_of_every_shape_give_the_right_file(wire, model, size):
    text = noise(size)
    versions = [noise(size, 1), text, text[:150] + b"x" + text[151:], text[:-1], text[1:]]
    versions += [text + b"x", text[:99], b"", b"aaaa", b"aaaaaa", b"aa"]
    cable = wire(model, {"main.py": OLD})
    for version in versions:
        before = cable.sent.count(b"'wb'")
        sync_over(cable, {"data": version}, backups=None)
        assert cable.board.files()["data"] == version
        assert cable.sent.count(b"'wb'") == before + 1


@pytest.mark.slow
def test_a_file_that_the_heap_cannot_hold_is_streamed_instead(wire, monkeypatch):
    monkeypatch.setitem(remote.STAGED_BYTES, "v1", 20_000)
    cable = wire("v1", {"main.py": OLD})
    sync_over(cable, {"big": b"x" * 11_000})
    assert cable.board.files()["big"] == b"x" * 11_000


def test_too_little_room_is_found_before_anything_is_written(wire, model):
    before = {"main.py": OLD, "photo.bin": noise(19_000)}
    cable = wire(model, before)
    room = FACTS[model].storage_chunks - 151
    with pytest.raises(BitarcadeError, match=f"room for {room}. Nothing was changed") as error:
        sync_over(cable, {"main.py": NEW, "level.bin": bytes(126 * (room - 1) - 11)})
    assert "photo.bin" in error.value.advice
    assert cable.board.files() == before
    assert runs(cable, "old")


@pytest.mark.slow
def test_a_board_can_be_filled_to_its_last_chunk_and_still_be_synced(wire, model):
    cable = wire(model, {"main.py": OLD, "photo.bin": noise(19_000)})
    size = 126 * (FACTS[model].storage_chunks - 151 - 2) - 4
    # One file grows by as much as the other shrinks, so their order matters.
    for a, b in ((b"", noise(size)), (noise(size, 1), b"")):
        sync_over(cable, {"main.py": NEW, "a": a, "b": b})
        assert cable.board.files() == {"main.py": NEW, "photo.bin": noise(19_000), "a": a, "b": b}
    assert runs(cable, "new")


@pytest.mark.slow
def test_storage_that_runs_out_unforeseen_leaves_the_old_file_in_the_backup(wire, monkeypatch):
    cable = wire("v2", {"main.py": OLD, "photo.bin": noise(19_700)})
    # As with a firmware that has less storage than ours.
    monkeypatch.setitem(FACTS, "v2", replace(FACTS["v2"], storage_chunks=200))
    with pytest.raises(BitarcadeError, match="ran out of storage"):
        sync_over(cable, {"main.py": NEW + b"#" * 400})
    assert backups() == [{"main.py": OLD, "photo.bin": noise(19_700)}]


def test_nothing_is_replaced_if_it_cannot_be_saved_first(wire):
    cable = wire("v1", {"main.py": OLD})
    Path("bitarcade-backups").touch()
    with pytest.raises(BitarcadeError, match="could not save"):
        sync_over(cable, {"main.py": NEW})
    assert cable.board.files() == {"main.py": OLD}


def cut_and_repair(wire, model, before, after, seeds):
    whole = wire(model, before)
    sync_over(whole, after, backups=None)
    for seed in seeds:
        chance = random.Random(seed)
        cable = wire(model, before)
        cable.cut_at, cable.silently = chance.randrange(whole.carried - 200), chance.random() < 0.5
        with pytest.raises((LineLost, NoAnswer)):
            sync_over(cable, after, backups=Path(f"cut{seed}"))
        if chance.random() < 0.5:  # It had no battery.
            cable.board.reset()
        cable.board.run(300)
        cable.cut_at = None
        sync_over(cable, after, backups=Path(f"cut{seed}"))
        assert cable.board.files() == {**before, **after}, seed
        assert runs(cable, "new"), seed
        assert any(saved.get("main.py") == OLD for saved in backups(f"cut{seed}")), seed
        cable.board.close()


@pytest.mark.slow
@pytest.mark.windows
def test_after_a_cut_line_a_second_sync_repairs_the_board(wire, model):
    before = {"main.py": OLD, "diary.txt": b"mine"}
    cut_and_repair(wire, model, before, {"main.py": NEW, "level": noise(300)}, [0])


@pytest.mark.slow
@pytest.mark.parametrize(("size", "seeds"), [(300, range(1, 13)), (3300, range(13, 15))])
def test_the_line_may_be_cut_anywhere(wire, model, size, seeds):
    before = {"main.py": OLD, "diary.txt": b"mine", "level": noise(200, 1)}
    cut_and_repair(wire, model, before, {"main.py": NEW, "level": noise(size)}, seeds)


def test_a_cut_while_a_small_file_is_on_its_way_leaves_the_old_one_whole(wire):
    cable = wire("v1", {"main.py": OLD})
    cable.cut_at = 2500
    with pytest.raises(LineLost, match="run this again"):
        sync_over(cable, {"main.py": NEW + b"#" * 3000})
    assert b"####" in cable.sent
    assert cable.board.files() == {"main.py": OLD}


@pytest.mark.parametrize("flags", [[], ["--watch"]])
def test_ctrl_c_while_sending_says_that_the_board_needs_another_sync(wire, monkeypatch, flags):
    cable = wire("v1", {"main.py": OLD})
    Path("game.py").write_bytes(NEW)
    write = cable.write

    def interrupted(data):
        if b"'wb'" in cable.sent:
            monkeypatch.setattr(cable, "write", write)
            raise KeyboardInterrupt
        write(data)

    monkeypatch.setattr(cable, "write", interrupted)
    result = bitarcade("sync", "game.py", "--port", cable.address, *flags)
    assert result.exit_code == 1
    assert "may be half written. Run this again" in result.stderr
    cable.board.run(300)
    assert bitarcade("sync", "game.py", "--port", cable.address).exit_code == 0
    assert runs(cable, "new")


def test_a_byte_lost_on_the_way_is_caught_by_reading_back(wire, monkeypatch):
    cable = wire("v1", {"main.py": OLD})
    write = cable.write
    monkeypatch.setattr(cable, "write", lambda data: write(data.replace(b"Z", b"")))
    with pytest.raises(BitarcadeError, match="differ from those sent"):
        sync_over(cable, {"main.py": NEW + b"#Z"})


@pytest.mark.slow
def test_a_lost_byte_is_mended_or_reported_and_never_passes(wire, model):
    after = {"main.py": NEW, "level": noise(300)}
    whole = wire(model, {"main.py": OLD})
    sync_over(whole, after)
    mended = 0
    for place in random.Random(0).sample(range(whole.carried), 8):
        cable = wire(model, {"main.py": OLD})
        cable.drop_at = {place}
        try:
            sync_over(cable, after)
            mended += 1
        except BitarcadeError:
            sync_over(cable, after)
        assert cable.board.files() == after, place
        cable.board.close()
    assert mended >= 6


STUBBORN = {
    "crashed": "1 / 0",
    "ended": "pass",
    "asks for input": "input()",
    "prints for ever": "while True:\n    print('>> x' * 9)",
    "swallows Ctrl-C": "from microbit import *\nwhile True:\n try:\n  sleep(99)\n except:\n  pass",
    "fills the heap": (
        "from microbit import *\nheld = None\ntry:\n while True:\n  held = (held, bytearray(99))\n"
        "except MemoryError:\n held = held[0][0][0][0]\nwhile True:\n sleep(50)"
    ),
}


@pytest.mark.parametrize("kind", STUBBORN)
def test_a_program_is_stopped_whatever_it_is_doing(wire, model, kind):
    cable = wire(model, raw_bundle({"main.py": STUBBORN[kind].encode()}))
    sync_over(cable, {"main.py": NEW})
    assert runs(cable, "new")


def test_a_v2_that_has_played_music_is_not_soft_reset(wire):
    """Its firmware would go on playing from heap that has been given to something else."""
    tune = "import music\nmusic.play(music.NYAN, wait=False, loop=True)"
    cable = wire("v2", {"main.py": tune + "\nopen = print = len = None"})
    sync_over(cable, {"main.py": NEW, "ones": b"\1" * 200})
    assert runs(cable, "new")
    assert "soft reboot" not in cable.board.printed


@pytest.mark.parametrize(
    ("on", "start", "item"),
    [
        ("v2", "display.show", "Image.YES"),
        pytest.param("v2", "audio.play", "silence", marks=pytest.mark.slow),
        pytest.param("v1", "audio.play", "silence", marks=pytest.mark.slow),
    ],
)
def test_a_generator_running_in_the_background_does_not_crash_the_board(wire, on, start, item):
    program = f"""\
from microbit import *
import audio
silence = audio.AudioFrame()
def items():
    while True:
        yield {item}
{start}(items(), wait=False)
while True:
    sleep(100)
"""
    cable = wire(on, {"main.py": program})
    assert cable.board.error is None
    sync_over(cable, {"main.py": NEW})
    assert runs(cable, "new")


@pytest.mark.slow
@pytest.mark.parametrize("boot_ms", [0, 3000])
def test_a_big_game_is_replaced_while_it_starts_or_runs(wire, model, boot_ms):
    cable = wire(model, bundle_targets(["pong_ai"]), boot_ms)
    apple = bundle_targets(["apple_ai"])
    sync_over(cable, apple)
    assert apple.stored().items() <= cable.board.files().items()
    cable.board.drain()
    cable.board.run(4000)
    assert len(cable.board.frames) > 3
    assert "Error" not in cable.board.printed


def test_the_command_says_what_it_did(wire, hub):
    cable = wire("v2", {"main.py": OLD})
    hub.plug(port=cable.address)
    Path("game.py").write_bytes(NEW)
    result = bitarcade("sync", "game.py")
    assert result.exit_code == 0
    assert "Backed up 1 file to bitarcade-backups" in result.stdout
    assert "Sent and checked main.py. Restarted game." in result.stdout
    assert "already has game" in bitarcade("sync", "game.py").stdout


@pytest.mark.parametrize(
    "reply",
    [
        b"__import__('os').remove('x')",
        b"F b'a'\r\nD 97 b'a'+b'b'\r\nE 1",
        b"F b'a'\r\nD 195 b'a'\r\nE 1",
        b"F b'a'\r\nD 97 b'a'\r\nE 2",
        b"F b'a'\r\nD 97 b'a'",
        b"C 2\r\nN 1 b'a'",
    ],
)
def test_a_reply_that_is_not_exactly_ours_is_refused(reply):
    with pytest.raises(remote.Garbled):
        remote.parse(reply)
