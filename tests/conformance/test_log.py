"""V2's data log. `same_run` holds its rows, and their times, to the firmware's."""

import pytest

from tests.conformance.harness import both, same_answers, same_run

pytestmark = pytest.mark.slow


def test_rows_have_the_time_first_and_every_heading_so_far():
    code = """
        import log
        log.set_labels("light", "note")
        until(600)
        log.add(light=12, note="a,b\\n-->")
        until(700)
        log.add({"heat": 1 / 3})
        log.add(light="")
        """
    first, second = same_run("v2", code, 800).log
    assert first == {"Time (seconds)": "1.00", "light": "12", "note": "a_b____"}
    assert second == {"Time (seconds)": "1.10", "light": "", "note": "", "heat": "0.3333333"}


def test_each_unit_of_time_has_its_own_column():
    code = """
        import log
        for step, unit in enumerate((log.MILLISECONDS, log.MINUTES, None)):
            log.set_labels(timestamp=unit)
            until(600 + 50 * step)
            log.add(step=step)
        """
    log = same_run("v2", code, 800).log
    assert list(log[2].items()) == [
        ("Time (milliseconds)", ""),
        ("step", "2"),
        ("Time (minutes)", ""),
    ]
    assert log[1]["Time (minutes)"] == "0.01"


def test_mirroring_prints_each_line_and_delete_starts_afresh():
    code = """
        import log
        log.set_labels("a", timestamp=None)
        log.add(a=1)
        log.set_mirroring(True)
        log.add(a="a")
        log.add(b=True, a=-2)
        log.delete()
        log.add(c="c")
        log.add(c=4)
        """
    stubs = same_run("v2", code, 1200)
    assert stubs.printed == "a\na,b\n-2,True\nc\nc\n4\n"
    assert stubs.log == [{"c": "c"}, {"c": "4"}]


def test_the_log_outlives_a_reset():
    code = "import log\nlog.set_labels(timestamp=None)\nlog.add(up=button_a.is_pressed())"
    stubs = same_run("v2", code, 1200, [(590, "hold", "A"), (600, "reset")])
    assert stubs.log == [{"up": "False"}, {"up": "True"}]


def test_a_full_log_raises_after_the_same_row():
    code = """
import log
log.set_labels("text", timestamp=None)
log.add(text="x" * 774)
for size in [1999] * 59 + [1, 1]:
    log.add(text="x" * size)
"""
    for board in both("v2", {"main.py": code}):
        with board:
            while not (board.error or board.finished):
                board.run(100)
            assert (len(board.log), board.error.message) == (60, "[Errno 28] ENOSPC")


def test_log_errors():
    same_answers(
        "v2",
        """
        !import log; log.set_labels(timestamp=None); log.set_mirroring(True)
        log.add(1)
        log.add({}, {})
        log.add({1: 2})
        log.add(a=1, b=None)
        log.add(a=[1])
        log.add()
        log.set_labels(5)
        log.set_labels("a", colour=1)
        log.set_labels(timestamp="s")
        log.set_mirroring()
        log.delete(all=True)
        """,
    )


@pytest.mark.parametrize(
    "row",
    [
        '{"temperature": 1, "sound": 2, "light": 3}',
        '{"x": 1, "y": 2, "z": 3, "strength": 4, "é": 5, "when it fell": 6, "a": 7}',
        'OrderedDict([("temperature", 1), ("sound", 2), ("light", 3)])',
        "temperature=1, sound=2, light=3",
    ],
)
def test_columns_come_in_the_order_that_a_v2_gives_them(row):
    code = f"import log\nfrom collections import OrderedDict\nlog.set_mirroring(1)\nlog.add({row})"
    code = code.replace("log.add", "log.set_labels(timestamp=None)\nlog.add")
    assert len(same_run("v2", code, 900).printed.splitlines()) == 2
