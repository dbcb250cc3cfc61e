"""A hex for the Python Editor: out to the pupil, and back to the teacher."""

import ast
import doctest
import re
from functools import cache

import pytest

from bitarcade.board import power_on
from bitarcade.bundling import bundle_sources, bundle_targets
from bitarcade.bundling.editor import CORE, MAIN_CHUNKS, PARTS, bundle_for_editor
from bitarcade.hexes import storage
from bitarcade.hexes.hexwriter import universal_hex
from bitarcade.hexes.library_mark import marked_modules
from bitarcade.paths import GAMES, LIB
from bitarcade.program.from_hex import stored_program
from bitarcade.source.scopes import SymbolTable
from tests.commands import bitarcade, save
from tests.hexes.python_editor import open_edit_and_save
from tests.pages import DOCS, examples

LIBRARY = DOCS / "lib" / "README.md"
CORE_TABLE = re.search(r"(?s)## The core(.*?)\n## ", LIBRARY.read_text("utf-8"))[1]
CORE_PAGES = sorted({LIBRARY.with_name(name) for name in re.findall(r"\((\w+\.md)", CORE_TABLE)})
EXAMPLE = examples(LIBRARY, "python")[0]
TASKS = sorted(task.name for task in (GAMES / "tasks").glob("*_task"))
GUIDE, _, CARD = (DOCS / "python-editor.md").read_text("utf-8").partition("## The library card")
CARD_ROWS = re.findall(r"(?m)^\| `(\w+)` \|(.*?)\|", CARD)
SHORT_WAY = "return (0, RIGHT, RIGHT, LEFT, LEFT)[(apple_x - bowl_x) % 5]"
COUNTER = "return {'A': max(count - 1, 0), 'B': min(count + 1, 9), 'shake': 0}[event]"


@cache
def handed_out(*targets):
    return bundle_for_editor(targets).stored()


def as_hex(path, files):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(universal_hex(files))
    return path


def printed(path, model="v2", ms=1500):
    with power_on(path, model) as board:
        board.run(ms)
        assert board.error is None
        return board.printed


def own(files):
    return {file.name for file in stored_program(files).files if file.own}


def test_the_starter_goes_as_written_beside_modules_with_the_editors_mark():
    files = dict(handed_out())
    assert files.pop("main.py").decode() == (GAMES / "starter/main.py").read_text("utf-8")
    for name, data in files.items():
        assert re.match(rf"# microbit-module:{name[:-3]}@[^@\s]+\n", data.decode())


def test_the_core_is_the_same_in_the_librarys_docs_and_on_the_card():
    assert sorted(re.findall(r"`(\w+)`", CORE_TABLE)) == sorted(CORE)
    assert {module for module, _ in CARD_ROWS} == set(CORE)


def test_the_starter_has_the_whole_core():
    """If lib/ has outgrown it, `build --editor --files` shows which module took a new chunk."""
    assert [name for name in CORE if f"{name}.py" not in handed_out()] == []


def importable(name):
    code = handed_out().get(f"{name}.py", b"").decode()
    starred = map(importable, re.findall(r"from (\w+) import\*", code))
    return SymbolTable(ast.parse(code)).top.bound.union(*starred)


def test_a_module_keeps_every_name_that_the_docs_or_the_card_give_it():
    pages = "".join(page.read_text("utf-8") for page in CORE_PAGES)
    documented = set(re.findall(r"\w+", " ".join(re.findall(r"`+([^`]+)`+", pages))))
    for name in CORE:
        body = ast.parse((LIB / f"{name}.py").read_bytes()).body
        defined = [one for one in body if type(one) in (ast.Assign, ast.FunctionDef, ast.ClassDef)]
        wanted = documented & SymbolTable(ast.Module(defined, [])).top.bound
        wanted |= {n for row in CARD_ROWS if row[0] == name for n in re.findall(r"`(\w+)", row[1])}
        assert wanted <= importable(name), name


def test_a_constant_that_only_the_program_names_is_kept(tmp_path):
    save(tmp_path, {"mine.py": "import tilt\ntilt.STEEP = -2000\nprint(tilt.tilt(), tilt.STEEP)\n"})
    files = handed_out(tmp_path / "mine.py")
    assert files["tilt.py"].count(b"STEEP") > 1 and b"STEEP" not in handed_out()["tilt.py"]
    assert printed(as_hex(tmp_path / "out.hex", files), ms=500).endswith(" -2000\n")


