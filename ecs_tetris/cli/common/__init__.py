"""What several commands share: options, output, progress, and opening a screen or a room."""
