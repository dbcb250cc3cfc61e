import os
import signal
import sys

import pytest

from bitarcade.board import Room
from bitarcade.board.emulator import EmulatedBoard
from bitarcade.errors import BitarcadeError
from bitarcade.hexes.hexfile import parse_image
from bitarcade.hexes.hexwriter import universal_hex
from tests.board.emulator.programs import BOOT_MS, bundle, finish, on_both, start

BUSY_AND_IDLE = """
import music, random, utime
music.play(music.POWER_UP, wait=False)
while True:
    display.set_pixel(random.randrange(5), 2, random.randrange(10))
    print(sum(range(200)), utime.ticks_us(), button_a.get_presses())
    sleep(45)
"""


@on_both
def test_a_run_is_the_same_however_it_is_sliced_or_watched(model):
    runs = []
    for step_ms in (600, 4, 0.75):
        board = start(model, BUSY_AND_IDLE)
        board.at(300.3, lambda board=board: board.press("A"))
        for _ in range(round(600 / step_ms)):
            board.run(step_ms)
            if step_ms == 4:
                board.free_heap()
        runs.append((board.frames, board.tones, board.printed, board.instructions))
    assert all(runs[0])
    assert runs[0] == runs[1] == runs[2]


@on_both
def test_the_seed_fixes_the_random_numbers_and_the_boards_identity(model):
    code = "import machine, random\nprint(random.getrandbits(30))\nprint(machine.unique_id())"
    first, again, other = (finish(start(model, code, seed)).splitlines() for seed in (1, 1, 2))
    assert first == again
    assert first[0] != other[0]
    assert first[1] != other[1]


@on_both
def test_the_firmwares_clock_keeps_virtual_time(model):
    board = start(model, "while True:\n    input()\n    print(running_time())")
    board.run(BOOT_MS)
    for _ in range(2):
        board.write_serial(b"\r")
        board.run(500)
    first, second = map(int, board.printed.split())
    assert second - first == pytest.approx(500, abs=3)


@on_both
def test_files_survive_both_kinds_of_reset(model):
    board = start(
        model,
        """
        import os
        starts = open("starts").read() if "starts" in os.listdir() else ""
        with open("starts", "w") as file:
            file.write(starts + "x")
        if not starts:
            reset()
        """,
    )
    finish(board)
    board.reset()
    assert not board.finished
    finish(board)
    assert board.files()["starts"] == b"xxx"


@on_both
def test_storage_is_swept_when_rewriting_a_file_has_used_it_all(model):
    code = """
        for letter in "ABCDE":
            with open("big", "w") as file:
                for _ in range(60):
                    file.write(letter * 100)
        """
    board = start(model, code)
    finish(board)
    assert board.files() == {**bundle(code).stored(), "big": b"E" * 6000}


@on_both
def test_a_file_that_was_never_closed_reads_as_the_firmware_reads_it(model):
    board = start(model, "open('f', 'w').write('x' * 200)\nprint(open('f').read())")
    assert finish(board).strip() == board.files()["f"].decode() == "x" * 123


@pytest.mark.parametrize(
    ("model", "code", "kind", "line"),
    [
        ("v1", "def f(n):\n    return n and f(n - 1)\nf(7)", "RuntimeError", 3),
        ("v1", "x = 1\nx = bytearray(12000)", "MemoryError", 3),
        ("v2", "x = bytearray(12000)\n1 / 0", "ZeroDivisionError", 3),
    ],
)
def test_a_crash_names_its_line(model, code, kind, line):
    board = start(model, code)
    board.run(BOOT_MS + 100)
    assert (board.error.type, board.error.file, board.error.line) == (kind, "main.py", line)


@on_both
def test_music_is_reported_as_notes(model):
    board = start(
        model,
        "import music\nmusic.play(['a4:1', 'a', 'r', 'c5:2'])\nmusic.pitch(1000, 50)\nsleep(50)",
    )
    finish(board)
    hz, lengths = zip(*((note.hz, note.duration_ms) for note in board.notes), strict=True)
    assert hz == pytest.approx([440, 440, 523, 1000], rel=0.01)
    assert lengths == pytest.approx([115, 115, 240, 50], abs=20)
    assert board.notes[2].ms - board.notes[0].ms == pytest.approx(375, abs=30)


@pytest.mark.parametrize(("model", "heard"), [("v1", []), ("v2", [440])])
def test_with_no_pin_only_a_speaker_sounds(model, heard):
    board = start(model, "import music\nmusic.pitch(440, 80, pin=None)\nsleep(50)")
    finish(board)
    assert [note.hz for note in board.notes] == heard


def test_both_firmwares_and_the_stubs_hear_their_own_group():
    code = """
        import radio
        radio.config(group={group}, queue=8)
        radio.on()
        sleep(300 - running_time())
        radio.send("{name}")
        radio.send("{name}!")
        sleep(60)
        print(*sorted(filter(None, [radio.receive() for _ in range(8)])))
        """
    members = [("v1", "a", 1), ("v2", "b", 1), ("stubs", "c", 1), ("v1", "d", 2)]
    boards = [start(on, code.format(name=name, group=group)) for on, name, group in members]
    Room(boards).run(600)
    assert [board.printed for board in boards] == [
        "b b! c c!\n",
        "a a! c c!\n",
        "a a! b b!\n",
        "\n",
    ]


@pytest.mark.parametrize("image", [{}, {0: bytes(64)}, {0x6000_0000: b"far away"}])
@on_both
def test_an_image_that_cannot_start_is_refused(model, image):
    with pytest.raises(BitarcadeError, match="no program"):
        EmulatedBoard(model, image, None)


def test_a_v2_image_is_refused_by_a_v1():
    image = parse_image(universal_hex({"main.py": b"pass"}), "v2", "game.hex")
    with pytest.raises(BitarcadeError, match="V1"):
        EmulatedBoard("v1", image, None)


def test_a_listener_may_reset_or_close_the_board():
    board = start("v1", "print('#')")
    actions = [board.close, board.reset]
    board.on_serial = lambda data: data == b"#" and actions.pop()()
    with pytest.raises(BitarcadeError, match="closed"):
        board.run(1000)
    assert board.printed == "##"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals to send")
def test_ctrl_c_on_the_laptop_gets_out_and_leaves_the_board_sound():
    board = start("v1", "print('#')\nsleep(400)\nprint('done')")
    board.on_serial = lambda data: data == b"#" and os.kill(os.getpid(), signal.SIGINT)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            board.run(60_000)
    finally:
        signal.signal(signal.SIGINT, usual)
    assert finish(board) == "#\ndone\n"


def test_an_input_still_comes_after_a_listener_has_raised():
    given = []
    with start("v1", "print(1)") as board:
        board.at(BOOT_MS, lambda: given.append(board.now_ms))
        board.on_serial = lambda data: 1 / 0
        with pytest.raises(ZeroDivisionError):
            board.run(BOOT_MS)
        board.on_serial = None
        board.run(BOOT_MS)
    assert given == [BOOT_MS]
