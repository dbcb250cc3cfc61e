"""Watches the edge connector, and tells what a program wrote from the firmware's own signals."""
