"""Opening files from outside: the settings and replays of TETR.IO, and our own replays."""
