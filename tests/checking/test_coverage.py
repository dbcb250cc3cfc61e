"""What `check` says ran on the firmware, held to what a laptop's Python runs of the same code."""

import sys

import pytest

from bitarcade.checking.judge import check
from tests.commands import save

PROGRAM = """\
yes, no = len("a"), len("")
class Pet:
    def feed(self, food):
        if food:
            return "fed"
        return "hungry"
def numbers():
    for n in range(no):
        yield n
    else:
        yield 9
    yield 10
    print("spent")
if no:
    print(1)
elif no:
    print(2)
elif yes > 1:
    print(3)
elif not yes:
    print(4)
else:
    print(Pet().feed(yes))
for turn in (yes, no):
    if turn:
        continue
    elif no:
        print(5)
    while no:
        print(6)
        if yes:
            break
    if (no and
            yes):
        print(7)
    else:
        if no:
            print(8)
try:
    print(next(numbers()),
          yes // no)
    print(9)
except ValueError:
    print(10)
except ZeroDivisionError:
    print([n for n in range(no)])
finally:
    print(11)
while True:
    if yes:
        break
    print(12)
"""
# Too much for a V1 to compile as it is written, so the bundler shrinks the program.
FILLER = "".join(f"def unused_{n}(value):\n    return value + {n}\n" for n in range(90))


def lines_that_cpython_runs(source):
    ran, before = set(), sys.gettrace()

    def trace(frame, event, _):
        if event == "line" and frame.f_code.co_filename == "a.py":
            ran.add(frame.f_lineno)
        return trace

    sys.settrace(trace)
    try:
        exec(compile(source, "a.py", "exec"), {})
    finally:
        sys.settrace(before)
    return ran


@pytest.mark.slow
@pytest.mark.parametrize("board", ["v1", "v2"])
@pytest.mark.parametrize("filler", ["", FILLER], ids=["as written", "shrunk"])
def test_each_line_is_said_to_have_run_only_if_it_did(folder, board, filler):
    save(folder, {"a.py": PROGRAM + filler})
    ran = lines_that_cpython_runs(PROGRAM)
    said = check("a.py", board, play_ms=500).lines_run["a.py"]
    assert said == {line: line in ran for line in said}
    assert {14, 16, 18, 20, 24, 29, 31, 33, 37} <= said.keys()  # Each test divides a list of lines.
