"""MakeCode layer: servos. A pulse of 500 to 2500 microseconds gives 0 to 180 degrees."""

from vector import clamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PERIOD_US = 20000

_servos = {}  # By the id of the pin, since a V1 cannot hash one.


def servo_pulse(pin: "Any", micros: float) -> None:
    if micros >= 0:
        pin.set_analog_period_microseconds(PERIOD_US)
        level = (int(micros) * 1023 + PERIOD_US // 2) // PERIOD_US
        pin.write_analog(min(level, 1023))


def servo_angle(pin: "Any", degrees: float) -> None:
    degrees = min(int(degrees), 180)
    if degrees >= 0:
        servo_pulse(pin, 500 + degrees * 2000 // 180)


def servo_on(pin: "Any") -> "Servo":
    """What the servos extension calls P0, P1 or P2."""
    if id(pin) not in _servos:
        _servos[id(pin)] = Servo(pin)
    return _servos[id(pin)]


class Servo:
    def __init__(self, pin: "Any") -> None:
        self.pin = pin
        self.least = 0  # type: float
        self.most = 180  # type: float
        self.rests_at_neutral = False

    def limit(self, least: float, most: float) -> None:
        self.least = clamp(int(least), 0, 90)
        self.most = clamp(int(most), 90, 180)

    def turn_to(self, degrees: float) -> None:
        servo_angle(self.pin, clamp(degrees, self.least, self.most))

    def spin(self, speed: float) -> None:
        """For a continuous servo, from -100 to 100."""
        span = self.most - self.least
        degrees = int(self.least + (clamp(speed, -100, 100) + 100) * span // 200)
        # MakeCode leaves `least` out of its neutral.
        if self.rests_at_neutral and degrees == span // 2:
            self.let_go()
        else:
            servo_angle(self.pin, degrees)

    def let_go(self) -> None:
        self.pin.read_digital()
        self.pin.set_pull(self.pin.NO_PULL)

    def rest_at_neutral(self, rests: bool) -> None:
        self.rests_at_neutral = rests