@pytest.mark.slow
def test_a_module_that_does_not_fit_is_named_by_build_and_fails_on_import(tmp_path):
    said = bitarcade("build", "pong_task", "--editor", "-o", tmp_path / "pong.hex").output
    lacking = [name for name in CORE if f"{name}.py" not in handed_out("pong_task")]
    assert f"It lacks {', '.join(lacking)}:" in " ".join(said.split())
    files = handed_out("pong_task") | {"main.py": f"import {lacking[0]}".encode()}
    with power_on(as_hex(tmp_path / "out.hex", files), "v2") as board:
        board.run(500)
        assert "ImportError" in str(board.error)


def signatures(code):
    """The public functions and methods, with their parameters but for `self`."""
    found = []
    for node in ast.parse(code).body:
        is_class = isinstance(node, ast.ClassDef)
        for one in node.body if is_class else [node]:
            if isinstance(one, ast.FunctionDef) and re.match("__|[a-z]{2}", one.name):
                found.append((one.name, [arg.arg for arg in one.args.args[is_class:]]))
    return found


@pytest.mark.slow
@pytest.mark.parametrize("name", TASKS)
def test_the_guide_says_exactly_which_modules_a_hand_out_has(name):
    lacks = re.search(rf"(?m)^\|[^|]*`{name}`[^|]*\|(.*)", GUIDE)[1]
    promised = {module for module, _ in CARD_ROWS} - set(re.findall(r"`(\w+)`", lacks))
    assert {module for module in CORE if f"{module}.py" in handed_out(name)} == promised


def test_every_public_function_keeps_its_name_and_parameters_and_some_a_summary():
    for name in marked_modules(handed_out()):
        parts = [f"{part}.py" for part, host in PARTS.items() if name == f"{host}.py"]
        written = b"".join((LIB / one).read_bytes() for one in (*parts, name))
        assert signatures(handed_out()[name]) == signatures(written)
    trees = (ast.parse(handed_out()[name]) for name in marked_modules(handed_out()))
    functions = (node for tree in trees for node in tree.body if type(node) is ast.FunctionDef)
    assert any(map(ast.get_docstring, functions))


@pytest.mark.slow
@pytest.mark.parametrize("name", [*sorted(game.stem for game in GAMES.glob("*.py")), *TASKS])
def test_every_game_and_assignment_starts_on_a_v2_with_room_to_grow(name, tmp_path):
    files = dict(handed_out(name))
    printed(as_hex(tmp_path / "out.hex", files), ms=1000)
    del files["main.py"]
    assert storage.ROOM - storage.chunks_used(files) >= MAIN_CHUNKS


@pytest.mark.slow
def test_build_says_that_the_librarys_example_starts_on_both_boards(tmp_path):
    save(tmp_path, {"walk.py": EXAMPLE})
    result = bitarcade("build", tmp_path / "walk.py", "--editor", "-o", tmp_path / "walk.hex")
    assert "It started on an emulated V1 and V2." in result.stdout


def test_a_menu_is_refused():
    result = bitarcade("build", "arcade", "--editor")
    assert result.exit_code == 1 and "one program, not a menu" in result.stderr


def documented_programs():
    """Each whole program, and each page's `>>>` examples as a program that checks the answers."""
    for page in [LIBRARY, *CORE_PAGES]:
        for number, program in enumerate(examples(page, "python")):
            yield pytest.param(program, id=f"{page.stem}-{number}")
        steps = doctest.DocTestParser().get_examples("\n".join(examples(page, "pycon")))
        lines = [
            f"assert same((\n{one.source}), ({one.want}))\n" if one.want else one.source
            for one in steps
        ]
        same = "same = lambda a, b: a == b or abs(a - b) < 0.001\n"  # A board's floats are short.
        if lines:
            yield pytest.param(same + "".join(lines) + "print('all true')\n", id=page.stem)


@pytest.mark.slow
@pytest.mark.parametrize("program", list(documented_programs()))
def test_each_documented_example_runs_after_a_trip_through_the_editor(program, tmp_path):
    files = handed_out()
    assert open_edit_and_save(tmp_path, universal_hex(files), {"main.py": program}) == files
    assert ("all true" in printed(tmp_path / "theirs.hex")) == ("all true" in program)


@pytest.mark.slow
def test_the_editor_saves_a_main_py_that_fills_its_room(tmp_path):
    program = "print('full')\n".rjust(MAIN_CHUNKS * 126 - len("main.py") - 3, "\n")
    assert storage.chunks("main.py", len(program)) == MAIN_CHUNKS
    open_edit_and_save(tmp_path, universal_hex(handed_out()), {"main.py": program})
    assert printed(tmp_path / "theirs.hex") == "full\n"


def test_a_module_of_another_release_is_still_ours():
    old = b"# microbit-module:wrap@dVi6\ndef wrap(position,size=5):return position%size"
    assert own({"main.py": b"import wrap", "wrap.py": old}) == {"main.py"}


