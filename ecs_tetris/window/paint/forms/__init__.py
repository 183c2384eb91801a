"""Paints the parts that pages are made of, and the pages of tiles, cards, lists and results."""
