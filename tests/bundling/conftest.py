import pytest

from bitarcade.bundling import levels


@pytest.fixture
def always_stripped(monkeypatch):
    """Even a short program loses its comments, as if the storage were full."""
    monkeypatch.setattr(levels, "_storage_shortage", lambda *_: "for a test")
    monkeypatch.setattr(levels, "retry_on_memory_error", lambda bundle, *_: bundle)
