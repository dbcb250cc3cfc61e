"""Runs a program on a Device: compiling, built-in names, imports and tracebacks."""
