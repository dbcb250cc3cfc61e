import os

import pytest
from hypothesis import HealthCheck, settings

from tests.flashing.daplink import Hub
from tests.no_boards import NO_BOARDS

pytest_plugins = ["pytester"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# No test may find, and so erase, a real board that is plugged into this machine.
os.environ.update(NO_BOARDS)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty folder, made the current one."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """The only drives and ports that discovery can see."""
    for name, value in NO_BOARDS.items():
        monkeypatch.setenv(name, value)  # So that what the hub sets is undone.
    with Hub(tmp_path / "hub", os.environ) as hub:
        yield hub
