"""Follows docs/first-lesson.md as a teacher would. tests/cli/test_install.py covers installing."""

import shlex
import subprocess
import sys

import pytest

from bitarcade.program.changes import Change, parse_diff
from tests.pages import DOCS, blocks


def type_in(command, folder):
    words = shlex.split(command)
    words = words[1:] if words[0] == "python" else ["-m", *words]
    done = subprocess.run(
        [sys.executable, *words],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=300,
    )
    return done.returncode, done.stdout + done.stderr


@pytest.mark.slow
def test_the_lesson_ends_with_a_hex_of_the_changed_game(board, tmp_path):
    game, tests = tmp_path / "dodge/main.py", tmp_path / "dodge/test_dodge.py"
    to_edit = iter([game, tests])
    printed, failed = "", []
    for language, text in blocks(DOCS / "first-lesson.md"):
        if language == "sh":
            results = {command: type_in(command, tmp_path) for command in text.splitlines()}
            printed = "".join(output for _, output in results.values())
            failed += [command for command, (status, _) in results.items() if status]
        elif language == "text":
            for line in text.splitlines():
                assert line in printed
        elif language == "python":
            tests.write_text(f"{tests.read_text('utf-8')}\n\n{text}", "utf-8")
        else:
            file = next(to_edit)
            change = Change(file.name, "", parse_diff(text))
            file.write_text(change.apply(file.read_text("utf-8")), "utf-8")

    # The tests fail twice on purpose, and no board is plugged in.
    assert failed == ["python -m pytest dodge"] * 2 + ["bitarcade flash dodge"]
    assert "no micro:bit was found" in printed
    for model in ("v1", "v2"):
        flashed = board.partner(model)
        flashed.start(tmp_path / "build/dodge.hex")
        flashed.press("A", times=3)
        flashed.run(100)
        assert flashed.screen.row(4) == "00005"
