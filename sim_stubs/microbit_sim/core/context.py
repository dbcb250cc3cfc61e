"""What a part may know of its board, and of the world beyond it."""

from typing import NamedTuple

from ..interface.recorder import Recorder
from ..interface.surroundings import Surroundings
from .clock import Clock
from .firmware import Firmware


class PartContext(NamedTuple):
    """What every part is given. One that needs more names it in its constructor."""

    firmware: Firmware
    clock: Clock
    surroundings: Surroundings
    recorder: Recorder
    """It may be a weak proxy, so a part must not keep one of its bound methods."""

    def unmodelled(self, what: str) -> None:
        self.recorder.record_notice(f"The stubs do not model {what}.")
