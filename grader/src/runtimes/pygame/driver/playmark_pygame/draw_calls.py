"""The record of one draw, fill or blit on a surface. Its coordinates are pygame's: pixels, with y down."""

from __future__ import annotations

import sys
from functools import lru_cache
from types import FrameType
from typing import Any, NamedTuple

from playmark_driver.call_sites import Site, site_of
from playmark_driver.pictures import Pictures
from playmark_driver.places import students_frame

from .library import Rect, pygame

PASSES_ON_ERRORS = True

_MAX_FRAGMENTS = 50

Box = tuple[float, float, float, float]


class DrawCall(NamedTuple):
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
    #: The same run of the student's function made the draw call before it.
    same_call: bool = False
    #: A picture or a text that hides all that lies under its box.
    is_opaque: bool = False
    #: The picture files that it shows, for replays.
    pictures: Pictures = ()

    def is_solid_box(self) -> bool:
        return self.form == "square" and not self.line_width

    def middle(self) -> tuple[float, float]:
        left, top, width, height = self.box
        return left + width / 2, top + height / 2

    def placed(self, x: float, y: float, xscale: float = 1, yscale: float = 1) -> DrawCall:
        left, top, width, height = self.box
        box = (x + left * xscale, y + top * yscale, width * xscale, height * yscale)
        if self.form not in ("polygon", "line"):
            return tuple.__new__(DrawCall, (self.form, box, *self[2:]))
        return self._replace(box=box, detail=tuple((x + px * xscale, y + py * yscale) for px, py in self.detail))


class Calls:
    """Notes where the student's code makes each draw call, and whether the same run of that function made the last."""

    def __init__(self) -> None:
        self._frame: FrameType | None = None
        self.is_same = False

    def site(self) -> Site:
        frame = students_frame(sys._getframe(2))
        self.is_same = frame is self._frame and frame is not None and frame.f_code.co_name != "<module>"
        self._frame = frame
        return site_of(frame)


calls = Calls()


@lru_cache(maxsize=1024)
def _hex_of(color: Any) -> str:
    if isinstance(color, int):
        return f"#{color & 0xFFFFFF:06x}"
    parts = pygame.Color(color) if isinstance(color, str) else color[0] if len(color) == 1 else color
    return "#{:02x}{:02x}{:02x}".format(*(int(part) & 255 for part in tuple(parts)[:3]))


def to_hex(color: Any) -> str:
    return _hex_of(color if isinstance(color, (tuple, str, int)) else tuple(color))


def _shows(area: Any, covers: list[Any]) -> bool:
    """Whether any part of a rectangle lies under none of the covers."""
    showing = [area]
    for at in area.collidelistall(covers):
        showing = [rest for part in showing for rest in _less(part, covers[at])]
        if not 0 < len(showing) <= _MAX_FRAGMENTS:
            break
    return bool(showing)


def _less(area: Any, cover: Any) -> list[Any]:
    hole = area.clip(cover)
    if not hole:
        return [area]
    around = (
        Rect(area.left, area.top, area.w, hole.top - area.top),
        Rect(area.left, hole.bottom, area.w, area.bottom - hole.bottom),
        Rect(area.left, hole.top, hole.left - area.left, hole.h),
        Rect(hole.right, hole.top, area.right - hole.right, hole.h),
    )
    return [part for part in around if part.w and part.h]


def uncovered(older: list[DrawCall], newer: list[DrawCall], whole: Any) -> list[DrawCall]:
    """Those of `older` of which the newer draw calls have left any pixel on a surface that fills `whole`."""
    covers = [Rect(draw_call.box) for draw_call in newer if draw_call.is_opaque or draw_call.is_solid_box()]
    redrawn = {draw_call.site for draw_call in newer}

    def shows(draw_call: DrawCall) -> bool:
        left, top, width, height = draw_call.box
        area = Rect(left, top, width or 1, height or 1).clip(whole)
        # What has left the surface is still reported, until its call draws again, so that it isn't taken to have vanished.
        return _shows(area, covers) if area else draw_call.site not in redrawn

    return [draw_call for draw_call in older if shows(draw_call)]


def without_spent_erasers(draw_calls: list[DrawCall], background: str) -> list[DrawCall]:
    """Shapes in the background's colour that lie on nothing else show nothing, and would pile up behind a moving thing."""
    kept: list[DrawCall] = []
    painted: list[Any] = []
    for draw_call in draw_calls:
        area = Rect(draw_call.box).inflate(draw_call.line_width + 1, draw_call.line_width + 1)
        is_eraser = draw_call.color == background and draw_call.form not in ("text", "image") and not draw_call.pictures
        if not is_eraser:
            painted.append(area)
        if not is_eraser or area.collidelist(painted) >= 0:
            kept.append(draw_call)
    return kept
