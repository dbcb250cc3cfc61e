from pathlib import Path

import micropython_microbit_fs as microbit_fs
import pytest
import uflash

from bitarcade.errors import BitarcadeError
from bitarcade.flashing.payload import SCORES, Payload
from bitarcade.hexes.hexwriter import universal_hex
from bitarcade.hexes.runtimes import runtime_hex
from bitarcade.paths import LIB
from tests.flashing.helpers import boot, flash_all

MAIN = b"print(open('scores.txt').read())"
TINY_PROGRAM = b":04000000004000209C\n:00000001FF\n"


def handed(data):
    Path("given.hex").write_bytes(data)
    return Payload(Path("given.hex"))


def test_the_scores_file_is_the_one_that_games_write():
    assert f'SCORE_FILE = "{SCORES}"' in (LIB / "scores.py").read_text(encoding="utf-8")


def test_scores_are_merged_with_those_in_a_handed_hex(model):
    payload = handed(universal_hex({"main.py": MAIN, SCORES: b"scores 1\npong 2\n"}))
    printed, files = boot(payload.with_scores(b"scores 1\napple 9\n", model), model)
    assert (printed, files["main.py"]) == ("scores 1\napple 9\npong 2\n\n", MAIN)


@pytest.mark.slow
def test_scores_go_into_a_hex_of_another_micropython_which_is_kept():
    main = MAIN + b"\nimport os\nprint(os.uname()[2])"
    payload = handed(uflash.embed_fs_uhex(uflash._RUNTIME, main).encode())
    data = payload.with_scores(b"best", "v1")
    assert boot(data, "v1")[0] == "best\n1.0.1\n"
    settings, end = data.partition(b":020000041000EA\n")[2].split()
    assert (settings[:9], end) == (b":1C10C000", b":00000001FF")


def test_a_hex_that_is_not_micropython_takes_no_scores():
    with pytest.raises(BitarcadeError, match="does not hold MicroPython"):
        handed(TINY_PROGRAM).with_scores(b"best", "v1")


def test_a_hex_for_some_other_chip_is_refused():
    with pytest.raises(BitarcadeError, match="no micro:bit program"):
        handed(b":04800000004000201C\n:00000001FF\n")


def test_a_v1_hex_never_erases_a_v2(hub):
    v1, v2 = hub.plug("9901"), hub.plug("9904")
    results = flash_all(handed(TINY_PROGRAM))
    assert [r.summary for r in results] == [
        "flashed",
        "failed: the hex is only for a micro:bit V1.",
    ]
    assert (v1.copies, v2.copies) == ([TINY_PROGRAM], [])


@pytest.mark.slow
def test_scores_go_into_a_v1_hex_too_full_for_a_v2():
    files = [microbit_fs.File("main.py", MAIN), microbit_fs.File("big", bytes(24_000))]
    payload = handed(microbit_fs.add_files(runtime_hex("v1"), files).encode())
    printed, stored = boot(payload.with_scores(b"best", "v1"), "v1")
    assert (printed, stored["big"]) == ("best\n", bytes(24_000))
