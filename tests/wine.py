"""Lets tests skip what Wine cannot do, without skipping it anywhere else."""

import ctypes
import importlib
import sys

import pytest

IN_WINE = sys.platform == "win32" and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")


def import_unless_wine_cannot(name):
    """Wine 8 lacks a library that modules written in Rust need, and what pyglet reads pads with."""
    try:
        return importlib.import_module(name)
    except Exception as error:
        if not IN_WINE:
            raise
        pytest.skip(f"{name} does not load in this Wine ({type(error).__name__})")
