import json
import shlex
import zlib
from pathlib import Path

import pytest

from bitarcade import limits
from bitarcade.bundling import bundle_sources, bundle_targets
from bitarcade.errors import BitarcadeError
from bitarcade.flashing.payload import Payload
from bitarcade.hexes import hexfile, hexwriter
from bitarcade.hexes.extract import extract
from bitarcade.hexes.hexwriter import universal_hex
from bitarcade.hexes.manifest import EXTRACTED
from bitarcade.hexes.originals import Original, Originals, decode
from bitarcade.paths import GAMES
from tests.commands import bitarcade, save

pytestmark = pytest.mark.usefixtures("folder")

GAME = {
    "main.py": "# Zoë's\r\nimport helper\r\nfrom wrap import wrap\r\nprint(wrap(6))".encode(
        "utf-16"
    ),
    "helper.py": "LEVEL = 'level.txt'  # café\r".encode("cp1252"),
    "level.txt": b"1\r\n",
}
MAKECODE = b"def on_forever():\n    basic.show_number(1)  # Mine.\nbasic.forever(on_forever)"
BIG = (GAMES / "pong.py").read_bytes() + b"# Mine.\n"


def extracted(data, *options):
    Path("a.hex").write_bytes(data)
    result = bitarcade("extract", "a.hex", "-o", "out", *options)
    assert result.exit_code == 0, result.output
    files = (file for file in Path("out").rglob("[!.]*") if file.is_file())
    return {file.relative_to("out").as_posix(): file.read_bytes() for file in files}, result.output


def hex_of(bundle):
    return universal_hex(bundle.stored(), bundle.originals)


@pytest.mark.parametrize("files", [GAME, {"main.py": MAKECODE}, {"main.py": BIG}])
@pytest.mark.slow
def test_files_come_back_byte_for_byte_and_build_the_same_again(files):
    save(Path("first", "out"), files)
    assert bitarcade("build", "first/out", "-o", "game.hex").exit_code == 0
    assert extracted(Path("game.hex").read_bytes())[0] == files
    assert bundle_targets(["out"]).stored() == bundle_targets(["first/out"]).stored()


def test_a_file_that_the_program_does_not_use_is_not_handed_in_with_it():
    save(Path(), {"amy.py": "print(1)", "ben.py": "print(2)", "main.py": "3", "marks.txt": "A"})
    assert extracted(hex_of(bundle_targets(["amy.py"])))[0] == {"main.py": b"print(1)"}


def test_a_folders_marks_are_not_in_its_hex_and_its_data_is_listed():
    save(Path("game"), {"main.py": "open('level.txt')", "level.txt": "1", "marks.csv": "Ada,6"})
    assert "Data files included: level.txt.\n" in bitarcade("build", "game").stdout
    assert set(extracted(Path("build/game.hex").read_bytes())[0]) == {"main.py", "level.txt"}


def test_a_file_is_not_carried_because_another_program_uses_one_of_its_name():
    save(Path("amy"), {"main.py": "import h\nopen('a.csv')", "h.py": "x = 1", "a.csv": "1"})
    save(Path("ben"), {"main.py": "x = 2", "h.py": "ANSWER = 42", "a.csv": "Ada,6"})
    carried = bundle_targets(["amy", "ben"]).originals.files
    assert [file.name for file in carried if file.folder == "ben"] == ["main.py"]


def test_an_extracted_folder_builds_with_all_of_its_files_and_no_others():
    long = "n" * 116 + ".txt"
    files = {"main.py": b"x = 1\n", long: b"1", "?" * 120: b"2", "half.py": b"def (", "a.png": b""}
    assert extracted(universal_hex(files))[0][long] == b"1"
    save(Path("out"), {"marks.csv": "Ada,6"})
    assert bundle_targets(["out"]).stored() == files


@pytest.mark.parametrize("main", [b"import h", b"x = 1", b"def ("])
def test_a_list_is_left_only_if_a_build_would_miss_a_file(main):
    extracted(universal_hex({"main.py": main, "h.py": b"open('a.txt')", "a.txt": b"1"}))
    assert Path("out", EXTRACTED).exists() == (main != b"import h")


def test_a_menu_of_ours_builds_again_from_the_boards_files():
    stored = bundle_targets(["apple", "ghost"]).stored()
    extracted(universal_hex(stored))
    assert bundle_targets(["out"]).stored().keys() == stored.keys()


