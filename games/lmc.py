"""A Little Man Computer: read a program, predict its output, then step through it.

Controls: A shows the next cell, B skips to the question. A or B answers, then each press is a step.
"""

from assembler import assemble
from controls import B
from little_man import MAX_STEPS, steps
from marking import mark
from questions import ask, prompt
from scores import game_over

ICON = "00900:99999:00900:09090:09090"

# page: no data
KEY = "#7 is 7 itself, &7 is in cell 7, ~7 is in the cell that cell 7 names, 7[2] is in cell 7+2"

# Each program comes with its output, and a wrong answer to offer beside that.
PROGRAMS = [
    (["LDA #5", "ADD &5", "OUT", "HLT", 3], 8, 10),
    (["LDA &8", "ADD ~5", "OUT", "HLT", 7, 1, 10, 15, 13, 22], 25, 22),
    (["LDA #5", "ADD 7[2]", "OUT", "HLT", 6, 2, 10, 15, 16, 17], 21, 15),
    (["LDA #7", "SUB #3", "BRP 2", "OUT", "HLT"], -2, 1),
]  # type: list


def try_out(lines: list, max_steps: int) -> None:
    """Run a program without keeping its outputs: an endless loop's would fill a V1's memory."""
    earlier = None
    for count, step in enumerate(steps(assemble(lines), max_steps)):
        line, name, _ = step
        if step == earlier:  # The same line and accumulator again, and no cell has changed.
            raise ValueError("line %d: endless loop" % line)
        if name == "STA":
            earlier = None
        elif count % 50 == 0:  # Remember a step now and then, to see if it comes round again.
            earlier = step


def run(lines: list, max_steps: int = MAX_STEPS) -> list:
    """Run a program, given as a list of strings, and return the list of its outputs.

    A bad line, a bad address or an endless loop raises a ValueError that names the line.
    """
    if isinstance(lines, str):
        lines = lines.split("\n")
    elif not isinstance(lines, list):
        lines = list(lines)
    try_out(lines, max_steps)
    return [value for _, name, value in steps(assemble(lines), max_steps) if name == "OUT"]


def show_cells(lines: list) -> None:
    for address, line in enumerate(lines, 1):
        if prompt("%d:%s" % (address, line)) == B:
            return


def print_listing(lines: list) -> None:
    """The LEDs hold one cell at a time, but a computer can show them all."""
    for address, line in enumerate(lines, 1):
        print("%d:%s" % (address, line))
    print(KEY)


def step_through(lines: list) -> None:
    """After each instruction, show its name and what is now in the accumulator."""
    for _line, name, accumulator in steps(assemble(lines)):
        prompt("%s=%d" % (name, accumulator))


def play() -> None:
    while True:
        score = 0
        for lines, right, wrong in PROGRAMS:
            show_cells(lines)
            print_listing(lines)
            correct = ask("OUT?", right, wrong)
            step_through(lines)
            score += mark(correct)  # page: show
        game_over("lmc", score)


if __name__ == "__main__":
    play()
