"""What we say when a program uses hardware that is not modelled."""

COMPASS = (
    "The compass is not emulated: it reads a steady field. "
    "Calibration, which heading() starts, waits to be tilted in a full circle."
)
LIGHT_SENSOR = "The light sensor is not emulated: it reads 0."
MICROPHONE = "The microphone is not emulated: it hears silence."
NEOPIXELS = "NeoPixels are not emulated: what is sent to them is not shown."
AUDIO = "Speech, audio and sound effects are not emulated: they take their time, in silence."
I2C = "No I2C device is attached to the emulated board."
SPI = "No SPI device is attached to the emulated board: it reads zeros."
UART = "Nothing is attached to the emulated board's pins, so serial data sent there is lost."
