"""A mark is what one draw, fill or blit left on a surface. Its coordinates are pygame's: pixels, with y down."""

from __future__ import annotations

import sys
from functools import lru_cache
from typing import Any, NamedTuple

from playmark_driver.places import students_frame

from .library import Rect, pygame

PASSES_ON_ERRORS = True

#: File and line of the student's call, and a number for its place in the bytecode and that of its caller.
Site = tuple[str, int, int]
Box = tuple[float, float, float, float]


class Mark(NamedTuple):
    #: `square`, `circle`, `polygon`, `line`, `image` or `text`.
    form: str
    #: Left, top, width, height.
    box: Box
    color: str
    site: Site
    #: Above 0 for what is only an outline.
    line_width: int = 0
    #: A polygon's or line's points, an image's file name, or a text and its font.
    detail: Any = None
    #: The game's own Rect, where it drew from one.
    handle: Any = None

    def is_solid_box(self) -> bool:
        return self.form == "square" and not self.line_width

    def middle(self) -> tuple[float, float]:
        left, top, width, height = self.box
        return left + width / 2, top + height / 2

    def placed(self, x: float, y: float, xscale: float = 1, yscale: float = 1) -> Mark:
        left, top, width, height = self.box
        box = (x + left * xscale, y + top * yscale, width * xscale, height * yscale)
        if self.form not in ("polygon", "line"):
            return self._replace(box=box)
        return self._replace(box=box, detail=tuple((x + px * xscale, y + py * yscale) for px, py in self.detail))


def call_site() -> Site:
    frame = students_frame(sys._getframe(2))
    if not frame:
        return "", 0, 0
    # One helper may draw the board, the player and the food.
    back = frame.f_back
    caller = back.f_code.co_firstlineno << 20 | back.f_lasti if back else 0
    return frame.f_code.co_filename, frame.f_lineno, frame.f_lasti << 40 | caller


@lru_cache(maxsize=1024)
def _hex_of(color: Any) -> str:
    if isinstance(color, int):
        return f"#{color & 0xFFFFFF:06x}"
    parts = pygame.Color(color) if isinstance(color, str) else color[0] if len(color) == 1 else color
    return "#{:02x}{:02x}{:02x}".format(*(int(part) & 255 for part in tuple(parts)[:3]))


def to_hex(color: Any) -> str:
    return _hex_of(color if isinstance(color, (tuple, str, int)) else tuple(color))


def uncovered(older: list[Mark], newer: list[Mark]) -> list[Mark]:
    """Those of `older` that no solid boxes have painted over since."""
    covers = [Rect(mark.box) for mark in newer if mark.is_solid_box()]

    def shows(mark: Mark) -> bool:
        rect = Rect(mark.box)
        touching = [covers[at] for at in rect.collidelistall(covers)]
        hidden_area = sum(cover.clip(rect).w * cover.clip(rect).h for cover in touching)
        return not touching or hidden_area < rect.w * rect.h

    return [mark for mark in older if shows(mark)] if covers else older
