"""The ways to act on a board. Each takes effect at `now_ms`, and none advances time."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Literal

from . import motion, sensors
from .sensors import ANGLES, AXES, FIELD, FULL_SCALE, SENSORS
from .surroundings import Surroundings

PRESS_MS = 100
InputKind = Literal["button", "pin", "acceleration", "sensor"]


class Controls(ABC):
    def __init__(self, model: str, bad_input: sensors.ErrorType) -> None:
        self.model, self._bad_input = model, bad_input
        self.surroundings = Surroundings()
        self.settings: dict[str, int] = {}
        """What each sensor was last set to."""

    @property
    @abstractmethod
    def now_ms(self) -> float:
        """Virtual milliseconds since power-on."""

    @abstractmethod
    def at(self, ms: float, action: Callable[[], None]) -> None:
        """Call `action` when the clock reaches this time since power-on."""

    @abstractmethod
    def _input_changed(self, kind: InputKind, name: str = "") -> None:
        """`surroundings` has changed. `name` is a button's, or a pin's such as '0' or 'logo'."""

    def hold(self, buttons: str) -> None:
        """Push 'A', 'B' or 'AB' down, until `release`."""
        for name in self._button_names(buttons):
            self.surroundings.held.add(name)
            self._input_changed("button", name)

    def release(self, buttons: str = "AB") -> None:
        for name in self._button_names(buttons):
            self.surroundings.held.discard(name)
            self._input_changed("button", name)

    def press(self, buttons: str, ms: float = PRESS_MS) -> None:
        """Push 'A', 'B' or 'AB' down now; they come up by themselves after `ms`."""
        self.hold(buttons)
        self.at(self.now_ms + ms, partial(self.release, buttons))

    def _button_names(self, buttons: str) -> str:
        names = buttons.upper().replace("+", "")
        if names not in ("A", "B", "AB", "BA"):
            raise self._bad_input(f"there is no button {buttons!r}.", "Use A, B or AB.")
        return names

    def set(self, name: str | None = None, value: object = None, /, **others: int) -> None:
        """Set what sensors read from now on, as `set(light=200, pin1=512)` or `set("light", 200)`.

        A pin reads as digital 1 from 512 up, and also when it is set to 1.
        """
        for one, level in (others if name is None else {name: value, **others}).items():
            self._set(one, sensors.checked(one, level, self._bad_input, self.model))

    def _set(self, name: str, value: int) -> None:
        def wanted(names: tuple[str, ...]) -> list[int]:
            return [self.settings.get(one, SENSORS[one].at_first) for one in names]

        self.settings[name] = value
        if pin := SENSORS[name].pin:
            self._wire(pin, value, high=value == 1 or value > FULL_SCALE // 2)
        elif name in AXES:
            self.set_acceleration(*wanted(AXES))
        elif name in ANGLES:
            angles = wanted(ANGLES)
            self.set_acceleration(*motion.tilted(*angles))
            self.settings.update(zip(ANGLES, angles, strict=True))
        elif name in FIELD:
            self.set_field(*wanted(FIELD))
        else:
            setattr(self.surroundings, name, value)
            self._input_changed("sensor")

    def set_acceleration(self, x: int, y: int, z: int) -> None:
        """Set what `accelerometer.get_values()` reads, in milli-g. At first, motion.FLAT."""
        self.surroundings.acceleration = x, y, z
        self._input_changed("acceleration")
        self.settings.update(zip(AXES + ANGLES, (x, y, z, *motion.angles((x, y, z))), strict=True))

    def set_field(self, x: int, y: int, z: int) -> None:
        """Set what `compass.get_x()`, `get_y()` and `get_z()` read, in nanotesla."""
        checked = partial(sensors.checked, error=self._bad_input)
        x, y, z = map(checked, FIELD, (x, y, z))
        self.surroundings.heading, self.surroundings.field = None, (x, y, z)
        self.settings.update(zip(FIELD, (x, y, z), strict=True))

    def set_pin(self, pin: int | str, level: int | None) -> None:
        """Wire an edge pin or 'logo' to a level from 0 (GND) to 1023 (3 V), or None to nothing."""
        if pin != "logo" and f"pin{pin}" not in SENSORS:
            raise self._bad_input(f"there is no pin {pin!r}.", "Use 0 to 16, 19, 20 or 'logo'.")
        if level is not None and not 0 <= level <= FULL_SCALE:
            raise self._bad_input(f"a pin cannot be at {level}.", "Use 0 (GND) to 1023 (3 V).")
        if pin != "logo" or self.model != "v1":  # A V1's logo is only paint.
            self._wire(str(pin), level, high=level is None or level > FULL_SCALE // 2)

    def _wire(self, pin: str, level: int | None, *, high: bool) -> None:
        self.surroundings.wired[pin] = level
        (self.surroundings.low.discard if high else self.surroundings.low.add)(pin)
        self._input_changed("pin", pin)

    def touch(self, pin: int | str, ms: float = PRESS_MS) -> None:
        """Join a pin to GND for `ms`, as a finger or an extra button does."""
        self.set_pin(pin, 0)
        self.at(self.now_ms + ms, partial(self.let_go, pin))

    def let_go(self, pin: int | str) -> None:
        """End a touch. The pin goes back to what it was `set` to, if anything."""
        if (name := f"pin{pin}") in self.settings:
            self.set(name, self.settings[name])
        else:
            self.set_pin(pin, None)

    def tilt(self, direction: str, degrees: float | None = None) -> None:
        """Lower the 'left', 'right', 'up' (logo) or 'down' edge, or lay the board 'flat'.

        Without `degrees` it is a steep tilt, enough for the gesture.
        """
        if direction not in motion.TILTS:
            raise self._bad_input(
                f"there is no tilt {direction!r}.", f"Use {', '.join(motion.TILTS)}."
            )
        x, y, z = motion.TILTS[direction]
        if degrees is not None:
            if not 0 <= degrees <= 180:
                raise self._bad_input(f"a board cannot tilt by {degrees} degrees.", "Use 0 to 180.")
            x, y, z = motion.tilted(*(degrees * ((way > 0) - (way < 0)) for way in (x, y)))
        self.set_acceleration(x, y, z)

    def gesture(self, name: str) -> None:
        """Move the board as for this `accelerometer` gesture, such as 'shake' or 'face down'."""
        if name not in motion.GESTURES:
            advice = f"Use {', '.join(motion.GESTURES)}."
            raise self._bad_input(f"there is no gesture {name!r}.", advice)
        for after_ms, reading in motion.GESTURES[name]:
            self.at(self.now_ms + after_ms, partial(self.set_acceleration, *reading))
