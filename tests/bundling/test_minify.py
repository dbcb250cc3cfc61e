import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bitarcade.board import power_on
from bitarcade.bundling import bundle_sources, bundle_targets, levels
from bitarcade.hexes.runtimes import firmware_names
from bitarcade.paths import GAMES
from bitarcade.program import catalog
from bitarcade.program.gather import our_files
from bitarcade.source.parsing import load_module
from bitarcade.source.stripping import strip_source
from tests.bundling.programs import Writer, behaviour
from tests.commands import save

PADDING = "print(%r)\n" % ("x" * levels.CROWDED_BYTES)


pytestmark = pytest.mark.usefixtures("always_stripped")


def stripped(source):
    return strip_source(source, ast.parse(source))


def stored(source, name="main.py", **others):
    files = {"main.py": source, **{f"{key}.py": text for key, text in others.items()}}
    return bundle_sources(files).get(name).stored.decode()


def crowded(files):
    """The same program, but long enough to have its names shortened."""
    return {**files, "helper.py": files["helper.py"] + "\n" + PADDING}


@given(st.integers(0, 10**6))
def test_stripping_changes_nothing_that_a_program_does(seed):
    files = Writer(seed).program()
    plain = bundle_sources(files, shrink=False).stored()
    small = {**plain, **{name: stripped(text + "\n") for name, text in files.items()}}
    assert behaviour(small) == behaviour(plain)
    assert behaviour(plain)[1] == "ZeroDivisionError"


@given(st.integers(0, 10**6))
@pytest.mark.slow
def test_shortening_names_changes_nothing_that_a_program_does(seed):
    files = crowded(Writer(seed).program())
    small = bundle_sources(files).stored()
    assert b"box" not in small["main.py"]
    assert behaviour(small) == behaviour(bundle_sources(files, shrink=False).stored())


@given(st.text(st.characters(exclude_categories=["Cs"])), st.sampled_from(["", "r"]))
def test_text_in_quotes_is_never_touched(text, prefix):
    for literal in (repr(text), prefix + ascii(text).replace("\\'", "")):
        source = f"x = [ {literal} ]  # {text!a}\n"
        try:
            expected = ast.dump(ast.parse(source))
        except SyntaxError:
            continue
        assert ast.dump(ast.parse(stripped(source))) == expected


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 20))]
)
def test_shrunk_and_unshrunk_do_the_same_on_the_firmware(seed, monkeypatch):
    def outcome(bundle):
        with power_on(bundle, "v2") as board:
            while not board.error:
                board.run(100)
            return board.printed.split("Traceback")[0], board.error

    files = Writer(seed).program()
    as_written = outcome(bundle_sources(files, shrink=False))
    assert as_written[1].type == "ZeroDivisionError"
    for limit in (10**6, 0):
        monkeypatch.setattr(levels, "CROWDED_BYTES", limit)
        assert outcome(bundle_sources(files)) == as_written


@pytest.mark.boards("v1", "v2")
def test_tokens_that_are_pushed_together_still_read_the_same_on_the_firmware(board):
    source = (
        "def f(a: int, b: str = 'x') -> None:\n    'Words.'\n"
        "x = 2\nprint(0x1e + 1, 1. if x else .5, 1 if x else 2, x - -x, 'a' 'b', [1] [0], f(1))\n"
    )
    board.start({"main.py": source})
    assert board.printed == "31 1.0 1 4 ab 1 None\n"


def test_comments_docstrings_and_annotations_go_but_lines_stay():
    source = '"""One.\nTwo."""\n\ndef f(a: int = 1) -> int:  # Why.\n\t"""Doc."""\n\treturn a + 1\n'
    assert stripped(source) == "\n\n\ndef f(a=1):\n\n return a+1\n"


def test_a_small_program_keeps_its_own_names_and_those_it_uses_from_lib():
    source = "from wrap import wrap\nplace = wrap(7, size=3)"
    assert stored(source) == "from wrap import wrap\nplace=wrap(7,size=3)\n"
    assert stored(source, "wrap.py").count("def ") == 1


@pytest.mark.parametrize("lookup", ["getattr(wrap, 'wr' + 'ap')", "eval('wrap.wr' + 'ap')"])
def test_a_name_that_is_worked_out_at_run_time_is_still_there(board, lookup):
    board.start({"main.py": f"import wrap\nprint({lookup}(7))\n{PADDING}"})
    assert board.printed.startswith("2\n")
    assert behaviour(board.device.bundle.stored())[0][0] == (2,)


def test_a_variable_called_dir_does_not_stop_the_shrinking():
    assert stored("from wrap import wrap\ndir = 1\nprint(wrap(dir))", "wrap.py").count("def ") == 1


def test_import_star_from_lib_cannot_overwrite_the_programs_variables():
    source = "a = b = c = 5\nfrom wrap import *\nprint(a, b, c, wrap(6))\n" + PADDING
    assert behaviour(bundle_sources({"main.py": source}).stored())[0][0] == (5, 5, 5, 1)


def test_a_constant_is_inlined_and_the_branch_that_it_rules_out_is_dropped():
    source = (
        f"from wrap import wrap\nFAST = False\nif FAST:\n print('quick')\nprint(wrap(6))\n{PADDING}"
    )
    assert "quick" not in stored(source)
    assert stored(source).split("\n")[4].startswith("print(")


