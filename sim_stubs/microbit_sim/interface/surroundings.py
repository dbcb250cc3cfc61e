"""The state of a board's inputs, which `Controls` writes and a back end reads."""

from .motion import FLAT, Reading
from .sensors import SENSORS

BUTTON_PINS = {"A": "5", "B": "11"}
_PINS_BUTTONS = {pin: button for button, pin in BUTTON_PINS.items()}


class Surroundings:
    """What is pressed, wired and tilted, and what the sensors find. It outlives a reset."""

    def __init__(self) -> None:
        self.held: set[str] = set()
        self.wired: dict[str, int | None] = {}  # Each pin's level, from 0 to 1023.
        self.low: set[str] = set()  # The wired pins that read as digital 0.
        self.acceleration: Reading = FLAT
        self.light = self.sound = 0
        self.temperature = SENSORS["temperature"].at_first
        self.heading: int | None = None  # With None, the board is in `field` and not the Earth's.
        self.field: Reading = (0, 0, 0)
        self.calibration_stored = False

    def store_calibration(self) -> None:
        """The compass is in use, so it needs a field: the Earth's, unless another has been set."""
        self.calibration_stored = True
        if self.heading is None and not any(self.field):
            self.heading = 0

    def is_low(self, pin: str) -> bool:
        """A button and its pin are one wire, which either can ground."""
        return pin in self.low or _PINS_BUTTONS.get(pin) in self.held
