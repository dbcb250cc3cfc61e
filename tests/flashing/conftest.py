from types import SimpleNamespace

import microfs
import pytest
import serial

from bitarcade.board import power_on
from bitarcade.bundling import bundle_sources
from bitarcade.flashing.payload import Payload
from tests.flashing import cable


@pytest.fixture(autouse=True)
def work_folder(hub, tmp_path, monkeypatch):
    """An empty current folder, beside the hub's drives."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


@pytest.fixture(scope="session")
def hello():
    return Payload(bundle_sources({"main.py": "print('hello')"}))


@pytest.fixture(params=["v1", pytest.param("v2", marks=pytest.mark.slow)])
def model(request):
    return request.param


@pytest.fixture
def wire(monkeypatch):
    """`wire(model, files)` boots the real firmware, and gives a Cable that its address opens."""
    cables = {}

    def plug_in(model, files, boot_ms=300):
        program = bundle_sources(files, shrink=False) if isinstance(files, dict) else files
        address = f"cable://{len(cables)}"
        cables[address] = cable.Cable(power_on(program, model), address)
        cables[address].board.run(boot_ms)
        return cables[address]

    monkeypatch.setattr(serial, "serial_for_url", lambda url, *_, **__: cables[url].open())
    monkeypatch.setattr(microfs, "time", SimpleNamespace(sleep=cable.sleep))
    yield plug_in
    for each in cables.values():
        each.board.close()
