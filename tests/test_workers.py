import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from bitarcade import disk, workers
from bitarcade.errors import BitarcadeError
from bitarcade.faults import Fault
from tests.commands import save

# Modules that we import, that Python imports for `-c`, and that are only tried for.
NAMES = "signal random click pickle linecache unicorn msvcrt _winapi org".split()
HAND_INS = {f"{name}.py": f"open('ran {name}', 'w').close()" for name in NAMES}


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)


@pytest.mark.parametrize("count", [0, 1, 2, 5])
def test_results_come_in_the_order_of_the_jobs(count):
    assert list(workers.each(pow, [(2, n) for n in range(count)])) == [1, 2, 4, 8, 16][:count]


def test_a_workers_error_keeps_its_place():
    with pytest.raises(BitarcadeError, match=r"^lost\.py: "):
        list(workers.each(disk.read_bytes, [(Path("lost.py"), 1)] * 3))


@pytest.mark.parametrize("cores", [1, 2, 8])
def test_a_worker_that_dies_or_raises_costs_only_its_job(monkeypatch, cores):
    monkeypatch.setattr(os, "cpu_count", lambda: cores)
    jobs = [("{}['key']",), ("__import__('os')._exit(1)",), ("7",), ("__import__('os')._exit(1)",)]
    raised, died, fine, last = workers.each(eval, jobs, isolate=True)
    assert "KeyError: 'key'" in raised.what and "was stopped" in died.what
    assert (fine, type(last)) == (7, Fault)


def test_a_full_disk_stops_every_job():
    with pytest.raises(BitarcadeError, match="cannot write in the temporary folder"):
        list(workers.each(exec, [("import errno; raise OSError(errno.ENOSPC, 'Full')",)] * 3))


def test_a_worker_that_dies_leaves_no_temporary_files():
    jobs = [("__import__('tempfile').mkdtemp()",), ("__import__('os')._exit(1)",)]
    folder, _ = workers.each(eval, jobs, isolate=True)
    assert not os.path.exists(folder)


def test_a_worker_is_our_own_child_in_our_own_environment(tmp_path):
    """With a launcher in between, killing a worker as it starts would leave a process behind."""
    worker = workers.Worker(tmp_path)
    try:
        assert psutil.Process(worker.call(os.getpid, ())).ppid() == os.getpid()
        assert worker.call(eval, ("__import__('sys').prefix",)) == sys.prefix
    finally:
        worker.end()


def test_a_worker_has_no_folder_of_the_users_on_its_path(tmp_path, monkeypatch):
    here = save(tmp_path / "here", {**HAND_INS, "sitecustomize.py": "open('ran site', 'w')"})
    there = save(tmp_path / "there", HAND_INS)
    monkeypatch.chdir(here)
    monkeypatch.setenv("PYTHONPATH", str(here))
    monkeypatch.setattr(sys, "path", [*sys.path, "", ".", str(here), str(there)])
    path, *_ = workers.each(eval, [("__import__('sys').path",)] * 3)
    assert not {here, there} & {Path(entry).resolve() for entry in path}
    assert not list(here.glob("ran *"))


@pytest.mark.slow
@pytest.mark.parametrize("variables", [{}, {"PYTHONPATH": "."}])
def test_check_runs_no_hand_in_that_is_named_like_a_module(tmp_path, variables):
    save(tmp_path, HAND_INS)
    command = [sys.executable, *"-m bitarcade check . --board v1 --for 1".split()]
    done = subprocess.run(
        command, cwd=tmp_path, env=os.environ | variables, capture_output=True, text=True
    )
    assert f"of {len(NAMES)} programs pass" in done.stdout, done.stderr
    assert not list(tmp_path.glob("ran *"))


def test_busy_workers_end_with_a_parent_that_is_killed():
    script = (
        "import os; os.cpu_count = lambda: 2; from bitarcade import workers; "
        "list(workers.each(exec, [('print(flush=True)\\nwhile True: pass',)] * 3))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as parent:
        assert parent.stderr.readline().isspace() and parent.stderr.readline().isspace()
        family = psutil.Process(parent.pid).children(recursive=True)
        parent.kill()
        parent.stderr.read()  # It ends when the last process that holds it has gone.
    assert len(family) >= 2
    while any(map(is_alive, family)):
        time.sleep(0.01)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
