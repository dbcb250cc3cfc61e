"""Hex files and the flash that they fill: reading, writing, and the files stored there."""
