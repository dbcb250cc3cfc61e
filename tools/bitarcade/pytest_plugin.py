"""The `board` fixture, and `--board` to choose what it runs on.

pytest loads this for every project in the environment, so the rest is imported only on use.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from bitarcade.testing import Player

_ALL = ("stubs", "v1", "v2")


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

    player = Player(bitarcade_back_end, request.path.parent)
    yield player
    player.close()


def pytest_assertrepr_compare(op: str, left: object, right: object) -> list[str] | None:
    if op != "==" or "Screen" not in (type(left).__name__, type(right).__name__):
        return None
    from bitarcade.testing import as_screen, side_by_side

    first, second = as_screen(str(left)), as_screen(str(right))
    if first is None or second is None or first == second:
        return None
    return ["the screens differ", *side_by_side(first, second, ("left", "right"))]
