"""`pygame.draw`. Each function first runs for real, which checks its arguments and gives its result."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import Any

from playmark_driver.call_sites import Site
from playmark_driver.patching import patch

from .draw_calls import DrawCall, calls, to_hex
from .library import Rect, pygame
from .screen import screen
from .surfaces import Surface

PASSES_ON_ERRORS = True

_MAX_REMEMBERED = 12_000
_MUTABLE = frozenset((Rect, list, pygame.Color, pygame.Vector2))


def _rect(site: Site, color: Any, rect: Any, width: int = 0, *_corners: int, **_radii: int) -> DrawCall:
    area = Rect(rect)
    area.normalize()
    return DrawCall("square", tuple(area), to_hex(color), site, width, None, rect, calls.is_same)


def _ellipse(site: Site, color: Any, rect: Any, width: int = 0) -> DrawCall:
    return DrawCall("circle", tuple(Rect(rect)), to_hex(color), site, width, None, rect, calls.is_same)


def _arc(site: Site, color: Any, rect: Any, start_angle: float, stop_angle: float, width: int = 1) -> DrawCall:
    return _ellipse(site, color, rect, width)


def _circle(
    site: Site, color: Any, center: Any, radius: float, width: int = 0, *_quarters: bool, **_named: bool
) -> DrawCall:
    box = (center[0] - radius, center[1] - radius, 2 * radius, 2 * radius)
    return DrawCall("circle", box, to_hex(color), site, 0 if width >= radius else width, None, center, calls.is_same)


def _path(form: str, site: Site, color: Any, points: Any, width: int) -> DrawCall:
    corners = tuple((point[0], point[1]) for point in points)
    xs, ys = zip(*corners, strict=True)
    box = (min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
    return DrawCall(form, box, to_hex(color), site, width, corners, None, calls.is_same)


def _polygon(site: Site, color: Any, points: Any, width: int = 0) -> DrawCall:
    return _path("polygon", site, color, points, width)


def _lines(site: Site, color: Any, closed: bool, points: Any, width: int = 1, blend: int = 1) -> DrawCall:
    return _path("line", site, color, [*points, points[0]] if closed else points, width or -1)


def _line(site: Site, color: Any, start_pos: Any, end_pos: Any, width: int = 1, blend: int = 1) -> DrawCall:
    line = _lines(site, color, False, (start_pos, end_pos), width)
    left, top, across, down = line.box
    # Paddles are often drawn as wide lines.
    if width > 4 and not across:
        return DrawCall("square", (left - width / 2, top, width, down), line.color, site)
    if width > 4 and not down:
        return DrawCall("square", (left, top - width / 2, across, width), line.color, site)
    return line


def _put(draw_call: DrawCall, surface: Surface) -> bool:
    """False where it leaves no draw call of its own."""
    if (
        draw_call.is_solid_box()
        and draw_call.box[2] >= surface.get_width()
        and Rect(draw_call.box).contains(surface.get_rect())
    ):
        surface.wipe(draw_call.color)
    elif draw_call.line_width >= 0 and (draw_call.form == "line" or (draw_call.box[2] > 0 and draw_call.box[3] > 0)):
        surface.add(draw_call)
        return True
    return False


def _recording(real: Callable[..., Any], describe: Callable[..., DrawCall]) -> Callable[..., Any]:
    # A board or a grid is hundreds of calls that are the same in every frame. On the window, those need not run again.
    drawn: dict[Any, tuple[Any, DrawCall]] = {}

    def draw(surface: Any, *args: Any, **options: Any) -> Any:
        if not isinstance(surface, Surface) or (site := calls.site()) in screen.dust:
            return real(surface, *args, **options)
        key = known = None
        if not surface.needs_pixels():
            values = [tuple(arg) if type(arg) in _MUTABLE else arg for arg in args]
            try:
                key = (site, calls.is_same, *values, *options.items())
                known = drawn.get(key)
            except TypeError:
                key = None
        if known:
            surface.add(known[1])
            return None if known[0] is None else known[0].copy()
        result, draw_call = real(surface, *args, **options), describe(site, *args, **options)
        if _put(draw_call, surface) and key and len(drawn) < _MAX_REMEMBERED and are_values(values):
            drawn[key] = (None if result is None else result.copy(), draw_call)
        return result

    return draw


def are_values(args: Any) -> bool:
    """Whether equal arguments are sure to draw the same again. An object of the game's own may have changed inside."""
    return all(are_values(arg) if type(arg) is tuple else type(arg) in (int, float, str, bool) for arg in args)


_DRAW: dict[str, Callable[..., DrawCall]] = {
    "rect": _rect,
    "ellipse": _ellipse,
    "circle": _circle,
    "arc": _arc,
    "polygon": _polygon,
    "line": _line,
    "aaline": _line,
    "lines": _lines,
    "aalines": _lines,
}
_GFXDRAW: dict[str, Callable[..., DrawCall]] = {
    "box": lambda site, rect, color: _rect(site, color, rect),
    "rectangle": lambda site, rect, color: _rect(site, color, rect, 1),
    "filled_circle": lambda site, x, y, radius, color: _circle(site, color, (x, y), radius),
    "circle": lambda site, x, y, radius, color: _circle(site, color, (x, y), radius, 1),
    "filled_polygon": lambda site, points, color: _polygon(site, color, points),
    "line": lambda site, x1, y1, x2, y2, color: _line(site, color, (x1, y1), (x2, y2)),
}


def install() -> None:
    for module, functions in ((pygame.draw, _DRAW), (import_module("pygame.gfxdraw"), _GFXDRAW)):
        patch(module, **{name: _recording(getattr(module, name), describe) for name, describe in functions.items()})
