"""A solo game, a match and a replay in real time, each as a `Session`. Nothing here is a screen."""
