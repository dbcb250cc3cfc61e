"""Chooses a back end and switches it on."""

from pathlib import Path

from bitarcade.board.base import Board
from bitarcade.errors import BitarcadeError
from bitarcade.hexes.hexfile import is_makecode, load_image, load_images
from bitarcade.hexes.hexwriter import flash_image
from bitarcade.models import Model
from bitarcade.program.bundle import Bundle
from bitarcade.program.from_hex import stored_program
from bitarcade.program.record import Program

BACK_ENDS: dict[str, Model] = {"stubs": "v2", "stubs-v1": "v1", "v1": "v1", "v2": "v2"}
"""Each back end, and the model that it is or acts as."""


def default_back_end(program: Bundle | Path | None) -> str:
    """Where a program runs unless the user chooses. None is a program that could not be built.

    The stubs run code in this process with the user's rights, so only shipped code gets them.
    """
    if isinstance(program, Path):
        return default_model(program)
    return "stubs" if program and not program.program.own_code else "v2"


def default_model(hex_file: Path) -> Model:
    return "v2" if "v2" in load_images(hex_file) else "v1"


def power_on(program: Bundle | Path, on: str | None = None, *, seed: int = 0) -> Board:
    """A board at time 0, holding a bundle or the .hex file at a path."""
    on = default_back_end(program) if on is None else on
    if on not in BACK_ENDS:
        raise BitarcadeError(f"there is no board called {on!r}.", f"Use {', '.join(BACK_ENDS)}.")
    model = BACK_ENDS[on]
    # Each back end is imported on demand: neither should pay for the other's start-up.
    if on.startswith("stubs"):
        if isinstance(program, Path):
            raise BitarcadeError(
                "the stubs cannot run a hex file.",
                "Choose the real V1 or V2 firmware.",
                file=str(program),
                cli_hint="Use --on v1 or --on v2.",
            )
        from bitarcade.board.stubs.board import StubBoard

        return StubBoard(model, program, seed=seed)

    from bitarcade.board.emulator import EmulatedBoard

    if isinstance(program, Path):
        image = load_image(program, model)
        inside = Bundle(program.stem, (), compiled=True) if is_makecode(image) else None
        return EmulatedBoard(model, image, inside, seed=seed)
    return EmulatedBoard(model, flash_image(program.stored(), model), program, seed=seed)


def program_on(board: Board) -> Program:
    """What a board is running. It has no files if the firmware has no file system."""
    try:
        return board.bundle.program if board.bundle else stored_program(board.files())
    except BitarcadeError:
        return stored_program({})
