"""The Program and Bundle records: what the user wrote, and what goes on a board."""
