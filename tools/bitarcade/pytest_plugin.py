"""The `board` fixture, `--board` to choose what it runs on, and imports in a game's folder.

pytest loads this for every project in the environment, so the rest is imported only on use.
"""

import contextlib
import os
from collections.abc import Generator, Iterator
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from bitarcade.testing import Player
    from bitarcade.testing.importing import GameFolder

_ALL = ("stubs", "v1", "v2")
_GAME_MARK = "bitarcade.toml"
_GAMES = pytest.StashKey[dict[Path, "GameFolder"]]()


class GameTests(pytest.Module):
    """A test file in a game's folder."""

    game: "GameFolder"

    def _getobj(self) -> ModuleType:
        return self.game.import_test(self.path)


def pytest_pycollect_makemodule(module_path: Path, parent: pytest.Collector) -> GameTests | None:
    top = next((one for one in module_path.parents if os.path.isfile(one / _GAME_MARK)), None)
    if top is None:
        return None
    from bitarcade.testing.importing import GameFolder

    tests = GameTests.from_parent(parent, path=module_path)
    games, folder = parent.config.stash.setdefault(_GAMES, {}), module_path.parent
    tests.game = games.setdefault(folder, GameFolder([folder, top]))
    return tests


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Generator[None, object, object]:
    tests = item.getparent(GameTests)
    with tests.game.one_test() if tests else contextlib.nullcontext():
        return (yield)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("bitarcade").addoption(
        "--board",
        action="append",
        default=[],
        choices=(*_ALL, "stubs-v1", "all"),
        help="what the `board` fixture runs on; may be repeated (default: stubs)",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "boards(*names): always run the `board` fixture on these")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "bitarcade_back_end" in metafunc.fixturenames:
        marker = metafunc.definition.get_closest_marker("boards")
        asked = marker.args if marker else metafunc.config.getoption("--board") or ["stubs"]
        names = [one for name in asked for one in (_ALL if name == "all" else [name])]
        metafunc.parametrize("bitarcade_back_end", list(dict.fromkeys(names)))


@pytest.fixture
def board(request: pytest.FixtureRequest, bitarcade_back_end: str) -> Iterator["Player"]:
    """A micro:bit in virtual time: start, press, tilt, run, and look at the screen."""
    from bitarcade.testing import Player

    # The first release had no bitarcade.toml, and its `board.start()` meant the arcade.
    usual = "." if request.node.getparent(GameTests) else ""
    player = Player(bitarcade_back_end, request.path.parent, usual)
    yield player
    player.close()


def pytest_assertrepr_compare(op: str, left: object, right: object) -> list[str] | None:
    if op != "==" or "Screen" not in (type(left).__name__, type(right).__name__):
        return None
    from bitarcade.testing import as_screen, side_by_side

    first, second = as_screen(str(left)), as_screen(str(right))
    if first is None or second is None or first == second:
        return None
    titles = ("shown", "expected") if type(right) is str else ("left", "right")
    if type(left) is str:
        titles = ("expected", "shown")
    return ["the screens differ", *side_by_side(first, second, titles)]
