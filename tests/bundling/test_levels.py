"""The user's files are stored as written, unless the storage or a V1's heap is in the way."""

import pytest

from bitarcade.board import power_on, trial
from bitarcade.bundling import bundle_sources, bundle_targets
from bitarcade.paths import GAMES
from tests.commands import save
from tests.pages import CHECKOUT, examples

COMMENTED = "# My game\nfrom microbit import *\n\nlives = 3  # To begin with.\nprint(lives)\n"
LONG_NAMES = "".join(f"a_rather_long_name_{n} = {n}\n" for n in range(60))


def docstring(length):
    return f'def explain():\n    """{"x" * length}"""\n'


def on_a_v1(bundle, ms):
    with power_on(bundle, "v1") as board:
        board.run(ms)
        return board.printed, board.error


@pytest.fixture
def boots(monkeypatch):
    """The boards that trials have switched on."""
    seen = []
    trial._remembered.cache_clear()
    monkeypatch.setattr(trial, "power_on", lambda *args: seen.append(args[1]) or power_on(*args))
    return seen


def test_comments_cost_no_heap_so_they_are_kept_without_a_trial(boots):
    source = "from wrap import wrap\n" + COMMENTED + "# More about it.\n" * 300
    bundle = bundle_sources({"main.py": source})
    assert bundle.get("main.py").stored.decode().strip() == source.strip()
    assert (bundle.taken_out, boots) == ("", [])


def test_comments_really_do_cost_a_v1_no_heap():
    def free(comment):
        source = f"import gc\n{comment}\ngc.collect()  {comment}\nprint(gc.mem_free())"
        return on_a_v1(bundle_sources({"main.py": source}), 400)[0]

    assert int(free("# Zoë's " + "words " * 400)) == int(free(""))


def test_a_docstring_is_kept_after_one_trial_which_is_remembered(boots):
    files = {"main.py": docstring(200) + COMMENTED}
    assert b"x" * 200 in bundle_sources(files).get("main.py").stored
    assert bundle_sources(files) == bundle_sources(files)
    assert boots == ["v1"]


def test_comments_that_overflow_the_storage_go_and_it_is_said(boots):
    bundle = bundle_sources({"main.py": COMMENTED + "# More about it.\n" * 1300})
    assert bundle.stored() == {"main.py": b"\nfrom microbit import*\n\nlives=3\nprint(lives)\n"}
    assert "without its comments" in bundle.taken_out and "storage" in bundle.taken_out
    assert boots == []


def test_a_program_that_saves_files_is_left_room_for_them():
    source = "open('log.txt', 'w').write('1')\n" + "# More about it.\n" * 800
    assert "files that it saves" in bundle_sources({"main.py": source}).taken_out


@pytest.mark.parametrize(
    "late",
    ["big = bytearray(7600)", "import level"],
    ids=["a late allocation", "a late import"],
)
def test_starting_is_not_enough_if_the_heap_is_needed_later(late):
    files = {
        "main.py": f"from microbit import sleep\n{docstring(1400)}sleep(1500)\n{late}\nprint('ok')",
        "level.py": "".join(
            f"def step{n}(a):\n if a>{n}:\n  a=a-1\n return a\n" for n in range(34)
        ),
    }
    assert on_a_v1(bundle_sources(files, shrink=False), 1400) == ("", None)
    assert on_a_v1(bundle_sources(files, shrink=False), 2500)[1].type == "MemoryError"
    bundle = bundle_sources(files)
    assert on_a_v1(bundle, 2500) == ("ok\n", None)
    assert "V1" in bundle.taken_out


def test_a_long_program_that_uses_lib_is_minified_without_a_trial(boots):
    source = f"from wrap import wrap\nplace = wrap(6)  # Round.\nprint(place, {'x' * 1300!r})\n"
    assert b"place" not in bundle_sources({"main.py": source}).stored()["main.py"]
    assert boots == []


