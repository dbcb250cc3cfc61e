"""Runs a teacher's tests against every hand-in, and makes the mark sheet."""
