"""Each desktop has a window class here, which mends what pyglet gets wrong on that desktop."""
