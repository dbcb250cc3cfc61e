import pytest

from bitarcade.bundling import assemble, shrink


@pytest.fixture
def shrink_whether_needed_or_not(monkeypatch):
    monkeypatch.setattr(assemble, "gentlest", lambda code, build: build(shrink.usual_level(code)))