@pytest.mark.parametrize(
    ("old", "new", "theirs"),
    [
        (b"\n", b"\r\n", False),
        (b"\ndef", b"  \n\n# What is this?\ndef", False),
        (b"450", b"200", True),
    ],
)
def test_a_module_is_the_pupils_only_if_its_code_has_changed(old, new, theirs):
    files = handed_out() | {"tilt.py": handed_out()["tilt.py"].replace(old, new)}
    assert files != handed_out()
    assert own(files) == ({"main.py", "tilt.py"} if theirs else {"main.py"})


def test_a_module_without_its_mark_is_the_pupils_however_minified_it_looks():
    bare = handed_out()["tilt.py"].partition(b"\n")[2].replace(b"450", b"200")
    assert own(handed_out() | {"tilt.py": bare}) == {"main.py", "tilt.py"}


def test_extract_and_build_take_only_the_pupils_files(tmp_path):
    mine = {"main.py": b"import tilt\n" + EXAMPLE.encode()}
    mine["tilt.py"] = handed_out()["tilt.py"].replace(b"450", b"200")
    saved = as_hex(tmp_path / "ada.hex", handed_out() | mine)
    bitarcade("extract", saved, "-o", tmp_path / "ada")
    assert {file.name: file.read_bytes() for file in (tmp_path / "ada").iterdir()} == mine
    assert bundle_targets([saved]).stored() == bundle_targets([tmp_path / "ada"]).stored()


TOUR = """\
from collision import TOP, bounce_off, first_touching, past_edges, remove, same_cell, touching
from combos import use_combos
from controls import wait
from lives import Lives
from loop import tick
from lowest import game_won
from picture import Picture
from pins import PIN1, pin_held, use_pins
from sprite import Sprite
from text import say
from tiles import Tiles
from timers import Countdown
from trail import Trail
use_combos(); use_pins(); use_pins()
ball, ship, trail = Sprite(1, 0, vy=1), Picture(0, 2, "990"), Trail(2)
level = Tiles(["", "", "", "###"], {"#": 2})
things = [ball, ship, trail, level, Countdown(9)]
for _ in range(4):
    tick(things, 10)
    trail.add(ball)
    print(touching(ball, ship), touching(trail, ball), touching(ball, level), same_cell(ball, ship))
    print(bounce_off(ball, [ship]) is ship, level.stop(ball), past_edges(ball) & TOP)
remove(things, ship, ship)
print(len(things), first_touching(ball, [ship]), pin_held(PIN1))
print([wait(100) for _ in range(8)], say(""))
Lives(1).lose()
game_won("race", 3, print)
"""


def toured(files, path):
    with power_on(as_hex(path, files), "v2") as board:
        while "None" not in board.printed and not board.error:
            board.run(20)
        board.hold("b")
        board.run(200)
        board.hold("a")
        board.run(100)
        board.release("a")
        board.release("b")
        board.run(3000)
        assert board.error is None
        return board.printed


@pytest.fixture(scope="module")
def tour(tmp_path_factory):
    """What the tour prints in an ordinary hex."""
    files = bundle_sources({"main.py": TOUR}).stored()
    said = toured(files, tmp_path_factory.mktemp("tour") / "tour.hex")
    assert "7, 0" in said and said.endswith("game over: 3\nTrue\n")
    return said


@pytest.mark.slow
def test_the_hand_outs_library_does_what_the_ordinary_one_does(tour, tmp_path):
    assert toured(handed_out() | {"main.py": TOUR.encode()}, tmp_path / "out.hex") == tour


@pytest.mark.slow
@pytest.mark.parametrize("name", [*re.findall(r"from (\w+)", TOUR), "edges", "scores", "bouncing"])
def test_a_changed_module_works_beside_todays_library(name, tour, tmp_path):
    changed = handed_out()[f"{name}.py"] + b"\nprint('mine')"
    files = handed_out() | {"main.py": TOUR.encode(), f"{name}.py": changed}
    packed = bundle_targets([as_hex(tmp_path / "ada.hex", files)]).stored()
    assert toured(packed, tmp_path / "packed.hex") == "mine\n" + tour


@pytest.mark.slow
def test_build_packs_a_saved_hex_for_a_v1_and_never_writes_over_it(tmp_path):
    saved = as_hex(tmp_path / "ada.hex", handed_out())
    assert "emulated V1 and V2" in bitarcade("build", saved, "-o", tmp_path / "v1.hex").stdout
    assert bitarcade("build", saved, "-o", saved).exit_code == 2
    assert saved.read_bytes() == universal_hex(handed_out())


