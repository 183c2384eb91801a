"""Optional mods that ship with the game. Each is found by its file name."""
