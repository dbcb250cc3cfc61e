import importlib

import pytest

from bitarcade.paths import SIM_STUBS


@pytest.fixture
def sim(monkeypatch):
    """The default board, freshly switched on, with sim_stubs importable."""
    monkeypatch.syspath_prepend(str(SIM_STUBS))
    board = importlib.import_module("microbit_sim").board
    board.power_on()
    yield board
    board.power_on()
