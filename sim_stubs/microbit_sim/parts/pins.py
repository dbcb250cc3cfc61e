"""The edge connector's pins, and V2's logo. A pin is in one mode at a time."""

from __future__ import annotations

from collections.abc import Callable

from ..core.context import PartContext
from ..interface.sensors import FULL_SCALE
from .buttons import Debouncer
from .calls import Part, method, to_int
from .pin_driver import PinDriver

_BUTTONS = (5, 11)
_FIRST_MODES = {5: "button", 11: "button", 19: "i2c", 20: "i2c"}
_RESERVED = ("display", "button", "i2c", "spi")
_LOGO, _SPEAKER = 30, 31


class Pin(Part):
    _take_from_music: Callable[[], bool]  # Set by `music` as it takes the pin.

    def __init__(self, connector: EdgeConnector, number: int) -> None:
        super().__init__(connector.context)
        self._pin = self
        self._connector, self._drive, self._number = connector, connector.drive, number
        self._label = "logo" if number == _LOGO else str(number)
        on_display = number in self._firmware.display_pins
        self._mode = "display" if on_display else _FIRST_MODES.get(number, "unused")
        self._contact: Debouncer | None = None
        self._pull: int | None = None

    def _acquire(self, mode: str) -> bool:
        """Change mode if the present one allows it. True if it changed."""
        if mode not in ("touch", "read_digital") and not self._v1:
            self._contact = None
        if mode == self._mode or (self._mode, mode) == ("button", "read_digital"):
            return False
        if self._mode in _RESERVED or (self._mode == "music" and not self._take_from_music()):
            raise self._wrong_mode()
        self._mode = mode
        if mode == "music":
            self._drive.sound(self._number)
        elif mode in ("touch", "display") or (mode == "read_digital" and self._v1):
            self._drive.let_go(self._number)
        return True

    def _wrong_mode(self) -> ValueError:
        return ValueError(f"Pin {self._number} in {self._mode} mode")

    def _wired_level(self) -> int | None:
        if self._number in _BUTTONS:
            return 0 if self._grounded() else FULL_SCALE
        return self._surroundings.wired.get(self._label)

    def _grounded(self) -> bool:
        return self._surroundings.is_low(self._label)


class MicroBitDigitalPin(Pin):
    def __init__(self, connector: EdgeConnector, number: int) -> None:
        super().__init__(connector, number)
        self.PULL_UP, self.PULL_DOWN, self.NO_PULL = self._firmware.pulls
        self._pull = self.PULL_UP if number in _BUTTONS else self.PULL_DOWN
        self._pull_asked = self.PULL_UP  # V2 reports this until `set_pull`, whatever is in use.
        self._pulsing = False

    @method
    def get_mode(self) -> str:
        return self._mode

    @method
    def read_digital(self) -> int:
        if self._acquire("read_digital") and self._v1:
            self._pull = self.PULL_DOWN
        self._pulsing = False
        self._drive.let_go(self._number)
        if self._wired_level() is not None:
            return int(not self._grounded())
        # Pins 0 to 2 have a weak pull-up of their own, which any pull in the chip overcomes.
        floats_high = self._pull in (None, self.NO_PULL) and self._number <= 2
        return int(self._pull == self.PULL_UP or floats_high)

    @method
    def write_digital(self, value: int, /) -> None:
        if to_int(value) not in (0, 1):
            raise ValueError("value must be 0 or 1")
        self._acquire("write_digital")
        self._drive.hold(self._number, int(value))
        self._pulsing = False

    @method
    def set_pull(self, value: int, /) -> None:
        if to_int(value) not in (self.PULL_UP, self.PULL_DOWN, self.NO_PULL) and self._v1:
            raise ValueError("invalid pull")
        self._acquire("read_digital")
        self._pull = self._pull_asked = value

    @method
    def get_pull(self) -> int:
        if self._mode not in ("read_digital", "button"):
            raise self._wrong_mode()
        return self._pull or 0 if self._v1 else self._pull_asked

    @method
    def write_analog(self, value: float, /) -> None:
        level = int(value + 0.5) if isinstance(value, float) else to_int(value)
        if not 0 <= level <= FULL_SCALE:
            raise ValueError("value must be between 0 and 1023")
        self._acquire("write_analog")
        self._drive.pulse(self._number, level)
        self._pulsing = True
        if not level:
            self._mode = "unused"

    @method
    def set_analog_period(self, period: int, /) -> None:
        self._set_period(to_int(period) * 1000)

    @method
    def set_analog_period_microseconds(self, period: int, /) -> None:
        self._set_period(to_int(period))

    @method
    def get_analog_period_microseconds(self) -> int:
        return self._drive.period_us if self._v1 or self._pulsing else -1

    def _set_period(self, us: int) -> None:
        if self._v1 and not 256 <= us <= 1_000_000:
            raise ValueError("invalid period")
        if not (self._v1 or self._pulsing):
            self._drive.pulse(self._number, 0)
        self._drive.set_period(us)
        self._pulsing = True


class MicroBitAnalogDigitalPin(MicroBitDigitalPin):
    @method
    def read_analog(self) -> int:
        self._acquire("unused")
        self._drive.stop_pulses(self._number)
        self._pulsing = False
        return self._wired_level() or 0


class _Touchable(Pin):
    @method
    def is_touched(self) -> bool:
        self._acquire("touch")
        if self._number == _LOGO:
            return self._grounded()
        if not self._contact:
            self._contact = Debouncer(self._context, self._grounded)
            self._pull = None  # Sensing touch needs the pin to float, and V2 leaves it so.
        return self._contact.down


class MicroBitTouchOnlyPin(_Touchable):
    RESISTIVE, CAPACITIVE = 0, 1

    @method
    def set_touch_mode(self, value: int, /) -> None:
        self._acquire("touch")
        to_int(value)


# Both firmwares give this one name, though only V2's has touch modes.
_V1TouchPin = type("MicroBitTouchPin", (MicroBitAnalogDigitalPin, _Touchable), {})
_V2TouchPin = type("MicroBitTouchPin", (MicroBitAnalogDigitalPin, MicroBitTouchOnlyPin), {})


class EdgeConnector:
    """Every pin that this model has, by its name in `microbit`, and what they share."""

    def __init__(self, context: PartContext) -> None:
        self.context = context
        self.drive = PinDriver(context)
        self.pins: dict[str, Pin] = {}
        v1 = context.firmware.model == "v1"
        for number in (*range(17), 19, 20):
            kind: type = MicroBitAnalogDigitalPin if number in (3, 4, 10) else MicroBitDigitalPin
            if number <= 2:
                kind = _V1TouchPin if v1 else _V2TouchPin
            self.pins[f"pin{number}"] = kind(self, number)
            self.drive.let_go(number)
        if not v1:
            self.pins["pin_logo"] = MicroBitTouchOnlyPin(self, _LOGO)
            self.pins["pin_speaker"] = MicroBitDigitalPin(self, _SPEAKER)

    def carry_audio(self, pin: object) -> None:
        """Take a pin, or with `...` the usual one, for speech or `audio`."""
        if self.context.firmware.model == "v1" and pin in (..., None):
            pin = ...
            for number in (1, 2):  # V1 first looks for a speaker between any two of the big pins.
                self.drive.let_go(number)
        if pin is not None:
            self.drive.sound(0 if pin is ... else to_pin(pin)._number)


def to_pin(value: object) -> Pin:
    pin = getattr(value, "_pin", None)
    if not isinstance(pin, Pin):
        raise TypeError("expecting a pin")
    return pin
