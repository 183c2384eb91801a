"""The game screen, and the dialogs and controls that solo play, practice and replays add to it."""
