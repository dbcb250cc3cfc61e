import os
import subprocess
import sys

import lmc
import pytest

from bitarcade.paths import GAMES, LIB
from tests.games import arcade

INDIRECT = ["LDA &8", "ADD ~5", "OUT", "HLT", "7", "1", "10", "15", "13", "22"]
INDEXED = ["LDA #5", "ADD 7[2]", "OUT", "HLT", "6", "2", "10", "15", "16", "17"]
SIX_SEVENS = [
    "; six times seven",
    "lda 13  // the total so far",
    "add #7",
    "sta 13",
    "lda 12",
    "sub #1",
    "sta 12",
    "brz 9",
    "bra 1",
    "",
    "lda 13",
    "out",
    "hlt",
    "6",
    "dat",
]


@pytest.mark.parametrize(
    ("lines", "outputs"),
    [
        (INDIRECT, [25]),
        (INDEXED, [21]),
        (SIX_SEVENS, [42]),
        ("\n".join(SIX_SEVENS), [42]),
        (iter(INDEXED), [21]),
        (["LDA #999", "OUT", "SUB #1", "BRP 2", "HLT"], list(range(999, -1, -1))),
        (["LDA 4", "OUT", "HLT", "-3"], [-3]),
        (["ADD #5", "OUT"], [5]),
        (["HLT", "OUT"], []),
        ([], []),
    ],
)
def test_run_returns_the_outputs(lines, outputs):
    assert lmc.run(lines) == outputs


def test_run_leaves_the_program_as_it_was():
    lines = list(SIX_SEVENS)
    assert lmc.run(lines) == lmc.run(lines)
    assert lines == SIX_SEVENS


def test_a_loop_that_only_changes_memory_is_not_taken_for_endless():
    for padding in range(8):  # Whichever step happens to be the one remembered.
        body = ["LDA #0"] * padding + ["BRA 1", "OUT", "HLT", "200"]
        counter, done = 4 + len(body), 2 + len(body)
        assert lmc.run([f"LDA {counter}", "SUB #1", f"STA {counter}", f"BRZ {done}", *body]) == [0]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["BRA 1"], "line 1: endless loop"),
        (["LDA #3", "OUT", "BRP 2"], r"line \d: endless loop"),
        (["ADD #1", "OUT", "BRA 1"], r"line \d: too many steps: endless loop\?"),
        (["STA 3", "BRA 1", "0"], r"line \d: too many steps"),
        (["OUT", "HLT", "JMP 1"], "line 3: cannot read 'JMP 1'"),
    ],
)
def test_run_stops_and_names_the_line(lines, message):
    with pytest.raises(ValueError, match=message):
        lmc.run(lines)


def test_importing_it_in_plain_python_does_not_start_the_lesson(tmp_path):
    folders = os.pathsep.join(map(str, (LIB, GAMES, LIB.parent / "sim_stubs")))
    done = subprocess.run(
        [sys.executable, "-B", "-c", f"import lmc; print(lmc.run({INDIRECT}))"],
        env={**os.environ, "PYTHONPATH": folders},
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )
    assert (done.stdout, done.stderr) == ("[25]\n", "")


@pytest.mark.boards("stubs", "v1", "v2")
def test_a_teachers_own_program_can_call_run(board):
    program = f"""
import lmc

def show(lines):
    try:
        print(lmc.run(lines))
    except ValueError as error:
        print(error)

show({INDIRECT})
show({INDEXED})
show({SIX_SEVENS})
show(["OUT", "LDA ~4", "HLT", "9"])
show(["OUT", "BRA 1"])
"""
    board.start({"main.py": program})
    board.run_until(lambda: board.device.finished)
    assert board.printed.splitlines() == [
        "[25]",
        "[21]",
        "[42]",
        "line 2: no data in cell 9",
        "line 1: endless loop",
    ]
    assert not board.frames


@pytest.mark.slow
@pytest.mark.boards("v1")
def test_endless_output_does_not_fill_a_v1(board):
    board.start({"main.py": "import lmc\nlmc.run(['ADD #1', 'OUT', 'BRA 1'])"}, wait=False)
    board.device.run(25_000)
    assert board.error.type == "ValueError"
    assert "too many steps" in board.error.message


@pytest.mark.parametrize(("program", "right", "wrong"), lmc.PROGRAMS)
def test_the_lessons_answers_are_what_its_programs_output(program, right, wrong):
    assert lmc.run(program) == [right] != [wrong]


def press(board, button):
    """Press, and return the line that then scrolls."""
    before = len(board.printed)
    board.press(button)
    board.run_until(lambda: "\n" in board.printed[before:], within_ms=1000)
    board.run(60)  # The listing comes before the question.
    return board.printed.splitlines()[-1]


def test_read_predict_then_step(board):
    board.start("lmc")
    board.run_until(lambda: board.printed == "1:LDA #5\n")
    assert [press(board, "A") for _ in range(4)] == ["2:ADD &5", "3:OUT", "4:HLT", "5:3"]
    question = press(board, "A")
    assert question in ("OUT? A:8 B:10", "OUT? A:10 B:8")
    assert press(board, "A" if "A:8" in question else "B") == "LDA=5"
    board.run(10_000)  # Nothing happens without a press.
    assert [press(board, button) for button in "ABAB"] == ["ADD=8", "OUT=8", "HLT=8", "right"]


@pytest.mark.boards("stubs", "v1")
def test_the_score_counts_right_predictions(board):
    board.start("lmc")
    for number, (_, right, wrong) in enumerate(lmc.PROGRAMS):
        board.run_until(lambda: board.printed.split("\n")[-2:][0].startswith("1:"))
        question = press(board, "B")
        shown = press(board, "A" if f"A:{right if number else wrong} " in question else "B")
        while "=" in shown:
            shown = press(board, "A")
        assert shown == ("right" if number else "wrong")
    board.run_until(lambda: f"game over: {len(lmc.PROGRAMS) - 1}\n" in board.printed)


@pytest.mark.slow
@pytest.mark.boards("v1")
def test_a_v1_has_memory_to_spare_at_every_step_of_every_program(board):
    [lesson] = [game for game in arcade.GAMES if game.name == "lmc"]
    arcade.browse_to(board, lesson)
    arcade.choose(board, lesson)
    while "game over" not in board.printed:
        assert board.now_ms < 60_000
        board.device.press("B")
        for _ in range(20):
            board.run(20)
            assert board.free_heap() >= arcade.HEAP_FLOOR
