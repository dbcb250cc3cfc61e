"""What `play` shows beside the LEDs: the sensors that a program reads, and the outputs it uses."""

from collections.abc import Iterator
from functools import partial

from rich.text import Text

from bitarcade.board import Board, sensors
from bitarcade.board.interface import Colour
from bitarcade.errors import printable
from bitarcade.frontends.outputs import pin_words, sent_words, servo_pins
from bitarcade.frontends.sliders import sliders_for

_STEPS = {"°C": 1, "degrees": 15, "nT": 5000}
_STEPS_IN_A_RANGE = 16
_BAR_WIDTH = 10
_CLAP_MS = 200
_GAMMA = 2.2  # A NeoPixel's numbers are amounts of light, and a terminal's are not.


class Sliders:
    """Each sensor that the program reads. The keys work one of them at a time."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._sensors = sliders_for(board)
        self._chosen = 0
        self._hears = any(sensor.name == "sound" for sensor in self._sensors)
        self._before_clap: int | None = None

    @property
    def keys(self) -> list[tuple[str, str]]:
        keys = [("+, -", "more, less")] if self._sensors else []
        keys += [("Tab", "next sensor")] if self._sensors[1:] else []
        return keys + ([("C", "clap")] if self._hears else [])

    def strike(self, key: str) -> None:
        if not self._sensors:
            return
        if key in ("c-i", "s-tab"):  # A terminal sends Tab as Ctrl-I.
            self._chosen = (self._chosen + (1 if key == "c-i" else -1)) % len(self._sensors)
        elif key in ("+", "=", "-", "_"):
            self._move(self._sensors[self._chosen], 1 if key in "+=" else -1)
        elif key == "c" and self._hears and self._before_clap is None:
            sound = sensors.SENSORS["sound"]
            self._before_clap = self._value(sound)
            self._board.set(sound.name, sound.high)
            self._board.at(
                self._board.now_ms + _CLAP_MS, partial(self._end_clap, self._before_clap)
            )

    def lines(self, most: int) -> Iterator[Text]:
        """As many as fit, with the chosen one among them."""
        first = max(self._chosen + 1 - most, 0)
        for sensor in self._sensors[first : first + most]:
            chosen, value = sensor is self._sensors[self._chosen], self._value(sensor)
            filled = round(_BAR_WIDTH * (value - sensor.low) / (sensor.high - sensor.low))
            bar = ("#" * filled).ljust(_BAR_WIDTH, ".")[:_BAR_WIDTH]
            # An unwired pin reads whatever its pull makes it.
            unwired = sensor.pin and sensor.name not in self._board.settings
            words = f"{sensor.label:18}{bar} {'not wired' if unwired else value}"
            yield Text(f"> {words}" if chosen else f"  {words}", "bold" if chosen else "")

    def _value(self, sensor: sensors.Sensor) -> int:
        return self._board.settings.get(sensor.name, sensor.at_first)

    def _move(self, sensor: sensors.Sensor, way: int) -> None:
        size = sensor.high - sensor.low + 1
        value = self._value(sensor) + way * _STEPS.get(sensor.unit, size // _STEPS_IN_A_RANGE or 1)
        if sensor.name == "heading":
            value %= size
        self._board.set(sensor.name, min(max(value, sensor.low), sensor.high))

    def _end_clap(self, level: int) -> None:
        self._before_clap = None
        self._board.set("sound", level)


class Outputs:
    """A line for each output that the program has used, with its latest state."""

    def __init__(self, board: Board) -> None:
        self._servos = servo_pins(board)
        self._board = board
        self._latest: dict[str, str] = {}
        self._sent = 0

    def note(self) -> None:
        """Keep what `Board.drain` is about to forget."""
        board = self._board
        if board.radio:
            self._sent += len(board.radio)
            self._latest["Radio"] = f"message {self._sent}: {sent_words(board.radio[-1])}"
        for label, heard in (("Said", board.spoken), ("Played", board.sounds)):
            if heard:
                self._latest[label] = heard[-1].text

    def lines(self, in_colour: bool) -> Iterator[Text]:
        board = self._board
        for pin, colours in board.neopixels.items():
            pixels = (_pixel(colour, in_colour, len(colours)) for colour in colours)
            yield _line(pin).append_text(Text("" if in_colour else " ").join(pixels))
        pins = sorted(board.pins.values(), key=lambda output: (len(output.pin), output.pin))
        if levels := [f"{one.pin}={one.value}" for one in pins if one.mode == "digital"]:
            yield _line("Digital", "  ".join(levels))
        analogue = (one for one in pins if one.mode == "pwm")
        yield from (_line(one.pin, pin_words(one, self._servos)) for one in analogue)
        if board.log:
            cells = ", ".join(
                f"{heading} {cell}" for heading, cell in board.log[-1].items() if cell
            )
            yield _line("Log", f"row {len(board.log)}: {cells}")
        yield from (_line(label, words) for label, words in self._latest.items())


def _line(label: str, words: str = "") -> Text:
    return Text.assemble((f"{label:8}", "bold"), " ".join(printable(words).splitlines()))


def _pixel(colour: Colour, in_colour: bool, strip_length: int) -> Text:
    if not in_colour:
        return Text(bytes(colour).hex())
    white = sum(colour[3:])
    shown = (round(255 * (min(part + white, 255) / 255) ** (1 / _GAMMA)) for part in colour[:3])
    style = "on rgb({},{},{})".format(*shown) if any(colour) else "dim"
    return Text(("  " if any(colour) else ". ")[: 2 if strip_length <= 32 else 1], style)
