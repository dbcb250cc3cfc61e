"""The light, heat, sound and magnetism around the board."""

from dataclasses import dataclass

from bitarcade.board.motion import Reading


@dataclass
class Ambient:
    """Each is in the units that a program reads."""

    light: int = 0
    temperature: int = 21
    sound: int = 0
    heading: int | None = None
    """Which way the board faces in the Earth's field. With None, it is in `field` instead."""
    field: Reading = (0, 0, 0)

    def face_north_if_unset(self) -> None:
        """A board that is asked for its heading needs a field to find one in."""
        if self.heading is None and not any(self.field):
            self.heading = 0
