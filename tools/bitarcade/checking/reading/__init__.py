"""Static checks: faults that are found without running the program."""
