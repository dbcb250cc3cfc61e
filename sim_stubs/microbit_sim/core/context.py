"""The handles that every part is given: firmware facts, clock, inputs and outputs."""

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
