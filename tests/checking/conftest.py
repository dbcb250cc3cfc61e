import pytest

from bitarcade.checking.judge import check
from tests.commands import save


@pytest.fixture
def checked(folder):
    """Checks a few lines of code, as a.py."""

    def checked(code, board="v1", **options):
        save(folder, {"a.py": "from microbit import *\n" + code})
        return check("a.py", board, **options)

    return checked
