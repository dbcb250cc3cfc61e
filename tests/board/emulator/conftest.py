import pytest

from tests.board.emulator.rig import Rig


@pytest.fixture
def rig():
    return Rig()
