"""Replaces itself with sim_stubs/microbit_sim/interface/: every board's inputs and outputs.

That package is loaded alone, so the emulator does not pay for the stubs' start-up.
"""

from typing import TYPE_CHECKING

from bitarcade.board.loader import load_package

if TYPE_CHECKING:
    from microbit_sim.interface import *  # noqa: F403
else:
    load_package(__name__, "microbit_sim/interface")
