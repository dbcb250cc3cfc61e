import pytest
from assembler import NAMES, assemble
from hypothesis import given
from hypothesis import strategies as st

UNDERSTOOD = {
    "LDA #7": ["LDA", "#", 7],
    "LDA &7": ["LDA", "&", 7],
    "LDA ~7": ["LDA", "~", 7],
    "LDA 7[2]": ["LDA", "&", 9],
    "LDA &7[-2]": ["LDA", "&", 5],
    "LDA 7": ["LDA", "&", 7],
    "LDA 08": ["LDA", "&", 8],
    "lda#7": ["LDA", "#", 7],
    " \tAdd   7 [ 2 ] \r\n": ["ADD", "&", 9],
    "sub # -2": ["SUB", "#", -2],
    "LDA #7 # seven": ["LDA", "#", 7],
    "STA 9 ; keep it, in cell #9": ["STA", "&", 9],
    "BRZ 3 // done?": ["BRZ", "&", 3],
    "out #show": ["OUT", "#", 0],
    "HLT": ["HLT", "#", 0],
    "-12": ["DAT", "#", -12],
    "+12 # a dozen": ["DAT", "#", 12],
    "dat 5": ["DAT", "#", 5],
    "DAT": ["DAT", "#", 0],
}
NONSENSE = [
    *["MUL #2", "INP", "LDA", "LDA #", "LDA x", "LDA 1 2", "LDA #1.5", "LDA #--5", "LDA ##5"],
    *["LDA 7[2", "LDA 7]", "LDA 7[]", "LDA [2]", "LDA 1[2][3]", "LDA #7[2]", "LDA ~7[2]"],
    *["OUT 5", "OUT #5", "HLTS", "DAT #7", "#7", "7 8", "2.5", "-", "loop LDA 5", "LDA 5, OUT"],
]


@pytest.mark.parametrize("text", UNDERSTOOD)
def test_what_a_teacher_types_is_understood(text):
    assert assemble([text]) == [[1, *UNDERSTOOD[text]]]


@pytest.mark.parametrize("text", NONSENSE)
def test_nonsense_is_quoted_with_its_line(text):
    with pytest.raises(ValueError) as caught:
        assemble(["OUT", "", text])
    assert str(caught.value) == f"line 3: cannot read {text!r}"


def test_blank_lines_and_comments_take_no_cell_but_are_counted_as_lines():
    lines = ["# 1. Load", "", "OUT", "  ; note", "//", "#", 7]
    assert assemble(lines) == [[3, "OUT", "#", 0], [7, "DAT", "#", 7]]


@given(st.sampled_from(["", *NAMES]), st.text("#&~[]-/; 07x²", max_size=6))
def test_any_line_is_read_or_refused_by_number(name, rest):
    try:
        cells = assemble([name + rest])
    except ValueError as error:
        assert str(error).startswith("line 1: cannot read")
    else:
        assert [cell[1] for cell in cells] in ([name or "DAT"], [] if not name else None)


@pytest.mark.boards("v1", "v2")
def test_the_firmware_reads_lines_as_the_laptop_does(board):
    lines = [*UNDERSTOOD, *NONSENSE]
    program = """
from assembler import assemble
for text in open("lines.txt").read().split("|"):
    try:
        print(assemble([text])[0][1:])
    except ValueError as error:
        print(error)
"""
    board.start({"main.py": program, "lines.txt": "|".join(lines).encode()})
    board.run_until(lambda: board.device.finished)
    assert board.printed.splitlines() == [
        *map(str, UNDERSTOOD.values()),
        *(f"line 1: cannot read {text!r}" for text in NONSENSE),
    ]
