"""Front ends: ways to watch and play a Board."""
