"""Some games keep their board as a tiny picture, with one pixel for each cell, and enlarge it to show it."""

from __future__ import annotations

from collections import Counter
from typing import Any

from .draw_calls import DrawCall, calls, to_hex
from .library import pygame

PASSES_ON_ERRORS = True

_LEAST_CELL_PX = 4
_CELLS_ACROSS = range(8, 161)
#: A picture with more colours than this is a texture or a gradient.
_MOST_COLORS = 12


def read_cells(picture: Any, xscale: float, yscale: float) -> tuple[str, list[DrawCall]] | None:
    """If an opaque picture is such a board: its commonest colour, and a square for each pixel of another colour."""
    columns, rows = picture.get_size()
    is_board = columns in _CELLS_ACROSS and rows in _CELLS_ACROSS and min(xscale, yscale) >= _LEAST_CELL_PX
    if not is_board or picture.get_masks()[3] or picture.get_colorkey():
        return None
    values = pygame.image.tostring(picture, "RGB")
    pixels = list(zip(values[::3], values[1::3], values[2::3], strict=True))
    counts = Counter(pixels)
    if len(counts) > _MOST_COLORS:
        return None
    background, site = counts.most_common(1)[0][0], calls.site()
    cells = [
        DrawCall("square", (at % columns * xscale, at // columns * yscale, xscale, yscale), to_hex(pixel), site)
        for at, pixel in enumerate(pixels)
        if pixel != background
    ]
    return to_hex(background), cells
