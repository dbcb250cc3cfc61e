"""From text to a syntax tree and back, and what each board's Python has. Nothing is run."""
