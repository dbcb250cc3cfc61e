"""sim_stubs/microbit_sim, under a private name."""

from typing import TYPE_CHECKING

from bitarcade.board.loader import load_package

if TYPE_CHECKING:
    import microbit_sim as sim
else:
    sim = load_package(f"{__package__}._microbit_sim", "microbit_sim")

__all__ = ["sim"]
