"""The LEDs as a light sensor. They are charged backwards, and light drains them.

Each function is the inverse of its firmware's sum, so that the program reads the level given.
"""

from bitarcade.board.emulator.clock import US

_BRIGHTEST = 255
_V1_DARK, _V1_BRIGHT = 338, 75
_V1_FULL_CHARGE = 1023
_V1_FIRST_COLUMN, _V1_COLUMNS_SENSED = 4, 3
_V2_SLOT = 11_111 * US


def charge_left(light: int, pin: int) -> int:
    """What V1's ADC finds on a column, 4 ms after charging it (the DAL's MicroBitLightSensor).

    The firmware averages three columns, but samples only one for a hurried read, and counts as 0
    those that it has not sampled yet. With the whole sum on the first column, its first read is
    right, and it never reads a blend of an old level and a new one.
    """
    if pin != _V1_FIRST_COLUMN:
        return 0
    if not light:
        return _V1_FULL_CHARGE
    return _V1_COLUMNS_SENSED * (_V1_DARK + light * (_V1_BRIGHT - _V1_DARK) // _BRIGHTEST)


def time_to_drain(light: int) -> int | None:
    """Ticks until V2's first row drifts high (CODAL's NRF52LEDMatrix). In the dark, never."""
    return round((_BRIGHTEST - light + 0.5) * _V2_SLOT / _BRIGHTEST) if light else None
