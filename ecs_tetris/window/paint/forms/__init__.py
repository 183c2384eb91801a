"""Paints the parts that pages are made of, and the pages of tiles, of cards and of results."""
