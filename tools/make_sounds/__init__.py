"""Synthesises every sound of the game. `make sounds` runs it."""
