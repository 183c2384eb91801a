"""The side that joins a room."""
