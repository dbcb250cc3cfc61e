"""Turns a board's outputs into what the page shows: captions, tables and wiring."""
