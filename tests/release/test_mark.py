"""`mark`, on hand-ins whose layout says whose they are."""

import csv
import shutil
from pathlib import Path

import pytest

from tests.release.desk import bitarcade

TESTS = """
def test_a_shows_a_heart(board):
    board.start(".")
    board.press("A")
    board.expect("09090:99999:99999:09990:00900")

def test_each_heart_is_worth_ten(board, record_property):
    rules = board.load()
    record_property("points for three", rules.points(3))
    assert rules.points(3) == 30
"""
ANSWER = """\
from microbit import *
def points(hearts):
    return hearts * {}
display.show(Image.ASLEEP)
while True:
    if button_a.was_pressed():
        display.show(Image.HEART)
    sleep(20)
"""
RIGHT, HALF_RIGHT = ANSWER.format(10), ANSWER.format(5)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def sheet(name="marks.csv"):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return {row["Name"]: row for row in csv.DictReader(file)}


def totals(name="marks.csv"):
    return {pupil: row["Total"] for pupil, row in sheet(name).items()}


def test_the_sheet_and_the_feedback():
    write({"test_task.py": TESTS, "8b/Ada King/main.py": RIGHT, "8b/Ben Okri/main.py": HALF_RIGHT})
    assert "Ada King" in bitarcade("mark", "8b", "--tests", "test_task.py")
    assert totals() == {"Ada King": "2", "Ben Okri": "1"}
    ben = sheet()["Ben Okri"]
    assert ben["points for three"] == "15" and "Ben Okri" in ben["File"] and "Note" in ben
    for words, mark in ("shows a heart", "1"), ("worth ten", "0"):
        assert [ben[title] for title in ben if words in title.replace("_", " ")] == [mark]
    [feedback] = Path("marks-feedback").glob("*Ben*")
    assert "worth ten" in feedback.read_text("utf-8").replace("_", " ")


@pytest.mark.slow
def test_a_moodle_zip_on_a_v1_and_an_earlier_sheet():
    write({"test_task.py": TESTS, "8b.csv": "earlier"})
    write({"moodle/Ada King_123_assignsubmission_file/main.py": RIGHT})
    write({"moodle/Ben Okri_124_assignsubmission_file/main.py": HALF_RIGHT})
    zipped = shutil.make_archive("download", "zip", "moodle")
    words = "mark", zipped, "--tests", "test_task.py", "-o", "8b.csv", "--on", "v1"
    bitarcade(*words, status=1)
    assert Path("8b.csv").read_text() == "earlier"
    bitarcade(*words, "--overwrite")
    assert totals("8b.csv") == {"Ada King": "2", "Ben Okri": "1"}
    assert list(Path("8b-feedback").glob("*Ada*"))


@pytest.mark.slow
def test_the_last_version_of_one_teams_assignment():
    write(
        {
            "test_task.py": TESTS,
            "Submitted files/Ada King/Hearts/Version 1/main.py": HALF_RIGHT,
            "Submitted files/Ada King/Hearts/Version 2/main.py": RIGHT,
            "Submitted files/Ada King/Pong/Version 1/main.py": HALF_RIGHT,
            "Submitted files/Ben Okri/Hearts/Version 1/main.py": HALF_RIGHT,
        }
    )
    bitarcade("mark", "Submitted files", "--tests", "test_task.py", "--assignment", "Hearts")
    assert totals() == {"Ada King": "2", "Ben Okri": "1"}
