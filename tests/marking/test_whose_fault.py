"""An exception in a league counts against the rule, wherever bitarcade is installed."""

import pytest

from bitarcade.marking import session
from bitarcade.paths import GAMES, LIB, ROOT, SIM_STUBS


@pytest.mark.parametrize(
    ("file", "is_fault"),
    [
        (LIB / "aiming.py", False),
        (GAMES / "orchard.py", False),
        (SIM_STUBS / "microbit/__init__.py", False),
        (ROOT / "marking/work.py", True),
    ],
)
def test_an_answer_that_a_game_cannot_use_is_no_fault_of_ours(
    monkeypatch, tmp_path, file, is_fault
):
    monkeypatch.setattr(session, "_OUR_CODE", ROOT)  # As in a wheel, the games are inside it.
    with pytest.raises(OverflowError) as failure:
        exec(compile("answer - 1.5", file, "exec"), {"answer": 10**400})
    failure.traceback = failure.traceback[1:]  # A teacher's file is not under ROOT, as this is.
    task = session.Task(tmp_path / "test_task.py", "v2", tmp_path)
    assert session._MarkingPlugin(task, tmp_path)._is_fault(failure) == is_fault
