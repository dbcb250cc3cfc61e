from pathlib import Path

import pytest

from bitarcade import limits
from bitarcade.bundling import bundle_targets
from bitarcade.errors import BitarcadeError
from bitarcade.flashing import backup
from bitarcade.flashing.discovery import Attached, Port
from bitarcade.flashing.remote import Inventory
from bitarcade.hexes import storage
from bitarcade.program import catalog
from bitarcade.program.targets import Target
from tests.commands import save


def refusal(*targets):
    with pytest.raises(BitarcadeError) as caught:
        bundle_targets(targets)
    return caught.value.code, Path(caught.value.file).name


def names(*targets):
    return set(bundle_targets(targets).stored())


@pytest.mark.parametrize("bundle", catalog.bundles())
def test_each_bundle_leaves_room_for_scores_on_both_boards(bundle):
    used = storage.chunks_used(bundle_targets([bundle]).stored())
    assert storage.ROOM - used >= 6


def test_a_plain_program_gets_nothing_added(tmp_path):
    save(tmp_path, {"a.py": "from microbit import *\nimport music", "other.py": "", "b.txt": "x"})
    assert names(tmp_path / "a.py") == {"main.py"}


def test_a_file_brings_the_modules_that_it_imports_and_the_data_that_it_names(tmp_path):
    files = {
        "a.py": "def f():\n    import helper\nopen('level.txt')",
        "helper.py": "from wrap import wrap\nprint(wrap(1))",
        "level.txt": "1",
        "other.txt": "2",
    }
    assert names(save(tmp_path, files) / "a.py") == {"main.py", "helper.py", "wrap.py", "level.txt"}


def test_a_folder_brings_its_data_as_it_is_but_only_what_it_names(tmp_path):
    others = dict.fromkeys(["marks.csv", "scores.txt", "notes", "test_a.py", "d/x"], "Ada 6")
    main = b"open('l1.txt')\n"
    bundle = bundle_targets([save(tmp_path, {"main.py": main, "l1.txt": b"a\r\n", **others})])
    assert (bundle.stored(), bundle.warnings) == ({"main.py": main, "l1.txt": b"a\r\n"}, ())


def test_a_folder_brings_the_scores_that_the_library_opens_for_it(tmp_path):
    save(tmp_path, {"main.py": "from scores import record", "scores.txt": "scores 1\na 3\n"})
    assert "scores.txt" in names(tmp_path)


@pytest.mark.parametrize(
    ("code", "file"),
    [("open(open('list.txt').read())", "cave.txt"), ("__import__(input())", "answers.py")],
)
def test_a_folder_names_what_it_leaves_out_when_any_file_may_be_meant(tmp_path, code, file):
    bundle = bundle_targets([save(tmp_path, {"main.py": code, file: "x = 1"})])
    assert set(bundle.stored()) == {"main.py"}
    assert f"left out of the hex: {file}.\n" in str(bundle.warnings[0])


def test_an_edited_backup_keeps_the_files_that_it_lists_and_takes_added_scores(tmp_path):
    files = {"main.py": b"x = 1\n", "diary": b"1", "CON": b"2", "Main.py": b"def (", "gone": b""}
    folder = backup.save(tmp_path, Attached(None, Port("loop://")), Inventory(files=files))
    (folder / "gone").unlink()
    save(folder, {"main.py": "x = 2\n", "marks.csv": "Ada,6", "scores.txt": "scores 1\n"})
    assert names(folder) == {"main.py", "diary", "CON", "Main.py", "scores.txt"}


def test_two_copies_of_a_module_each_bring_the_files_beside_them(tmp_path):
    game = {"main.py": "import h", "h.py": "open('level.txt')"}
    save(tmp_path / "a", game)
    save(tmp_path / "b", {**game, "level.txt": "1"})
    assert "level.txt" in names(tmp_path / "a", tmp_path / "b")


def draft(main, **modules):
    files = {Path(f"{name}.py"): text.encode() for name, text in modules.items()}
    entry = Path("game.py")
    return Target("game", entry, neighbours=tuple(files), unsaved={entry: main.encode(), **files})


