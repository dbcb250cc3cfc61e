"""The mark sheet, as a spreadsheet reads it, and the feedback beside it."""

import codecs
import csv
import io
from pathlib import Path

import pytest

from bitarcade.errors import BitarcadeError
from bitarcade.handins.pupils import HandIn
from bitarcade.marking import sheet
from bitarcade.marking.results import Marked, Result

pytestmark = pytest.mark.usefixtures("folder")


def cells(tests, marks, delimiter=","):
    data = sheet.as_csv(tests, marks)
    assert data.startswith(codecs.BOM_UTF8)
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter))


def test_each_test_and_each_value_has_a_column():
    results = {
        "test_a": Result(values=[("score", -3), ("ms", 1.5), ("ms", 2)]),
        "test_b": Result(False, values=[("score", "none")]),
        "test_c": Result(None),
    }
    ben = Marked(HandIn("Ben", file="ben.py"), problem="line 1: bad.\nMend it.")
    headings, *rows = cells(list(results), [ben, Marked(HandIn("Zoë, 李"), results)])
    values = ["score (test_a)", "ms", "ms 2", "score (test_b)"]
    assert headings == ["Name", *results, "Total", *values, "File", "Note"]
    assert rows == [
        ["Ben", "0", "0", "0", "0", "", "", "", "", "ben.py", "line 1: bad."],
        ["Zoë, 李", "1", "0", "", "1", "-3", "1.5", "2", "none", "", ""],
    ]


def test_a_crash_does_not_run_into_the_rest_of_the_note():
    results = {"a": Result(False, crash="code 989"), "b": Result(None, "no robot.")}
    _, row = cells(list(results), [Marked(HandIn("Ada", note="Late."), results)])
    assert row[-1] == "It crashed: code 989. 1 of 2 tests not marked: no robot. Late."


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+1", "@A1", "\t=1", "\r\n=1", "a;=1", 'a;"=1'])
def test_no_text_becomes_a_formula(text, delimiter):
    one = Marked(HandIn(text, file=text, note=text), {text: Result(values=[(text, text)])})
    starts = {cell.strip()[:1] for row in cells([text], [one], delimiter) for cell in row}
    assert not starts & set("=+-@")


def test_everybody_has_a_feedback_file_of_their_own_and_old_ones_go():
    sheet.write(Path("marks.csv"), [], [Marked(HandIn("Gone"))])
    Path("marks-feedback/mine.txt").write_text("the teacher's own")
    names = ["ada", "Ada", "ben (in/a.py)", "..", "con"]
    sheet.write(Path("marks.csv"), [], [Marked(HandIn(name)) for name in names])
    written = {file.name for file in Path("marks-feedback").iterdir()}
    assert written == {"ada.txt", "Ada~2.txt", "ben (in_a.py).txt", "_.txt", "_con.txt", "mine.txt"}


def test_a_sheet_is_not_given_a_name_that_excel_would_refuse():
    with pytest.raises(BitarcadeError, match=r"Call it 8b\.csv"):
        sheet.check_writable(Path("8b.XLSX"), overwrite=True)


def test_feedback_says_which_case_gave_each_value():
    results = {f"test_double[{n}]": Result(values=[("got", n * 2)]) for n in (2, 3)}
    text = sheet.feedback(Marked(HandIn("Ada", Path("ada.py")), results), list(results))
    assert text.endswith("passed.\n\ngot (test_double[2]): 4\ngot (test_double[3]): 6\n")


def test_a_pupil_with_no_program_is_told_what_to_hand_in():
    assert "Hand in your .py file" in sheet.feedback(Marked(HandIn("Ada")), ["test_a"])
