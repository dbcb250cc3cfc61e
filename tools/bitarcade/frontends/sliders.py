"""Which sensors get a slider, in `play` and on the page."""

from bitarcade.board import Board, sensors
from bitarcade.errors import BitarcadeError
from bitarcade.program.from_hex import stored_program


def sliders_for(board: Board) -> list[sensors.Sensor]:
    """lib/ reads pins and tilts for the games, and the keys and buttons already work those."""
    try:
        program = board.bundle.program if board.bundle else stored_program(board.files())
    except BitarcadeError:  # A hex that is not MicroPython has no source to read.
        return []
    return sensors.read_by(program.direct_uses, board.model)
