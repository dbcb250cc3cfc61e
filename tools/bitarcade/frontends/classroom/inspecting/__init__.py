"""Reads a program's state through the stubs' debugger: variables, sprites and decisions."""
