"""A project that mocks `microbit` for itself gets what it gets without us, or is told why not."""

import pytest

from tests.commands import save

pytestmark = pytest.mark.slow

LAMP = "from microbit import *\ndef light():\n    display.show(Image.HEART)\n"
MOCK = """import sys, importlib, pytest
from unittest import mock
fake = mock.MagicMock(__all__=["display", "Image"])
"""
MODULE = "from unittest.mock import Mock\ndisplay, Image = Mock(), Mock()\n"
INSTALL = MOCK + "sys.modules['microbit'] = fake\n"


def two_tests(top="import lamp, microbit as fake", inside="pass"):
    """The second is wrong, and has to fail."""
    return f"""{top}
def test_right(monkeypatch):
    {inside}
    lamp.light()
    fake.display.show.assert_called()
def test_wrong(monkeypatch):
    {inside}
    lamp.light()
    fake.display.show.assert_not_called()
"""


WAYS = {
    "inline": {"test_it.py": two_tests(INSTALL + "import lamp")},
    "module of its own": {
        "fake.py": MODULE,
        "test_it.py": two_tests("import sys, fake\nsys.modules['microbit'] = fake\nimport lamp"),
    },
    "setdefault": {
        "test_it.py": two_tests(MOCK + "sys.modules.setdefault('microbit', fake)\nimport lamp")
    },
    "conftest": {"conftest.py": INSTALL},
    "conftest that calls a package": {"conftest.py": "import kit", "kit/__init__.py": INSTALL},
    "file": {"microbit.py": MODULE},
    "package": {"microbit/__init__.py": MODULE},
    "pythonpath": {"mocks/microbit.py": MODULE, "pytest.ini": "[pytest]\npythonpath = mocks"},
    "patch.dict": {
        "test_it.py": two_tests(
            MOCK + "with mock.patch.dict('sys.modules', microbit=fake):\n    import lamp"
        )
    },
    "monkeypatch": {
        "test_it.py": two_tests(
            MOCK,
            "monkeypatch.setitem(sys.modules, 'microbit', fake); "
            "lamp = importlib.reload(importlib.import_module('lamp'))",
        )
    },
}


def project(folder, files):
    return save(folder, {"bitarcade.toml": "", "lamp.py": LAMP, "test_it.py": two_tests()} | files)


@pytest.mark.parametrize("way", WAYS)
def test_the_right_test_passes_and_the_wrong_one_fails(pytester, way):
    project(pytester.path, WAYS[way])
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["FAILED test_it.py::test_wrong*"])


@pytest.mark.parametrize(
    "top",
    [
        "from kit import fake\nimport lamp",
        "import lamp\nfrom kit import fake",
        "import sys\nsys.path.insert(0, 'mocks')\nimport lamp, microbit as fake",
    ],
)
def test_a_mock_that_is_found_only_by_running_stops_the_tests_with_the_cause(pytester, top):
    files = {"kit/__init__.py": INSTALL, "mocks/microbit.py": MODULE, "test_it.py": two_tests(top)}
    project(pytester.path, files)
    result = pytester.runpytest_subprocess()
    assert "passed" not in result.parseoutcomes()
    result.stdout.fnmatch_lines(["*microbit has been replaced with a mock*"])


@pytest.mark.parametrize("way", ["inline", "file"])
def test_one_pupils_mock_leaves_the_others_their_stubs(pytester, way):
    on_the_stubs = """
from unittest import mock
import lamp
def test_stubs():
    from microbit_sim import board
    lamp.light()
    board.run(100)
    assert board.screen.startswith("09090")
    with mock.patch("lamp.display") as display:
        lamp.light()
    display.show.assert_called_once()
"""
    for name, files in (("ada", None), ("ben", WAYS[way]), ("cai", None)):
        project(pytester.path / name, files or {"test_it.py": on_the_stubs})
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(passed=3, failed=1)
    result.stdout.fnmatch_lines(["FAILED ben?test_it.py::test_wrong*"])


def test_a_program_that_only_reads_or_frees_sys_modules_keeps_the_stubs(pytester):
    frees = "import sys\ndef free():\n    if 'music' in sys.modules: del sys.modules['music']"
    test = "import lamp\ndef test_it():\n    lamp.light()"
    project(pytester.path, {"lamp.py": LAMP + frees, "test_it.py": test})
    pytester.runpytest_subprocess().assert_outcomes(passed=1)


def test_the_board_fixture_still_plays_the_folders_program(pytester):
    test = "def test_it(board):\n    board.start()\n    assert board.printed == 'mine\\n'"
    project(pytester.path, {"conftest.py": INSTALL, "main.py": "print('mine')", "test_it.py": test})
    pytester.runpytest_subprocess().assert_outcomes(passed=1)