@pytest.mark.boards("stubs", "v1", "v2")
@pytest.mark.parametrize("first", ["print('first')", "print('second')"])
def test_two_unsaved_programs_of_one_name_are_both_in_the_menu(board, first):
    bundle = bundle_targets([draft(first), draft("print('second')")])
    assert len(bundle.program.menu) == len(set(bundle.originals.menu)) == 2
    board.start(bundle)
    board.press("A")
    board.expect("99000:00000:00000:00000:00000", within_ms=2000)
    board.press("B")
    board.run_until(lambda: board.printed == "second\n")


def test_two_unsaved_programs_never_get_each_others_module():
    both = draft("import h", h="x = 1"), draft("import h", h="x = 2")
    assert refusal(*both) == ("name-clash", "h.py")


@pytest.mark.boards("stubs", "v1")
def test_the_pupils_module_wins_and_ours_still_work(board, tmp_path):
    main = "import controls\nfrom loop import tick\ntick([], 10)\nprint(controls.MINE)"
    board.start(save(tmp_path, {"main.py": main, "controls.py": "MINE = 'mine'"}))
    assert board.printed == "mine\n"


def test_a_pupils_changed_copy_of_our_module_is_used_by_ours_too(board, tmp_path):
    files = {
        "main.py": "from loop import tick\nprint(tick([], 10))",
        "controls.py": "def wait(ms): return 42",
    }
    board.start(save(tmp_path, files))
    assert board.printed == "42\n"


def test_a_program_may_share_its_name_with_a_module_that_it_imports(board, tmp_path):
    board.start(save(tmp_path, {"wrap.py": "from wrap import wrap\nprint(wrap(6))"}) / "wrap.py")
    assert board.printed == "1\n"


@pytest.mark.parametrize("name", ["random", "microbit"])
def test_a_file_named_like_a_firmware_module_is_explained(tmp_path, name):
    save(tmp_path, {"main.py": f"import {name}", f"{name}.py": "x = 1"})
    with pytest.raises(BitarcadeError, match=f"its own module called {name}"):
        bundle_targets([tmp_path])
    for file in ("main.py", f"{name}.py"):  # Beside a lone file, it may be somebody else's.
        [warning] = bundle_targets([tmp_path / file]).warnings
        assert (warning.code, Path(warning.file).stem) == ("built-in-name", name)


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"main.py": repr("n" * 121), "n" * 121: "x"}, "cannot store"),
        ({"main.py": "1", ".backup.json": "{"}, "list of a board's files is damaged"),
        ({"main.py": "import a", "a.py": "", "a.py.txt": ""}, "would call both a.py"),
        ({"game.py": "1"}, "no main.py"),
        ({"main.py": "open('big.bin')", "big.bin": bytes(30_000)}, "too large for the board"),
        ({"main.py": "1", **{f"{n}.txt": "" for n in range(limits.FILES)}}, "too many files"),
    ],
)
def test_a_folder_that_cannot_go_on_a_board_says_why(tmp_path, files, words):
    with pytest.raises(BitarcadeError, match=words):
        bundle_targets([save(tmp_path, files)])


def test_two_programs_cannot_bring_different_files_of_one_name(tmp_path):
    files = {"a/main.py": "import h", "a/h.py": "x = 1", "b/main.py": "import h", "b/h.py": "x = 2"}
    save(tmp_path, files)
    with pytest.raises(BitarcadeError, match=r"would both be h\.py"):
        bundle_targets([tmp_path / "a", tmp_path / "b"])


@pytest.mark.boards("stubs", "v1")
def test_pupils_programs_join_the_menu_beside_ours(board, tmp_path):
    script = "def main():\n    print('ran')\nif __name__ == '__main__':\n    main()"
    board.start("apple", save(tmp_path, {"Zoë 2.py": script}) / "Zoë 2.py")
    board.press("A")
    board.expect("99000:00000:00000:00000:00000", within_ms=2000)
    board.press("B")
    board.run_until(lambda: board.printed == "ran\n")


