"""The hardware that the emulator does not model, and the notice that it gives for each."""

from typing import NamedTuple


class Device(NamedTuple):
    """Something that a program may expect on the edge connector, and that we do not emulate."""

    name: str
    notice: str


I2C = Device("an I2C device", "No I2C device is attached to the emulated board.")
SPI = Device("an SPI device", "No SPI device is attached to the emulated board: it reads zeros.")
UART = Device(
    "a serial device on its pins",
    "No serial device is attached to the emulated board's pins, so data sent there is lost.",
)
BLUETOOTH_NOTICE = "Bluetooth is not emulated, so not judged: it starts, and nothing ever connects."
UNKNOWN_PANIC = "This hex's run-time gives no sign of a panic, so a crash would not be noticed."
AUDIO_NOTICE = "Speech, audio and sound effects are not emulated: they take their time, in silence."
