"""pytest loads our plugin for every project in the environment. It must break none of them."""

import pytest

from tests.commands import save

pytestmark = pytest.mark.slow

OPTION = "def pytest_addoption(parser):\n    parser.addoption('--board', default='uno')\n"
FIXTURE = """import pytest
@pytest.fixture
def board(request):
    return request.config.getoption('--board')
"""
RENAMED = FIXTURE.replace("\ndef board", "(name='board')\ndef their_board")
GENERATE = """def pytest_generate_tests(metafunc):
    metafunc.parametrize('board', [metafunc.config.getoption('--board')])
"""
TEST = """import pytest
@pytest.mark.boards("uno", "nano")
def test_it(board, request):
    assert board == request.config.option.board
"""


@pytest.mark.parametrize(
    ("files", "options", "name"),
    [
        ({"conftest.py": OPTION + FIXTURE}, ["--board", "nano"], "test_it"),
        ({"conftest.py": OPTION + GENERATE}, ["--board=v1"], "test_it[v1]"),
        ({"deep/conftest.py": OPTION + FIXTURE}, [], "test_it"),
        ({"theirs.py": OPTION + FIXTURE}, ["-p", "theirs", "--board", "nano"], "test_it"),
        ({"theirs.py": OPTION + RENAMED}, ["-p", "theirs"], "test_it"),
    ],
)
def test_a_project_keeps_its_own_option_fixture_and_marker(pytester, files, options, name):
    save(pytester.path, files | {"deep/test_it.py": TEST})
    result = pytester.runpytest_subprocess("-v", *options)
    result.assert_outcomes(passed=1)
    assert f"::{name} PASSED" in result.stdout.str()


@pytest.mark.parametrize(
    ("conftest", "options"),
    [
        ("", ["--board", "stubs-v1"]),
        ("", ["--board=stubs-v1"]),
        (OPTION, ["--board", "nano", "--bitarcade-board", "stubs-v1"]),
    ],
)
def test_our_option_chooses_the_board_and_the_projects_own_are_found(pytester, conftest, options):
    files = {
        "pytest.ini": "[pytest]\ntestpaths = checks",
        "checks/conftest.py": conftest
        or "def pytest_addoption(parser):\n    parser.addoption('--fast', action='store_true')",
        "checks/test_it.py": "def test_it(board):\n    assert board.on == 'stubs-v1'",
    }
    save(pytester.path, files)
    theirs = ["checks"] if conftest else ["--fast"]
    pytester.runpytest_subprocess(*theirs, *options).assert_outcomes(passed=1)


def test_a_test_file_in_a_games_folder_can_name_plugins(pytester):
    files = {
        "game/bitarcade.toml": "",
        "game/extras.py": "import pytest\n@pytest.fixture\ndef eight():\n    return 8",
        "game/test_it.py": "pytest_plugins = ['extras', 'pytester']\n"
        "def test_it(eight, pytester):\n    assert eight == 8",
    }
    save(pytester.path, files)
    pytester.runpytest_subprocess().assert_outcomes(passed=1)
