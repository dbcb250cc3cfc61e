import pytest

from bitarcade.checking.judge import check
from tests.commands import save


@pytest.fixture
def checked(tmp_path, monkeypatch):
    """Checks a few lines of code, as a.py."""
    monkeypatch.chdir(tmp_path)

    def checked(code, board="v1", **options):
        save(tmp_path, {"a.py": "from microbit import *\n" + code})
        return check("a.py", board, **options)

    return checked