def test_a_long_program_that_cannot_be_minified_is_not_said_to_be():
    bundle = bundle_sources({"main.py": f"from wrap import wrap\nprint(dir(), {'x' * 1300!r})\n"})
    assert bundle.taken_out == ""


def test_long_docstrings_go_without_a_trial(boots):
    bundle = bundle_sources({"main.py": docstring(600) + COMMENTED})
    assert b"xxx" not in bundle.stored()["main.py"] and b"lives=3" in bundle.stored()["main.py"]
    assert "V1" in bundle.taken_out and boots == []


def test_a_short_docstring_goes_if_a_v1_cannot_start_with_it():
    files = {"main.py": docstring(450) + "big = bytearray(8100)\nprint('ok')"}
    assert on_a_v1(bundle_sources(files, shrink=False), 1000)[1].type == "MemoryError"
    bundle = bundle_sources(files)
    assert on_a_v1(bundle, 1000) == ("ok\n", None)
    assert b"big=" in bundle.stored()["main.py"] and not bundle.warnings


def test_nothing_is_taken_out_if_a_v1_runs_out_of_memory_at_every_level():
    source = docstring(300) + "print(bytearray(30000))\n"
    assert bundle_sources({"main.py": source}).taken_out == ""


def test_a_long_program_that_uses_lib_starts_with_short_names():
    source = "from loop import tick\nfrom scores import game_over\n" + LONG_NAMES + "print('ok')"
    bundle = bundle_sources({"main.py": source})
    assert b"a_rather_long_name" not in bundle.stored()["main.py"]
    assert "short names" in bundle.taken_out
    assert on_a_v1(bundle, 2500) == ("ok\n", None)


def test_nothing_is_taken_out_for_a_v1_that_could_not_start_it_anyway():
    source = docstring(300) + "from microbit import speaker  # A V2 has one.\n"
    assert bundle_sources({"main.py": source}).taken_out == ""


def test_a_program_in_a_menu_is_kept_as_written_too(tmp_path):
    save(tmp_path, {"mine.py": docstring(50) + COMMENTED})
    bundle = bundle_targets(["apple_simple", tmp_path / "mine.py"])
    assert bundle.stored()["mine.py"].decode() == docstring(50) + COMMENTED


def test_a_program_that_a_v1_can_start_only_if_minified_is_minified_with_a_warning():
    step = "def step{0}(a):\n    if a > {0}:\n        print(a % 5, 1, 9)\n    return a + {0}\n"
    files = {"main.py": "".join(map(step.format, range(60))) + "print(step7(1))"}
    assert on_a_v1(bundle_sources(files, shrink=False), 2500)[1].type == "MemoryError"
    bundle = bundle_sources(files)
    assert on_a_v1(bundle, 1000) == ("8\n", None)
    assert "short names" in bundle.taken_out
    assert [warning.code for warning in bundle.warnings] == ["needs-minifying"]


def test_a_short_game_is_not_called_too_long_when_it_is_the_menu_that_needs_the_room(tmp_path):
    [rocks] = examples(CHECKOUT / "README.md", "python")
    one_more_module = "from text import say\nif not Sprite:\n" + "    say(1)\n" * 6
    rocks = rocks.replace("\nwhile True", f"{one_more_module}\nwhile True", 1)
    save(tmp_path, {"rocks.py": rocks, "stones.py": rocks})
    assert not bundle_targets([tmp_path / "rocks.py"]).taken_out
    menu = bundle_targets([tmp_path / "rocks.py", tmp_path / "stones.py"])
    assert "short names" in menu.taken_out
    assert not menu.warnings


def test_a_first_game_is_stored_with_its_comments():
    starter = GAMES / "starter" / "main.py"
    copy = bundle_sources({"main.py": starter.read_text(encoding="utf-8")})
    assert copy.stored()["main.py"].strip() == starter.read_bytes().strip()
