import pytest

from bitarcade.board import emulator
from tests.board.emulator.shortcuts.oracle import Shadowed, differences

pytest.register_assert_rewrite("tests.conformance.harness")

_PRINT_THEIR_TIMING = (
    "test_a_hurried_read_of_the_light_is_never_a_blend_of_two_levels",
    "test_sleeping_keeps_the_firmwares_pace",
)


@pytest.fixture(params=["v1", "v2"])
def model(request):
    return request.param


def pytest_generate_tests(metafunc):
    """Each quick test runs a second time, with every emulated board held to a plain one."""
    if not metafunc.definition.get_closest_marker("slow"):
        ways = ["fast", pytest.param("both ways", marks=pytest.mark.slow)]
        metafunc.parametrize("way", ways, indirect=True)


@pytest.fixture
def _bitarcade_boards():
    """None are reused, since a board from another test would have no plain one beside it."""


@pytest.fixture(autouse=True)
def way(request, monkeypatch):
    boards = []

    def power_on(*arguments, seed):
        boards.append(Shadowed(*arguments, seed=seed))
        return boards[-1]

    if getattr(request, "param", None) == "both ways":
        monkeypatch.setattr(emulator, "EmulatedBoard", power_on)
    yield
    for board in boards:
        found = differences(board, board.replayed())
        if request.node.originalname in _PRINT_THEIR_TIMING:
            found = [line for line in found if not line.startswith("printed")]
        assert not found
