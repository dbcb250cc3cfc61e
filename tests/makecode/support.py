"""Shared by the MakeCode tests."""

import textwrap
from pathlib import Path

import pytest

from bitarcade.bundling import bundle_sources

PROGRAMS = Path(__file__).parent / "programs"

# The stubs always; the firmwares, which are slow to boot a program, with the slow tests.
EVERYWHERE = [
    "stubs",
    pytest.param("v1", marks=pytest.mark.slow),
    pytest.param("v2", marks=pytest.mark.slow),
]


def source(code):
    return textwrap.dedent(code).lstrip("\n")


def bundle(code):
    built = bundle_sources({"main.py": source(code)})
    assert built.files[0].makecode, "it was not taken for MakeCode"
    return built


def lines(board):
    return board.printed.splitlines()


def timed(board):
    """Printed lines of the form 'word time', as (word, ms since the first of them)."""
    pairs = [line.split() for line in lines(board)]
    return [(word, int(ms) - int(pairs[0][1])) for word, ms in pairs]
