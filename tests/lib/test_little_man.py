import pytest
from assembler import assemble
from little_man import steps


def trace(program, *limit):
    return list(steps(assemble(program.split(",")), *limit))


def test_each_step_gives_its_line_its_name_and_the_accumulator():
    assert trace("LDA #9,SUB 6,STA 6,OUT,HLT,2") == [
        (1, "LDA", 9),
        (2, "SUB", 7),
        (3, "STA", 7),
        (4, "OUT", 7),
        (5, "HLT", 7),
    ]


@pytest.mark.parametrize(("operand", "value"), [("#4", 4), ("&4", 6), ("~4", 30), ("4[1]", 20)])
@pytest.mark.parametrize(("name", "sign", "start"), [("LDA", 1, 0), ("ADD", 1, 1), ("SUB", -1, 1)])
def test_the_four_address_modes(name, sign, start, operand, value):
    assert trace(f"LDA #1,{name} {operand},HLT,6,20,30")[-1][2] == start + sign * value


@pytest.mark.parametrize(("operand", "cell"), [("&4", 4), ("~4", 6), ("4[1]", 5)])
def test_sta_changes_one_cell(operand, cell):
    cells = assemble(["LDA #99", f"STA {operand}", "HLT", "6", "0", "0"])
    list(steps(cells))
    assert [number for number, each in enumerate(cells[3:], 4) if each[3] == 99] == [cell]


@pytest.mark.parametrize(
    ("name", "taken_for"), [("BRA", [-1, 0, 1]), ("BRZ", [0]), ("BRP", [0, 1])]
)
@pytest.mark.parametrize("operand", ["4", "&4", "#4", "~5", "1[3]"])
def test_when_each_branch_is_taken(name, taken_for, operand):
    for value in (-1, 0, 1):
        lines = [step[0] for step in trace(f"LDA #{value},{name} {operand},OUT,HLT,4")]
        assert lines == ([1, 2, 4] if value in taken_for else [1, 2, 3, 4])


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("OUT,LDA &5,HLT,7", "line 2: no data in cell 5"),
        ("LDA &0,HLT,7", "line 1: no data in cell 0"),
        ("LDA &-1,HLT,7,7", "line 1: no data in cell -1"),
        ("ADD &2,HLT", "line 1: no data in cell 2"),
        ("ADD ~3,HLT,40", "line 1: no data in cell 40"),
        ("SUB 3[1],HLT,7", "line 1: no data in cell 4"),
        ("STA 2,HLT", "line 1: no data in cell 2"),
        ("STA #3,HLT,0", "line 1: STA needs an address"),
        ("BRA 0", "line 1: no cell 0"),
        ("LDA #1,BRZ 4,HLT", "line 2: no cell 4"),
        ("OUT,7", "line 2: data needs HLT before it"),
        ("# Title,,LDA 9", "line 3: no data in cell 9"),
    ],
)
def test_a_mistake_names_its_line(program, message):
    with pytest.raises(ValueError) as caught:
        trace(program)
    assert str(caught.value) == message


def test_the_step_limit_is_exact():
    assert len(trace("OUT,OUT,HLT", 3)) == 3
    with pytest.raises(ValueError, match="line 3: too many steps"):
        trace("OUT,OUT,HLT", 2)
