"""The `board` fixture."""
