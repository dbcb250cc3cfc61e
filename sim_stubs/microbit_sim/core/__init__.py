"""The board beneath MicroPython: each model's facts, time, chance, storage and the LEDs."""
