"""The side that owns a match: its room, who may come in, and its referee."""
