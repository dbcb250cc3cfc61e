"""The Program record: what it knows, from each place that a program can come from."""

from pathlib import Path

import pytest

from bitarcade.bundling import bundle_sources, bundle_targets
from bitarcade.hexes.extract import extract
from bitarcade.hexes.hexwriter import universal_hex
from bitarcade.paths import LIB
from bitarcade.program import catalog
from bitarcade.program.from_hex import program_in_hex, stored_program
from bitarcade.program.from_target import program_of
from bitarcade.program.targets import Target, resolve, targets_in

GAME = "from microbit import *\nimport helper\nopen('level.txt')\nbutton_b.was_pressed()\n"
FILES = {"main.py": GAME, "helper.py": "import radio\nradio.receive()\n", "level.txt": "1"}


@pytest.fixture
def folder(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_bytes(text.encode())
    return tmp_path


def unsaved(code):
    return program_of(Target("game", Path("game.py"), unsaved={Path("game.py"): code.encode()}))


def stored(files):
    return stored_program({name: text.encode() for name, text in files.items()})


def test_a_file_a_folder_and_a_hex_give_the_same_facts_and_boot_nothing(folder, monkeypatch):
    (folder / "a.hex").write_bytes(universal_hex({n: t.encode() for n, t in FILES.items()}))
    monkeypatch.setattr("bitarcade.board.base.Board.__init__", None)
    programs = [program_of(resolve([target])[0]) for target in (folder, folder / "main.py")]
    for program in (*programs, program_in_hex(folder / "a.hex", "v1")):
        assert {file.name for file in program.files if file.own} == set(FILES)
        assert program.get("main.py").source == GAME
        assert len(program.trees[program.get("helper.py").path].body) == 2
        assert (program.uses.buttons, program.uses.radio_receive, program.menu) == ({"B"}, True, ())


def test_a_bundle_leads_back_to_the_program_that_it_was_built_from(folder):
    programs = bundle_targets([folder]).program, program_of(resolve([folder])[0])
    built, read = ({f.name: (f.path, f.source or f.stored) for f in one.files} for one in programs)
    assert built == read


def test_a_comment_or_a_string_uses_nothing():
    uses = unsaved("# button_a\nprint('accelerometer', 'import radio')\n").uses
    assert (uses.buttons, uses.motion, uses.radio) == (set(), False, False)


def test_a_pin_is_touched_only_if_something_reads_it():
    assert unsaved("pin0.write_digital(1)").uses.touch == set()
    assert unsaved("pin_logo.is_touched()").uses.touch == {"logo"}


def test_only_the_parts_of_the_library_that_it_calls_count():
    assert not unsaved("import tilt\n").uses.sensors
    ghost = program_of(resolve(["ghost"])[0])
    assert (ghost.uses.sensors, ghost.direct_uses.sensors) == ({"roll", "pitch"}, set())


def test_a_menu_is_known_in_a_bundle_and_in_its_stored_files():
    bundle = bundle_targets(["lessons"])
    wanted = [(g.name, g.icon.rstrip(":")) for g in catalog.games() if g.bundle == "lessons"]
    for program in (bundle.program, stored_program(bundle.stored())):
        assert [(entry.name, entry.icon) for entry in program.menu] == wanted
        assert not program.own_code


def test_a_menu_knows_whose_each_program_is(folder):
    (folder / "mine.py").write_text("import radio\nradio.on()\n")
    (folder / "blocks.py").write_text("basic.show_number(1)\n")
    bundle = bundle_targets([folder / "mine.py", "bounce", folder / "blocks.py"])
    wanted = [("mine", True, True), ("bounce", False, False), ("blocks", True, False)]
    for program in (bundle.program, stored_program(bundle.stored())):
        assert [(entry.name, entry.own, entry.radio) for entry in program.menu] == wanted


def test_a_pupils_file_called_menu_is_no_menu():
    files = {
        "main.py": "import chooser\nprint(open('menu').read())\n",
        "chooser.py": "choice = 1\n",
        "menu": "\nsoup 00000:00000:00000:00000:00000\n",
    }
    assert bundle_sources(files).program.menu == stored(files).menu == ()


@pytest.mark.parametrize(
    ("text", "own"),
    [
        ((LIB / "scores.py").read_text("utf-8"), False),
        ((LIB / "scores.py").read_text("utf-8") + "MINE = 1\n", True),
        ("best = 0\n", True),
        ("def add(a,b):\n    return a+b\n", True),
    ],
    ids=["ours", "changed", "theirs", "terse"],
)
def test_a_stored_file_is_ours_by_its_content_and_not_by_its_name(text, own):
    assert stored({"main.py": "import scores", "scores.py": text}).get("scores.py").own is own


def test_a_hex_knows_the_users_minified_module_from_ours_of_the_same_name(tmp_path):
    bundle = bundle_sources({"main.py": "import snake, tilt\n", "snake.py": "SPEED=3\n"})
    (tmp_path / "a.hex").write_bytes(universal_hex(bundle.stored(), bundle.originals))
    whose = {file.name: file.own for file in program_in_hex(tmp_path / "a.hex").files}
    assert whose == {"main.py": True, "snake.py": True, "tilt.py": False}


def test_a_stored_file_that_does_not_parse_has_an_empty_tree():
    assert stored({"main.py": "if button_a("}).get("main.py").tree.body == []


def test_the_programs_in_a_hex_build_again_without_being_written(folder):
    bundle, path = bundle_targets([folder / "main.py", "bounce"]), folder / "a.hex"
    path.write_bytes(universal_hex(bundle.stored(), bundle.originals))
    mine, ours = targets_in(extract(path), path)
    assert (mine.read(mine.entry), ours) == (GAME.encode(), "bounce")
    assert bundle_targets([mine, ours]).stored() == bundle.stored()
