"""Fumens: the codes in which players pass boards around."""

from ecs_tetris.formats.fumen.digits import is_fumen
from ecs_tetris.formats.fumen.pages import MAX_PAGES, WIDTH, Page, decode, encode, page_of
from ecs_tetris.formats.fumen.quiz import read_quiz

__all__ = ["MAX_PAGES", "WIDTH", "Page", "decode", "encode", "is_fumen", "page_of", "read_quiz"]
