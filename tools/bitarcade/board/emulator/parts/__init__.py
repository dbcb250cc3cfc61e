"""The parts of the board outside the processor: LEDs, sensors, speaker, USB chip."""
