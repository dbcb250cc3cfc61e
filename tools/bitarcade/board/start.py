"""Chooses a back end and switches it on."""

from pathlib import Path

from bitarcade.board.base import Board
from bitarcade.bundling.bundle import Bundle
from bitarcade.errors import BitarcadeError
from bitarcade.models import Model

BACK_ENDS: dict[str, Model] = {"stubs": "v2", "stubs-v1": "v1", "v1": "v1", "v2": "v2"}
"""Each back end, and the model that it is or acts as."""


def power_on(program: Bundle | Path, on: str = "stubs", *, seed: int = 0) -> Board:
    """A board at time 0, holding a bundle or the .hex file at a path."""
    if on not in BACK_ENDS:
        raise BitarcadeError(f"there is no board called {on!r}.", f"Use {', '.join(BACK_ENDS)}.")
    model = BACK_ENDS[on]
    # Each back end is imported on demand: neither should pay for the other's start-up.
    if on.startswith("stubs"):
        if isinstance(program, Path):
            raise BitarcadeError(
                "the stubs cannot run a hex file.", "Add --on v1 or --on v2.", file=str(program)
            )
        from bitarcade.board.stubs.board import StubBoard

        return StubBoard(model, program, seed=seed)

    from bitarcade.emulator import EmulatedBoard
    from bitarcade.hexes.hexfile import load_image, parse_image
    from bitarcade.hexes.hexwriter import universal_hex

    if isinstance(program, Path):
        return EmulatedBoard(model, load_image(program, model), None, seed=seed)
    image = parse_image(universal_hex(program.stored()), model, program.name)
    return EmulatedBoard(model, image, program, seed=seed)
