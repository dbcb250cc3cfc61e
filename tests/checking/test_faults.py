"""In `check`, whatever goes wrong with one program costs only its row."""

import errno
import json
import os
import shutil
import subprocess
import sys
import time

import pytest

from bitarcade import workers
from bitarcade.checking import judge
from bitarcade.checking.reading import type_checker
from bitarcade.frontends.classroom.editing import verdicts
from bitarcade.program.targets import resolve
from tests.commands import bitarcade, save, zipped

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("folder")]

QUICKLY = ("--board", "v2", "--for", "100")


def elifs(count):
    branches = "".join(f"elif x == {n}:\n    x = 0\n" for n in range(count))
    return f"import time\nx = time.ticks_ms()\nif x < 0:\n    x = 1\n{branches}"


def test_a_long_chain_passes_and_one_past_the_limit_costs_only_its_row(tmp_path):
    save(tmp_path, {f"class/{count}.py": elifs(count) for count in (100, 140, 400)})
    rows = json.loads(bitarcade("check", "class", *QUICKLY, "--json").stdout)
    assert [row["passed"] for row in rows] == [True, True, False]
    assert "nested too deeply" in rows[2]["problems"][0]["what"]


def test_an_exception_of_ours_is_neither_a_pass_nor_a_failure(tmp_path, monkeypatch):
    each, read = workers.each, judge.read
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    monkeypatch.setattr(workers, "each", lambda function, jobs, isolate: each(function, jobs))
    monkeypatch.setattr(judge, "read", lambda b, m: {}["bug"] if b.name == "ben" else read(b, m))
    save(tmp_path, {f"class/{name}.py": "x = 1" for name in ("ada", "ben", "cai")})
    result = bitarcade("check", "class", *QUICKLY)
    assert result.exit_code == 1
    assert "ben.py   NOT CHECKED" in result.stdout and "KeyError: 'bug'" in result.stdout
    assert "2 of 3 programs pass. 1 could not be checked." in result.stdout
    rows = json.loads(bitarcade("check", "class", *QUICKLY, "--json").stdout)
    assert [row["passed"] for row in rows] == [True, None, True]
    assert "KeyError" in bitarcade("check", "class/ben.py", *QUICKLY).stdout


@pytest.mark.parametrize(
    ("setting", "value", "cause"),
    [
        ("_SECONDS", 0, "took more than 0 s"),
        ("find_ty_bin", lambda: "gone", "could not be started"),
        ("find_ty_bin", lambda: sys.executable, "stopped without an answer"),
    ],
)
def test_no_verdict_is_given_without_the_type_checker(tmp_path, monkeypatch, setting, value, cause):
    monkeypatch.setattr(type_checker, setting, value)
    save(tmp_path, {"class/ada.py": "if input():\n    len(1, 2)"})
    result = bitarcade("check", "class", *QUICKLY)
    assert result.exit_code == 1
    assert "ada.py   NOT CHECKED" in result.stdout and f"ty, {cause}" in result.stdout
    assert cause in verdicts.for_page(judge.check("class/ada.py", "v2"))["headline"]
    [found] = verdicts.by_reading(resolve(["class/ada.py"])[0])
    assert found["warning"] and cause in str(found)


def test_a_full_temporary_disk_is_an_error_and_no_verdict(tmp_path, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", full)
    save(tmp_path, {"ada.py": "never_checked_before = 1"})
    result = bitarcade("check", "ada.py", *QUICKLY)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "cannot write in the temporary folder" in result.stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows has no signal that can be handled")
def test_sigterm_leaves_nothing_in_the_temporary_folder(tmp_path):
    save(tmp_path, {"class.zip": zipped({f"{n}.py": f"x = {n}" for n in range(50)})})
    (temp := tmp_path / "temp").mkdir()
    command = [sys.executable, "-m", "bitarcade", "check", "class.zip"]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(temp)}) as checking:
        # Wait until a worker has a copy of a program, for the type checker.
        while checking.poll() is None and not any("ty.toml" in f for _, _, f in os.walk(temp)):
            time.sleep(0.002)
        checking.terminate()
    assert (checking.returncode, list(temp.iterdir())) == (1, [])
