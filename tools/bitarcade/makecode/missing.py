"""Untranslated parts of MakeCode itself, so that none is taken for a slip or an extension."""

from fnmatch import fnmatchcase

from bitarcade.makecode.catalog import plain

_PATTERNS = {
    "reading from serial, or changing its settings": """serial.read* serial.on_* serial.set_*
        serial.redirect* serial.delimiters serial.new_line* BaudRate.* Delimiters.* SerialPin.*""",
    "buffers": "serial.*buffer radio.*buffer* pins.*buffer* Buffer.* NumberFormat.*",
    "I2C or SPI": "pins.i2c* pins.spi*",
    "Bluetooth": "bluetooth.* devices.* Mes*Info.*",
    "raising events, or waiting for them by number": """control.*event* radio.raise_event
        music.on_event EventBus*.* EventFlags.* MusicEvent.*""",
    "timing pulses": "pins.*pulsed pins.pulse* pins.set_events PulseValue.* PinEvent*.*",
    "choosing the pin for sound": "pins.*pitch* pins.set_audio*",
    "touch modes": "pins.touch_set_mode TouchTarget*.*",
    "the older radio blocks": "radio.receive_* radio.*deprecated radio.on_data* radio.*to_serial",
    "": """control.device_name control.device_long* control.micros control.panic control.assert
        led.screenshot led.display_mode music.is_sound_playing music.melody_editor
        music.set_play_tone pins.set_matrix_width Math.convert Math.log*e Math.sqrt1_2 Math.isin
        Math.icos UnitConversion.*""",
}


def missing_feature(name: str) -> str | None:
    """What to call the untranslated part of MakeCode that has this dotted name, if it is one."""
    for feature, patterns in _PATTERNS.items():
        if any(fnmatchcase(plain(name), plain(pattern)) for pattern in patterns.split()):
            return feature or name
    return None
