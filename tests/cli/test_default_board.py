"""Unless the user chooses the stubs, no code of theirs runs on the laptop's own Python."""

import pytest

from bitarcade.board import default_back_end, power_on
from bitarcade.board.stubs.board import StubBoard
from bitarcade.bundling import bundle_sources, bundle_targets
from bitarcade.hexes.hexwriter import universal_hex
from bitarcade.paths import GAMES
from bitarcade.program import catalog
from tests.commands import bitarcade, run_json, save

pytestmark = pytest.mark.usefixtures("folder")

ANSWER = "print(6 * 7)\n"


@pytest.fixture
def on_stubs(monkeypatch):
    """The name of each program that the stubs are given."""
    names, start = [], StubBoard.__init__

    def note(self, model, bundle, **options):
        names.append(bundle.name)
        start(self, model, bundle, **options)

    monkeypatch.setattr(StubBoard, "__init__", note)
    return names


@pytest.mark.parametrize(
    ("target", "file"),
    [("a.py", "a.py"), ("a.py", "a.py.txt"), ("ada", "ada/main.py"), ("arcade", "arcade/main.py")],
)
def test_run_gives_a_file_or_folder_to_the_firmware(folder, on_stubs, target, file):
    save(folder, {file: ANSWER})
    assert run_json(target, "--for", 300)["serial"] == "42\n"
    assert on_stubs == []


def test_a_hex_needs_no_option(folder):
    save(folder, {"a.hex": universal_hex({"main.py": ANSWER.encode()})})
    assert run_json("a.hex", "--for", 300)["serial"] == "42\n"


def test_play_says_that_it_chose_the_v2_firmware(folder, on_stubs):
    save(folder, {"a.py": ANSWER})
    shown = bitarcade("play", "a.py").stdout
    assert "a on v2," in shown and "42" in shown.splitlines()
    assert on_stubs == []


def test_our_games_and_a_choice_get_the_stubs(folder, on_stubs):
    save(folder, {"a.py": ANSWER})
    run_json("a.py", "--on", "stubs", "--for", 1)
    run_json(GAMES / "pong.py", "--for", 1)
    assert "apple on stubs," in bitarcade("play", "apple").stdout
    assert on_stubs == ["a", "pong", "apple"]


@pytest.mark.parametrize("name", catalog.bundles())
def test_a_menu_of_our_games_keeps_the_stubs(name):
    assert default_back_end(bundle_targets([name])) == "stubs"


@pytest.mark.parametrize("code", [ANSWER, "basic.show_number(1)\n"], ids=["python", "makecode"])
def test_one_program_of_theirs_takes_a_menu_to_the_firmware(folder, code):
    save(folder, {"a.py": code})
    assert default_back_end(bundle_targets(["apple", "a.py"])) == "v2"


def test_a_script_has_the_same_default(on_stubs):
    with power_on(bundle_sources({"main.py": ANSWER})) as board:
        assert (board.model, on_stubs) == ("v2", [])
