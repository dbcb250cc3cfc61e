"""Moves the sensors that a program reads through their whole range, while it is played."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bitarcade.board import sensors
from bitarcade.board.inputs import GESTURE, TILT, TOUCH, Input
from bitarcade.board.sensors import Sensor
from bitarcade.models import Model
from bitarcade.program.uses import Uses

MOTION = (*sensors.AXES, *sensors.ANGLES)

# A program should not fail for a reading that no school will see.
_LIKELY = {"temperature": (-5, 50), "roll": (-90, 90), "z": (-2000, 2000)}
_BOARDS_OWN = ("pin5", "pin11", "pin19", "pin20")  # The buttons, and the I2C bus.
_SLOW_LOOP_MS, _SCROLL_MS = 1200, 3200
_RAMP_STEPS, _STEP_MS = 10, 250


def swept(uses: Uses, model: Model) -> list[Sensor]:
    """The sensors that a program reads, each with the range to try."""
    found = []
    for sensor in sensors.read_by(uses, model):
        low, high = _LIKELY.get(sensor.name, (sensor.low, sensor.high))
        if sensor.name not in _BOARDS_OWN:
            found.append(replace(sensor, low=low, high=high))
    return found


def sweep(
    read: Sequence[Sensor], moves: Sequence[Input], start_ms: int, end_ms: int, seed: int
) -> list[Input]:
    """Settings to go with these `moves`. Every second sensor goes down as the others go up."""
    settings = []
    for number, sensor in enumerate(read):
        rivals = [move for move in moves if _works(move, sensor)]
        at_ms, last = start_ms, None
        for share, stay_ms in _shares(random.Random(f"{seed} {sensor.name}")):
            if at_ms >= end_ms:
                break
            span = (1 - share if number % 2 else share) * (sensor.high - sensor.low)
            value = sensor.low + round(span)
            if value != last and not any(m.at_ms <= at_ms <= m.over_ms for m in rivals):
                settings.append(Input.setting(sensor.name, value, at_ms))
                last = value
            at_ms += stay_ms
    return settings


def _shares(chance: random.Random) -> Iterator[tuple[float, int]]:
    """How far up its range a sensor goes, and for how long. The ends break most, so come first."""
    while True:
        yield from ((1, _SLOW_LOOP_MS), (0, _SLOW_LOOP_MS))
        yield from ((step / _RAMP_STEPS, _STEP_MS) for step in range(1, _RAMP_STEPS))
        yield 1, _SCROLL_MS
        yield from ((chance.random(), _STEP_MS) for _ in range(_RAMP_STEPS))
        yield 0, _SCROLL_MS


def _works(move: Input, sensor: Sensor) -> bool:
    """Whether setting the sensor would spoil this move."""
    if move.kind is TOUCH:
        return move.what == sensor.pin
    return move.kind in (TILT, GESTURE) and sensor.name in MOTION
