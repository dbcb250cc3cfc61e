"""`mark --class`, and rows that have no owner."""

import csv
from pathlib import Path

import pytest

from tests.commands import bitarcade, save

pytestmark = [pytest.mark.usefixtures("folder"), pytest.mark.slow]


def test_everyone_on_the_list_gets_a_row_and_the_rest_are_counted():
    files = {
        "test_task.py": "def test_it(board):\n    assert board.load().x == 1\n",
        "class/8a.csv": 'Name\nAda King\n"=SUM(1,2)"\n',
        "class/king_ada - main.py": "from tools import x",
        "class/king_ada - tools.py": "x = 1",
        "class/main.py": "x = 2",
        "class/photo.png": "",
    }
    save(Path(), files)
    words = "--tests", "test_task.py", "--class", "class/8a.csv", "--on", "v1"
    result = bitarcade("mark", "class", *words)
    with open("marks.csv", encoding="utf-8-sig", newline="") as file:
        rows = {row["Name"]: (row["Total"], row["Note"]) for row in csv.DictReader(file)}
    assert rows.pop("main.py")[1].endswith("No owner: it fits nobody on the class list.")
    absent = "No mark: a row with no owner may be theirs. Nothing was handed in under this name."
    assert rows == {"'=SUM(1,2)": ("", absent), "Ada King": ("1", "")}
    assert result.exit_code == 1
    assert "1 row has no owner. Put one pupil's name" in result.stdout
    assert "Not marked: photo.png" in result.stderr


def test_the_note_says_how_to_mend_a_rule_that_tests_cannot_reach():
    files = {
        "test_task.py": "def test_a(board):\n    board.load()\n"
        "def test_b(board):\n    board.load().rule()\n",
        "class/ada.py": "def main():\n    def rule():\n        pass\nmain()\n",
        "class/ben.py": "if __name__ == '__main__':\n    def rule():\n        pass\n",
    }
    save(Path(), files)
    bitarcade("mark", "class", "--tests", "test_task.py", "--on", "v1")
    with open("marks.csv", encoding="utf-8-sig", newline="") as file:
        rows = [(row["Total"], row["Note"]) for row in csv.DictReader(file)]
    mend = "where a test cannot reach it. Move it above that block, with no indent."
    assert rows == [
        ("1", f"{name}.py defines rule inside another block, at line 2, {mend}")
        for name in ("ada", "ben")
    ]
