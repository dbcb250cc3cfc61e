"""Dynamic checks: faults that are found by playing the program on the firmware."""