def test_building_never_runs_the_program(tmp_path):
    witness = tmp_path / "ran"
    save(
        tmp_path, {"main.py": f"import h\nopen({str(witness)!r}, 'w')", "h.py": "raise SystemExit"}
    )
    assert names(tmp_path) == {"main.py", "h.py"}
    assert not witness.exists()


def test_importing_another_file_called_main_is_explained(tmp_path):
    save(tmp_path, {"game.py": "from main import x", "main.py": "x = 1"})
    assert refusal(tmp_path / "game.py") == ("imports-main", "game.py")


@pytest.mark.parametrize(
    "name", ['"level" + str(n) + ".txt"', '"level%d.txt" % n', '"level{}.txt".format(n)']
)
def test_a_data_file_whose_name_is_worked_out_is_taken(tmp_path, name):
    code = f"n = 1\nname = {name}\nprint(open(name).read())"
    save(tmp_path, {"game.py": code, "level1.txt": "1", "level2.txt": "2", "diary.txt": "x"})
    bundle = bundle_targets([tmp_path / "game.py"])
    assert (set(bundle.stored()), bundle.warnings) == ({"main.py", "level1.txt", "level2.txt"}, ())


@pytest.mark.parametrize("name", ['"y8-%02d.csv" % 1', '"y8-{:02d}.csv".format(1)'])
def test_a_name_with_a_number_in_it_takes_no_file_that_has_a_word_there(tmp_path, name):
    others = dict.fromkeys(["y8-01.csv", "y8-marks.csv", "y8-1 marks 2.csv", "y9-01.csv"], "1")
    save(tmp_path, {"game.py": f"open({name})", **others})
    assert names(tmp_path / "game.py") == {"main.py", "y8-01.csv"}


@pytest.mark.parametrize("code", ["open(input() + '.txt')", "import os\nopen(os.listdir()[0])"])
def test_a_file_that_a_worked_out_name_may_mean_is_said_to_be_left_out(tmp_path, code):
    save(tmp_path, {"game.py": code, "cave.txt": "1", "photo.png": "2"})
    bundle = bundle_targets([tmp_path / "game.py"])
    assert set(bundle.stored()) == {"main.py"}
    [warning] = bundle.warnings
    assert warning.code == "left-out" and "cave.txt" in warning.what and "photo" not in warning.what


@pytest.mark.parametrize("size", [20_000, 2_000_000])
def test_guessed_files_that_do_not_fit_are_left_out_and_do_not_stop_the_build(tmp_path, size):
    code = f"open('level%d.txt' % 1)\nprint({'x' * 400!r})"
    save(tmp_path, {"game.py": code, "level1.txt": "1" * size})
    bundle = bundle_targets([tmp_path / "game.py"])
    assert set(bundle.stored()) == {"main.py"}
    assert "level1.txt.\nThere is no room" in str(bundle.warnings[0])


def test_a_module_whose_name_is_worked_out_is_taken(tmp_path):
    save(tmp_path, {"game.py": "__import__('level' + str(1))", "level1.py": "x=1", "b.py": "x=1"})
    assert names(tmp_path / "game.py") == {"main.py", "level1.py"}


def test_data_that_a_backup_spelt_another_way_gets_its_own_name_back(tmp_path):
    main = "open('level:1.txt'), open('as%3Ais.txt'), open('CON'), open('a%20b.txt')"
    others = {"level%3A1.txt": "1", "%43ON": "2", "as%3Ais.txt": "3", "a%20b.txt": "4"}
    save(tmp_path, {"main.py": main, **others})
    expected = {"main.py", "level:1.txt", "CON", "as%3Ais.txt", "a%20b.txt"}
    bundle = bundle_targets([tmp_path])
    assert set(bundle.stored()) == {file.name for file in bundle.originals.files} == expected
    assert names(tmp_path / "main.py") == expected


@pytest.mark.parametrize("own_module", [False, True])
def test_a_scores_txt_stays_behind_unless_this_program_keeps_scores(tmp_path, own_module):
    code = {"main.py": "import scores", "scores.py": "x = 1"} if own_module else {"main.py": "1"}
    save(tmp_path, {**code, "scores.txt": "Ada 6\n"})
    assert "scores.txt" not in names(*([] if own_module else ["apple"]), tmp_path)
