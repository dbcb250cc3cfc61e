"""Standard output that cannot be written to."""

import os
import subprocess
import sys

import pytest


def run(stdout, *words):
    done = subprocess.run(
        [sys.executable, "-m", "bitarcade", *words],
        stdout=stdout,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )
    return done.returncode, done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("command", ["--version", "doctor"])
def test_a_full_disk_is_named(command):
    with open("/dev/full", "wb") as full:
        assert run(full, command) == (
            1,
            "error: input or output failed: No space left on device.\n"
            "If the output goes to a file, make room there, or send it somewhere else.\n",
        )


def test_a_reader_that_has_left_ends_the_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        assert run(pipe, "--version") == (1, "")