@pytest.mark.slow
@pytest.mark.parametrize("command", ["check --board v1", "run --on v1 --for 3000"])
def test_a_saved_hex_that_fills_a_v1_is_told_to_be_packed_and_not_shortened(command, tmp_path):
    result = bitarcade(*command.split(), as_hex(tmp_path / "ada.hex", handed_out()))
    assert result.exit_code == 1 and "`bitarcade build NAME.hex` packs" in result.output


@pytest.mark.slow
@pytest.mark.parametrize("command", ["check --board v2", "run --for 2000"])
@pytest.mark.parametrize(
    ("main", "line", "told"),
    [
        ("x = 1\nif x\n    x = 2\n", 2, "Put a colon"),
        ("from edges import stop\nx = 1\nstop([None, 1][x])\n", 3, "AttributeError"),
        ("x = 1\nimport tiles\n", 2, "module tiles is not in this hex"),
        ("x = len(str(1))\nif x > 1:\n    y = 2\nprint(y)\n", 4, "on a line that did not run"),
    ],
)
def test_a_slip_in_a_saved_hex_has_the_pupils_line_and_cause(command, main, line, told, tmp_path):
    files = handed_out("apple_task") | {"main.py": main.encode()}
    result = bitarcade(*command.split(), as_hex(tmp_path / "ada.hex", files))
    assert result.exit_code == 1 and told in result.output
    assert re.search(rf"main\.py( in .*hex)?, line {line}: ", result.output)


@pytest.mark.slow
def test_a_class_is_checked_and_marked_from_what_the_editor_saves(tmp_path):
    files = handed_out("apple_task")
    solved = files["main.py"].decode().replace("return STAY", SHORT_WAY)
    open_edit_and_save(tmp_path, universal_hex(files), {"main.py": solved})
    work = {"Ada.hex": (tmp_path / "theirs.hex").read_bytes(), "Ben-main.py": solved}
    folder = save(tmp_path / "class", work | {"Cai.hex": universal_hex(files)})
    tests, sheet = GAMES / "tasks/apple_task/test_task.py", tmp_path / "marks.csv"
    table = bitarcade("mark", folder, "--tests", tests, "-o", sheet).stdout
    totals = re.findall(r"(?m)^(\w+)\S* +(?:[+.] +){6}(\d)", table)
    assert totals == [("Ada", "6"), ("Ben", "6"), ("Cai", "0")]
    checked = bitarcade("check", folder / "Ada.hex", "--board", "v2")
    assert checked.exit_code == 0 and "warning" not in checked.output


@pytest.mark.parametrize(
    ("task", "rule", "told"),
    [
        ("apple_task", "return STAY", "Given (2, 3), your rule gave 0. It should give RIGHT."),
        ("apple_task", "return (apple_x > bowl_x) - (apple_x < bowl_x)", "Given (0, 4), "),
        ("apple_task", SHORT_WAY, "Your rule gets every case right."),
        ("counter_task", "return count", "Given (0, 'B'), your rule gave 0. It should give 1."),
        ("counter_task", "return count + {'A': -1, 'B': 1}[event]", "Given (0, 'A'), "),
        ("counter_task", COUNTER, "Your rule gets every case right."),
        ("orchard_task", "return 2", "Given (2, ((1, 3, 1), (3, 0, 1))), your rule gave 2. "),
        ("pong_task", "return ball_y + 0.25", "Given (1, 0.25, 8), your rule gave 1.25. "),
        ("pong_task", "pass", "Given (1, 0, 10), your rule gave None. It should give 1."),
    ],
)
@pytest.mark.slow
def test_an_assignment_prints_the_first_case_that_the_rule_gets_wrong(task, rule, told, tmp_path):
    files = handed_out(task)
    main = re.sub("return (STAY|MIDDLE|count)", rule, files["main.py"].decode()).encode()
    with power_on(as_hex(tmp_path / "task.hex", files | {"main.py": main}), "v2") as board:
        board.run(2000)
        assert board.printed.startswith(told)


FALLING = """\
from loop import tick
from sound import beep
from sprite import Sprite
rock = Sprite(2, 0)
# edit
tick([rock], 10)
beep(440)
print(rock.y)
"""


@pytest.mark.parametrize(
    ("edit", "outcome"),
    [
        ("rock.vy = 1", "1\n"),
        ("rock = Sprite(2, 0, vy=2)", "2\n"),
        ("rock.move = lambda: print('mine')", "mine\n0\n"),
        ("import sound; sound.SOUND = False; sound.music = None", "0\n"),
    ],
)
def test_a_name_added_to_an_ordinary_hex_works(edit, outcome, tmp_path):
    files = bundle_sources({"main.py": FALLING}).stored()
    files["main.py"] = files["main.py"].replace(b"# edit", edit.encode())
    assert printed(as_hex(tmp_path / "edited.hex", files), "v1") == outcome
