"""The screens of a match: setting it up, hosting, joining, playing and watching."""