@pytest.mark.slow
def test_a_menu_comes_back_as_its_programs_with_the_command_that_makes_it():
    save(Path("amy"), GAME)
    save(Path("ben"), {**GAME, "main.py": b"import helper\n"})
    save(Path(), {"my snap.py": b"print(1)", "old/my snap.py": b"print(2)"})
    bundle = bundle_targets(["amy", "apple", "my snap.py", "ben", "old/my snap.py"])
    files, said = extracted(hex_of(bundle))
    assert files == {
        **{f"amy/{name}": data for name, data in GAME.items()},
        **{f"ben/{name}": data for name, data in GAME.items()},
        "ben/main.py": b"import helper\n",
        "my snap.py": b"print(1)",
        "old/my snap.py": b"print(2)",
    }
    targets = shlex.split(said.partition("bitarcade build")[2].replace("\\", "/"))
    assert bundle_targets(targets).stored() == bundle.stored()


def test_what_the_board_gets_is_the_same_and_can_be_asked_for():
    bundle = bundle_targets([save(Path("game"), GAME)])
    plain = universal_hex(bundle.stored())
    assert hex_of(bundle).startswith(plain.removesuffix(b":00000001FF\n"))
    assert len(hex_of(bundle)) % 512 == len(plain) % 512
    assert extracted(hex_of(bundle), "--stored")[0] == bundle.stored()


@pytest.mark.parametrize("handed", [False, True])
def test_they_are_still_there_when_a_boards_scores_are_added(handed):
    files = {**GAME, "helper.py": b"open('level.txt'), open('scores.txt')"}
    bundle = bundle_targets([save(Path("game"), {**files, "scores.txt": b"scores 1\npong 1\n"})])
    Path("handed.hex").write_bytes(Payload(bundle).data)
    payload = Payload(Path("handed.hex") if handed else bundle)
    best = b"scores 1\npong 2\n"
    assert extracted(payload.with_scores(best, "v1"))[0] == {**files, "scores.txt": best}


@pytest.mark.parametrize("changed", ["main.py", "wrap.py"])
def test_the_boards_files_win_if_another_tool_has_changed_the_program(changed):
    bundle = bundle_targets([save(Path("game"), GAME)])
    stored = {**bundle.stored(), changed: b"print('newer')"}
    files, said = extracted(universal_hex(stored, bundle.originals))
    assert files == stored and "another tool has changed" in said


def test_no_name_leads_outside_the_folder_or_onto_another_file():
    names = ["", "..", "../x", "/x", "C:\\x", "x", "X", "con", "\0"]
    files = tuple(Original(folder, name, b"1") for folder in names for name in names)
    Path("a.hex").write_bytes(universal_hex({"main.py": b"1"}, Originals(files, ())))
    paths = [path for path in extract(Path("a.hex")).files if path.name != EXTRACTED]
    assert len({str(path).lower() for path in paths}) == len(files) + 1
    assert all(not path.anchor and ".." not in path.parts for path in paths)
    assert len(extracted(Path("a.hex").read_bytes())[0]) == len(paths)


def packed(content):
    return b"\x01" + zlib.compress(json.dumps(content).encode())


@pytest.mark.parametrize(
    ("rest", "why"),
    [
        (b"\x02...", "later bitarcade"),
        (b"", "damaged"),
        (packed({"files": [["", "a", ""]], "made": [], "menu": []})[:-2], "damaged"),
        (packed({"files": [["", 1, ""]], "made": [], "menu": []}), "damaged"),
        (packed({"files": [["", "\ud800", ""]], "made": [], "menu": []}), "damaged"),
        (packed([]), "damaged"),
        (packed({"files": [["", "a", "A" * 3_000_000]], "made": [], "menu": []}), "too large"),
    ],
    ids=range(7),
)
@pytest.mark.slow
def test_originals_that_cannot_be_read_are_named_and_the_boards_files_given(rest, why, monkeypatch):
    monkeypatch.setattr(hexwriter, "encode", lambda _: b"bitarcade originals" + rest)
    files, said = extracted(hex_of(bundle_sources({"main.py": "x = 1"}, shrink=False)))
    assert files == {"main.py": b"x = 1\n"} and why in said


def test_the_first_version_is_still_read():
    content = {"files": [["", "main.py", "aGk="]], "made": [["main.py", "00"]], "menu": []}
    found = decode(b"bitarcade originals" + packed(content))
    assert found == Originals((Original("", "main.py", b"hi"),), (("main.py", "00"),))


def test_files_past_the_limit_are_refused():
    originals = Originals((Original("", "main.py", bytes(limits.ORIGINALS_BYTES)),), ())
    with pytest.raises(BitarcadeError, match="too large for a hex to keep"):
        universal_hex({"main.py": b"1"}, originals)


def test_a_hex_of_our_games_alone_carries_nothing():
    assert hexfile.other_data(hex_of(bundle_targets(["apple"]))) == b""
