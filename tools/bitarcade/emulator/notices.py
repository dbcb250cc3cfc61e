"""What we say when a program uses hardware that is not modelled."""

NEOPIXELS = "NeoPixels are not emulated: what is sent to them is not shown."
AUDIO = "Speech, audio and sound effects are not emulated: they take their time, in silence."
I2C = "No I2C device is attached to the emulated board."
SPI = "No SPI device is attached to the emulated board: it reads zeros."
UART = "Nothing is attached to the emulated board's pins, so serial data sent there is lost."
