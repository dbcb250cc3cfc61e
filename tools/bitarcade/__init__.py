"""Games for the BBC micro:bit, and tools that run them on the real firmware."""
