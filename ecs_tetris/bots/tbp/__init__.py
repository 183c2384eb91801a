"""The Tetris Bot Protocol: one JSON object a line, between a front end and a bot."""
