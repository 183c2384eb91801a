"""Practice is a solo game with undo, painting, typed queues, hints and fumens."""
