"""Finds out whether a program works on each board, without running it on the laptop."""
