import pytest

from tests.emulator.rig import Rig


@pytest.fixture
def rig():
    return Rig()
