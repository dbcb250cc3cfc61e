"""The back end that runs a program as ordinary Python, on `sim`: sim_stubs/microbit_sim."""

from typing import TYPE_CHECKING

from bitarcade.board import interface
from bitarcade.board.loader import load_package, share_package

if TYPE_CHECKING:
    import microbit_sim as sim
else:
    share_package(interface, f"{__name__}.sim.interface")
    sim = load_package(f"{__name__}.sim", "microbit_sim")

__all__ = ["sim"]
