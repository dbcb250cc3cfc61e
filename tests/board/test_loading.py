"""sim_stubs' interface, as the tools load it under a name of their own."""

import pickle
import subprocess
import sys

from bitarcade.board import BLANK, Frame, Packet
from bitarcade.board.stubs import sim


def python(code, given=b""):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, input=given, capture_output=True, check=True).stdout


def test_the_stubs_use_the_same_classes_as_the_tools():
    assert sim.Packet is Packet


def test_outputs_reach_a_process_that_has_imported_nothing():
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).pixels.row(0))"
    assert python(code, pickle.dumps(Frame(1, BLANK))).strip() == b"00000"


def test_reading_scrolled_text_does_not_load_the_stubs():
    loaded = python("import sys, bitarcade.board.scrolling; print(*sys.modules)").split()
    assert b"bitarcade.board.interface.font" in loaded
    assert b"bitarcade.board.stubs" not in loaded
