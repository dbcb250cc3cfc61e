"""The board beneath MicroPython: each model's facts, time, entropy, storage and the LEDs."""
