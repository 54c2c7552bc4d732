"""Games paint a gradient as many thin strips side by side. Together they are one rectangle, which hides what is under it."""

from __future__ import annotations

from .draw_calls import DrawCall
from .library import Rect

_THICKEST_PX = 4
_LEAST_STRIPS = 8


def _area_of_strip(draw_call: DrawCall) -> Rect | None:
    """The pixels of a straight line or a solid box that is thin and runs along one axis."""
    left, top, width, height = draw_call.box
    if draw_call.form == "line" and not (width and height):
        thickness = max(draw_call.line_width, 1)
        before = (thickness - 1) // 2
        return (
            Rect(left, top - before, width + 1, thickness) if width else Rect(left - before, top, thickness, height + 1)
        )
    is_thin = min(width, height) <= _THICKEST_PX < max(width, height)
    return Rect(draw_call.box) if is_thin and draw_call.is_solid_box() else None


def _lies_beside(strip: Rect, band: Rect) -> bool:
    if strip.w > strip.h:
        return (strip.left, strip.w) == (band.left, band.w) and bool(band.inflate(0, 2).colliderect(strip))
    return (strip.top, strip.h) == (band.top, band.h) and bool(band.inflate(2, 0).colliderect(strip))


def _measure_run(draw_calls: list[DrawCall], start: int) -> tuple[int, Rect | None]:
    """Where the strips that one line of code draws from `start` on come to an end, and the band that they fill."""
    band, end = _area_of_strip(draw_calls[start]), start + 1
    while band and end < len(draw_calls) and draw_calls[end].site == draw_calls[start].site:
        strip = _area_of_strip(draw_calls[end])
        if not strip or not _lies_beside(strip, band):
            break
        band.union_ip(strip)
        end += 1
    return end, band


def join_gradients(draw_calls: list[DrawCall]) -> list[DrawCall]:
    """The same draw calls, with each gradient as a box in the colour of its middle."""
    if len(draw_calls) < _LEAST_STRIPS:
        return draw_calls
    joined: list[DrawCall] = []
    start = 0
    while start < len(draw_calls):
        end, band = _measure_run(draw_calls, start)
        first, middle = draw_calls[start], draw_calls[(start + end) // 2]
        if band and end - start >= _LEAST_STRIPS:
            joined.append(DrawCall("square", tuple(band), middle.color, first.site, same_call=first.same_call))
        else:
            joined += draw_calls[start:end]
        start = end
    return joined
