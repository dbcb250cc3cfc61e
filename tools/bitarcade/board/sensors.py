"""The table of sensors, and which of them a program reads."""

from dataclasses import replace

from bitarcade.board.interface import sensors
from bitarcade.models import Model
from bitarcade.program.uses import Uses

Sensor = sensors.Sensor
SENSORS, NAMES = sensors.SENSORS, sensors.NAMES
AXES, ANGLES = sensors.AXES, sensors.ANGLES


def read_by(uses: Uses, model: Model) -> list[Sensor]:
    """The sensors of this model that a program reads. A pin read only as digital goes up to 1."""
    return [
        replace(sensor, high=1) if sensor.pin and sensor.name not in uses.analog_pins else sensor
        for sensor in SENSORS.values()
        if sensor.name in uses.sensors and model in sensor.models
    ]
