"""Watches the edge connector, and separates a program's writes from the firmware's own."""
