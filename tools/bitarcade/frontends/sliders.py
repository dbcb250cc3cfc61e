"""Which sensors get a slider, in `play` and on the page."""

from bitarcade.board import Board, sensors
from bitarcade.board.start import program_on


def sliders_for(board: Board) -> list[sensors.Sensor]:
    """lib/ reads pins and tilts for the games, and the keys and buttons already work those."""
    return sensors.read_by(program_on(board).direct_uses, board.model)
