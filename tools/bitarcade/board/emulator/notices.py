"""What we say when a program uses hardware that is not modelled."""

AUDIO = "Speech, audio and sound effects are not emulated: they take their time, in silence."
SHARED_PIN = (
    "pin{} carries both sound and NeoPixels. On a board the sound can upset the strip, which is "
    "not modelled. Put the strip on another pin."
)
