"""Class lists, as schools' systems and spreadsheets save them."""

import pytest

from bitarcade.errors import BitarcadeError
from bitarcade.handins.class_list import read_class_list
from tests.commands import zipped


def names(tmp_path, data):
    (tmp_path / "8a.csv").write_bytes(data.encode() if isinstance(data, str) else data)
    return read_class_list(tmp_path / "8a.csv").names


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Ada King\n\n João  Silva \n",
        "Year 8 Computing\nClass list:\nAda King\nJoão Silva\n",
        "Name\rAda King\rJoão Silva",
        "Ada,King\r\nJoão,Silva\r\n",
        "1,Ada King,8A,ada@school.example\n2,João Silva,8A,js@school.example\n",
        "Year 8 Computing;;\n;;\nSurname;Forename;Form\nKing;Ada;8A\nSilva;João;8A\n;;\n",
        "sep=;\nName;Vorname\nKing;Ada\nSilva;João\n",
        "8A,\nChild,House\nAda King,Red\nJoão Silva,Blue\n",
        "Students,\nID,Name\n7,Ada King\n8,João Silva\n",
        "Student name\tFirst name\tNotes\nAda King\tAda\tlate, again\nJoão Silva\tJoão\t\n",
        '"Class:","8A"\n"ID","Full Name"\n7,"Ada King"\n"ID","Full Name"\n8,"João Silva"\n',
    ],
)
def test_each_form_gives_the_same_names(tmp_path, text, encoding):
    assert names(tmp_path, text.encode(encoding)) == ["Ada King", "João Silva"]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (zipped({"xl/workbook.xml": ""}), "CSV UTF-8"),
        ("Name\n", "it has 0 names"),
        ("Ada\n" * 501, "it has 501 names"),
        ("Ada,King,Red\nBen,Okri,Blue\n", "which of Ada, King, Red"),
        ('Name\n"Ada King\nBen Okri\n', "cannot be read"),
    ],
    ids=["workbook", "empty", "long", "no headings", "open quote"],
)
def test_a_list_that_cannot_be_read_says_why(tmp_path, data, said):
    with pytest.raises(BitarcadeError, match=said):
        names(tmp_path, data)


@pytest.mark.parametrize(
    "pupils",
    [
        ["Ada,King", "Ben,Childs", "Cai,Wu"],
        ["Ada,King", "Ben,Last", "Cai,Wu"],
        ["Wu, Cai (8A)", "King, Ada"],
        ["Cai Wu (8A)", "Ada King", "Ben Okri"],
        ["Cai Wu 8A", "Ada King", "Ben Okri 8B"],
    ],
)
def test_no_name_is_taken_for_a_heading_or_a_title(tmp_path, pupils):
    whole = [" ".join(one.replace(",", " ").split()) for one in pupils]
    assert names(tmp_path, "\n".join(pupils)) == whole