def test_the_firmwares_own_names_are_known():
    assert {"set_pixel", "append", "ticks_ms", "HEART", "wait", "pin_logo"} <= firmware_names()


def test_every_stored_line_of_a_shipped_game_maps_to_a_line_of_code():
    bundle = bundle_targets(["pong"])
    sources = {file.path: file.source for file in bundle.files + bundle.folded if file.source}
    for file in bundle.files:
        for number, text in enumerate(file.stored.decode().split("\n"), 1):
            if text.lstrip().startswith(("def ", "while ", "for ")):
                path, line = file.place(file.source_line(number))
                assert sources[path].split("\n")[line - 1].split()[0] == text.split()[0]


@pytest.mark.boards("v1")
def test_our_modules_never_make_a_chain_of_imports_too_deep_for_a_v1(board):
    board.start(
        {"main.py": "import mine\nprint('in')", "mine.py": "from loop import draw\ndraw([])"}
    )
    assert board.printed == "in\n"


@pytest.mark.boards("stubs", "v1")
def test_a_pupils_copy_of_a_big_game_fits_a_v1_and_errors_keep_their_line(board, tmp_path):
    lines = (GAMES / "football.py").read_text("utf-8").split("\n")
    last = lines.index("def play() -> None:") + 1
    lines.insert(last, "    print(misspelt)")
    save(tmp_path, {"my football.py": "\n".join(lines)})
    with pytest.raises(AssertionError, match=f"my football.py, line {last + 1}: NameError"):
        board.start(tmp_path / "my football.py")
        board.run(3000)
    assert f"line {last + 1}, in " in board.printed  # What the board itself scrolls.


@pytest.mark.boards("stubs", "v1", "v2")
@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ("print(total)\ntotal = 0", "NameError: name 'total'"),
        ("print(Sprite(1, 1).lives)\nSprite.lives = 3", "'Sprite' object has no attribute 'lives'"),
    ],
)
def test_an_error_in_packed_code_has_the_pupils_own_names(board, slip, words):
    padding = "".join(f"padding_{n} = {n}\n" for n in range(120))
    with pytest.raises(AssertionError, match=f"line 2: .*{words}"):
        board.start({"main.py": f"from sprite import Sprite\n{slip}\n{padding}"})
        board.run(1000)


@pytest.mark.boards("v2")
def test_a_const_is_not_confused_with_a_local(board):
    source = "from wrap import wrap\nfrom micropython import const\n_W = const(5)\n"
    source += "def f(x):\n total = x + 0.e0\n return total\nprint(wrap(f(_W)))\n"
    board.start({"main.py": source + PADDING})
    assert board.printed.startswith("0.0\n")


@pytest.mark.boards("v1")
def test_music_is_never_the_fourth_module_which_would_crash_a_v1(board):
    main = (
        "import a,b,c,music,random\nfor n in range(900):x=bytearray(random.randint(1,90))\nprint(1)"
    )
    files = {"main.py": main, "a.py": "x=1", "b.py": "x=1", "c.py": "x=1"}
    board.start(files)
    assert board.printed == "1\n"
    with pytest.raises(AssertionError, match="HardFault"):
        board.start(bundle_sources(files, shrink=False))


def test_a_keyword_that_the_firmware_keeps_as_text_is_not_renamed():
    source = (
        "from wrap import wrap\nimport log\ndef note(lives): log.add(lives=lives)\nnote(wrap(1))\n"
    )
    assert "log.add(lives=" in stored(source + PADDING)


def test_code_after_the_main_guard_still_runs_after_the_game(board, tmp_path):
    source = (
        "from wrap import wrap\ndef play(): print(wrap(6))\nif __name__ == '__main__': play()\n"
    )
    board.start(save(tmp_path, {"main.py": source + PADDING}))
    assert board.printed.startswith("1\n")


@pytest.mark.boards("v1", "v2")
def test_a_class_inside_a_function_keeps_its_members_apart_from_the_locals(board):
    source = "from wrap import wrap\ndef make(first, second):\n class Box:\n  lives = 3\n"
    source += " return Box.lives + first + second\nprint(make(wrap(6), 1))\n"
    board.start({"main.py": source + "".join(f"padding_{n} = {n}\n" for n in range(120))})
    assert board.printed == "5\n"


def test_an_attribute_that_our_code_looks_up_by_its_name_is_not_renamed():
    code = bundle_targets(["breakout"]).stored()["bouncing.py"]
    assert b"'bounced_at'" in code and b".bounced_at=" in code


def test_building_leaves_the_shared_trees_of_our_modules_as_they_were(tmp_path):
    for name in catalog.bundles():
        bundle_targets([name])
    copy = save(tmp_path, {"mine.py": (GAMES / "crossing.py").read_text("utf-8")}) / "mine.py"
    bundle_targets([copy], trials=False)
    for module in map(load_module, our_files().values()):
        fresh = ast.dump(ast.parse(module.source), include_attributes=True)
        assert ast.dump(module.tree, include_attributes=True) == fresh, module.path
