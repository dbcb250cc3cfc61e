"""The `board` fixture, `--board` to choose what it runs on, and imports in a game's folder.

pytest loads this for every project in the environment, so the rest is imported only on use, and
where another project has a `--board` or a `board` of its own, that one wins.
"""

import argparse
import os
import sys
from collections.abc import Generator, Iterator
from contextlib import closing
from inspect import isfunction
from itertools import pairwise
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, cast

import pytest

if TYPE_CHECKING:
    from bitarcade.testing import Player
    from bitarcade.testing.importing import GameFolder
    from bitarcade.testing.reuse import ReusableBoards

_ALL = ("stubs", "v1", "v2")
_CHOICES = (*_ALL, "stubs-v1", "all")
_GAME_MARK = "bitarcade.toml"
_GAMES = pytest.StashKey[dict[Path, "GameFolder | None"]]()
_MOCK_HAS_OWNER = pytest.StashKey[bool]()


class GameTests(pytest.Module):
    """A test file in a game's folder."""

    top: Path
    """The folder with the bitarcade.toml."""
    game: "GameFolder | None" = None
    """What imports the board code. None if the project mocks `microbit` for itself."""

    def _getobj(self) -> ModuleType:
        self.game = self.game or _game_in(self.path.parent, self.top, self.config)
        if not self.game:
            return cast(ModuleType, super()._getobj())  # type: ignore[no-untyped-call]
        module = self.game.import_test(self.path)
        if hasattr(module, "pytest_plugins"):
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(sys, "path", [str(self.path.parent), *sys.path])
                self.config.pluginmanager.consider_module(module)
        return module


def _game_in(folder: Path, top: Path, config: pytest.Config) -> "GameFolder | None":
    from bitarcade.testing.importing import GameFolder
    from bitarcade.testing.own_mocks import mocks_in_files, mocks_in_force

    games = config.stash.setdefault(_GAMES, {})
    if folder not in games:
        if mocks_in_files([folder, top]):
            config.stash[_MOCK_HAS_OWNER] = True
            games[folder] = None
        else:
            # A mock that no folder accounts for came from a plugin or a conftest.py.
            shared = _MOCK_HAS_OWNER not in config.stash and "microbit" in mocks_in_force()
            games[folder] = None if shared else GameFolder([folder, top])
    return games[folder]


def pytest_pycollect_makemodule(module_path: Path, parent: pytest.Collector) -> GameTests | None:
    top = next((one for one in module_path.parents if os.path.isfile(one / _GAME_MARK)), None)
    if top is None:
        return None
    tests = GameTests.from_parent(parent, path=module_path)
    tests.top = top
    return tests


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Generator[None, object, object]:
    if (tests := item.getparent(GameTests)) and tests.game:
        with tests.game.one_test():
            return (yield)
    return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, object, object]:
    try:
        return (yield)
    finally:
        if (tests := item.getparent(GameTests)) and tests.game:
            tests.game.refuse_mocks()


def pytest_addoption(parser: pytest.Parser) -> None:
    _add_board_option(
        parser,
        "--bitarcade-board",
        "what the `board` fixture runs on; may be repeated (default: stubs). "
        "--board means the same, unless the project has a --board of its own",
    )


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, parser: pytest.Parser, args: list[str]
) -> Generator[None, object, object]:
    """Add `--board` last, and only if it was typed and no plugin or conftest.py has added it."""

    def is_unclaimed() -> bool:
        _, unknown = parser.parse_known_and_unknown_args(args)
        return any(word.partition("=")[0] == "--board" for word in unknown)

    if not is_unclaimed():
        return (yield)
    # Until the option is known, pytest takes its value for a path to find conftest.py in.
    values = {value for flag, value in pairwise(args) if flag == "--board" and value in _CHOICES}
    early = early_config.known_args_namespace
    early.file_or_dir = [path for path in early.file_or_dir if path not in values]
    result = yield
    if is_unclaimed():
        _add_board_option(parser, "--board", argparse.SUPPRESS)
    return result


def _add_board_option(parser: pytest.Parser, name: str, help_text: str) -> None:
    parser.getgroup("bitarcade").addoption(
        name, dest="bitarcade_board", action="append", default=[], choices=_CHOICES, help=help_text
    )


@pytest.hookimpl(trylast=True)
def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "boards(*names): always run the `board` fixture on these")
    # A conftest.py overrides our fixture by itself, but between plugins the last one would win.
    plugins = config.pluginmanager.list_name_plugin()
    if not any(_has_board(one) for name, one in plugins if not name.endswith("conftest.py")):
        config.pluginmanager.register(_Fixtures(), "bitarcade-fixtures")


def _has_board(plugin: object) -> bool:
    """Whether it has a fixture that is called `board`, or was given `name="board"`."""
    for member in list(getattr(plugin, "__dict__", {}).values()):
        # Before pytest 8.4, a fixture was a plain function that carried its options.
        fixture = vars(member).get("_pytestfixturefunction") if isfunction(member) else member
        is_fixture = type(fixture).__name__.startswith("FixtureFunction")
        if is_fixture and getattr(fixture, "name", "") == "board":
            return True
    return callable(getattr(plugin, "board", None))


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "bitarcade_back_end" not in metafunc.fixturenames:
        return
    # A project's own pytest_generate_tests may have just given `board` its values.
    if any(one.func.__module__ == __name__ for one in metafunc._arg2fixturedefs["board"]):
        marker = metafunc.definition.get_closest_marker("boards")
        asked = marker.args if marker else metafunc.config.getoption("bitarcade_board") or ["stubs"]
        names = [one for name in asked for one in (_ALL if name == "all" else [name])]
        metafunc.parametrize("bitarcade_back_end", list(dict.fromkeys(names)))


@pytest.fixture(scope="module")
def _bitarcade_boards() -> Iterator["ReusableBoards"]:
    from bitarcade.testing.reuse import ReusableBoards

    with closing(ReusableBoards()) as boards:
        yield boards


class _Fixtures:
    @pytest.fixture
    def board(
        self,
        request: pytest.FixtureRequest,
        bitarcade_back_end: str,
        _bitarcade_boards: "ReusableBoards",
    ) -> Iterator["Player"]:
        """A micro:bit in virtual time: start, press, tilt, run, and look at the screen."""
        from bitarcade.testing import Player

        # The first release had no bitarcade.toml, and its `board.start()` meant the arcade.
        default_target = "." if request.node.getparent(GameTests) else ""
        player = Player(bitarcade_back_end, request.path.parent, default_target, _bitarcade_boards)
        yield player
        player.close()


def pytest_assertrepr_compare(op: str, left: object, right: object) -> list[str] | None:
    kinds = {(type(one).__module__.partition(".")[0], type(one).__name__) for one in (left, right)}
    if op != "==" or ("bitarcade", "Screen") not in kinds:
        return None
    from bitarcade.testing import as_screen, side_by_side

    first, second = as_screen(str(left)), as_screen(str(right))
    if first is None or second is None or first == second:
        return None
    titles = ("shown", "expected") if type(right) is str else ("left", "right")
    if type(left) is str:
        titles = ("expected", "shown")
    return ["the screens differ", *side_by_side(first, second, titles)]
