"""Runs the installed commands as a user would, and measures them."""

import contextlib
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The most that the command and its workers were seen to hold at once."""


def _installed(program: str) -> str:
    return str(Path(sys.executable).with_name(program))


def cost(folder: Path, program: str, *arguments: str) -> Cost:
    command, quiet = [_installed(program), *arguments], subprocess.DEVNULL
    start, most = time.perf_counter(), 0
    with psutil.Popen(command, cwd=folder, stdin=quiet, stdout=quiet, stderr=quiet) as process:
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                crew = (process, *process.children(recursive=True))
                most = max(most, sum(one.memory_info().rss for one in crew))
            time.sleep(min(0.1, (time.perf_counter() - start) / 40))
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(time.perf_counter() - start, most / 1e6)


@contextlib.contextmanager
def serving(folder: Path, *arguments: str) -> Iterator[str]:
    """Starts `bitarcade demo` or `serial`, and gives the URL that it prints."""
    command, pipe = [_installed("bitarcade"), *arguments], subprocess.PIPE
    with subprocess.Popen(command, cwd=folder, stdout=pipe, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        try:
            yield server.stdout.readline().decode().split()[-1]
        finally:
            server.terminate()
