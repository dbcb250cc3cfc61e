"""Which sensors get a slider, in `play` and on the page."""

from pathlib import PurePath

from bitarcade.board import Board, sensors
from bitarcade.errors import BitarcadeError


def sliders_for(board: Board) -> list[sensors.Sensor]:
    """lib/ reads pins and tilts for the games, and the keys and buttons already work those."""
    code = {
        # Of MakeCode's run-time, only what the program uses is stored.
        file.name: file.stored if file.is_library else (file.source or "").encode()
        for file in (board.bundle.files if board.bundle else ())
        if not file.is_library or PurePath(file.path).parent.name == "makecode"
    }
    try:
        return sensors.read_by(code or board.files(), board.model)
    except BitarcadeError:  # A hex that is not MicroPython has no source to read.
        return []
