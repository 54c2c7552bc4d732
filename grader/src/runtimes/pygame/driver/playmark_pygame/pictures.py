"""What can be told from a surface's pixels: its colour, the part of it that is painted, and a border in it."""

from __future__ import annotations

from operator import sub
from typing import Any, NamedTuple

from .draw_calls import DrawCall, to_hex
from .library import Rect, pygame

PASSES_ON_ERRORS = True

_SAMPLES = 6
#: What a game draws fainter than this all over is a glow, a shadow or a trail, and no thing.
_FAINT_ALPHA = 100
#: A picture whose paint fits in this share of its area has a wide transparent margin, which a player doesn't see.
_MARGIN_SHARE = 0.4
_POSE_SHIFT_PX = 8
#: A border lies within this share of a picture's width or height from its edge.
_BORDER_SHARE = 0.3
#: The least difference, summed over red, green and blue, between the two sides of a border.
_BORDER_CONTRAST = 60
_BORDER_SAMPLES = 48
#: The least width and height of a picture that may be a piece of a backdrop.
_LEAST_BACKDROP = 200
#: A gate is this many times as high as it is wide, and its gap is at least this many pixels high.
_GATE_RATIO, _LEAST_GAP = 2.5, 40

_scale, _average = pygame.transform.scale, pygame.transform.smoothscale
_borders: dict[tuple[str, tuple[int, int]], Any] = {}


class Look(NamedTuple):
    """A surface, taken as one sprite."""

    form: str
    color: str
    #: No part of it is transparent, or of `painted` where that is set.
    is_full: bool = True
    #: The Rect around its paint, where that is much smaller than the surface or is solid.
    painted: Any = None
    #: The two Rects of a tall picture that has a transparent gap across it, as a gate has.
    halves: tuple[Any, ...] = ()


def _sample_paint(surface: Any, area: Any) -> list[tuple[int, ...]]:
    """The colours at evenly spread spots of an area, less those that are transparent."""
    steps = [(step + 0.5) / _SAMPLES for step in range(_SAMPLES)] if area else []
    pixels = [surface.get_at((area.x + int(x * area.w), area.y + int(y * area.h))) for x in steps for y in steps]
    key = surface.get_colorkey()
    return [tuple(pixel) for pixel in pixels if pixel.a > 127 and pixel != key]


def _find_halves(surface: Any, painted: Any) -> tuple[Any, ...]:
    if painted.h < max(painted.w * _GATE_RATIO, _LEAST_GAP * 4):
        return ()
    key, rows = surface.get_colorkey(), range(painted.top, painted.bottom, 2)
    clear = [y for y in rows if (pixel := surface.get_at((painted.centerx, y))).a <= 127 or pixel == key]
    inner = [y for y in clear if painted.top + _LEAST_GAP < y < painted.bottom - _LEAST_GAP]
    if len(inner) * 2 < _LEAST_GAP or inner[-1] - inner[0] >= len(inner) * 2:
        return ()
    upper = Rect(painted.left, painted.top, painted.w, inner[0] - painted.top)
    return upper, Rect(painted.left, inner[-1], painted.w, painted.bottom - inner[-1])


def read_look(surface: Any, draw_calls: list[DrawCall]) -> Look:
    look = _read_whole(surface, draw_calls)
    may_have_gap = look.color and (surface.file_name or draw_calls)
    halves = _find_halves(surface, look.painted or surface.get_rect()) if may_have_gap else ()
    return look._replace(is_full=False, halves=halves) if halves else look


def _read_whole(surface: Any, draw_calls: list[DrawCall]) -> Look:
    width, height = surface.get_size()
    if surface.get_masks()[3] and not surface.file_name and not surface.get_bounding_rect(_FAINT_ALPHA):
        return Look("square", "", is_full=False)
    solids = [draw_call for draw_call in draw_calls if draw_call.form not in ("text", "line")]
    main = max(solids, key=lambda draw_call: draw_call.box[2] * draw_call.box[3], default=None)
    # Sprites that are cut from one sheet share its colour, so only their pixels tell them apart.
    if main and main.form != "image" and not surface.file_name and 2 * main.box[2] * main.box[3] >= width * height:
        return Look("circle" if main.form == "circle" else "square", main.color)
    form, key = "image" if surface.file_name else "square", surface.get_colorkey()
    if surface.background and not draw_calls and not key and width and height:
        corners = (surface.get_at(at) for at in ((0, 0), (width // 2, height // 2), (width - 1, height - 1)))
        if all(pixel.a > 127 and to_hex(pixel) == surface.background for pixel in corners):
            return Look(form, surface.background)
    paint = _sample_paint(surface, surface.get_rect())
    color = to_hex(tuple(sum(part) // len(paint) for part in zip(*paint, strict=True))) if paint else ""
    if len(paint) == _SAMPLES**2:
        return Look(form, color)
    if len(paint) > _MARGIN_SHARE * _SAMPLES**2:
        # A piece of a backdrop may be solid between transparent margins, and then it hides what it is drawn over.
        inner = surface.get_bounding_rect() if min(width, height) >= _LEAST_BACKDROP else None
        is_solid = inner is not None and len(_sample_paint(surface, inner)) == _SAMPLES**2
        return Look(form, color, is_solid, inner if is_solid else None)
    painted = surface.get_bounding_rect()
    if not painted.w:
        return Look(form, "", is_full=False)
    has_margin = painted.w * painted.h < _MARGIN_SHARE * width * height
    return Look(form, color or "#808080", is_full=False, painted=_steadied(painted, surface) if has_margin else None)


def _steadied(painted: Any, surface: Any) -> Any:
    """Another pose or a turn shifts the paint in a sprite's picture a little, which must not seem to move the sprite."""
    width, height = surface.get_size()
    mirrored = Rect(width - painted.right, height - painted.bottom, painted.w, painted.h)
    shift_px = max(abs(mirrored.x - painted.x), abs(mirrored.y - painted.y)) / 2
    return painted.union(mirrored) if shift_px <= _POSE_SHIFT_PX else painted


def _contrasts(line: Any) -> list[int]:
    """Between each pixel and the next, in a surface that is one pixel wide or high."""
    values = pygame.image.tostring(line, "RGB")
    steps = list(map(abs, map(sub, values, values[3:])))
    return list(map(sum, zip(steps[::3], steps[1::3], steps[2::3], strict=True)))


def _find_edge(contrasts: list[int]) -> int:
    """How far in the sharpest change of colour lies, or 0 where there is none."""
    near = contrasts[: max(0, int((len(contrasts) + 1) * _BORDER_SHARE) - 1)]
    least = max(_BORDER_CONTRAST, max(near, default=0) * 0.8)
    # A border that is a line has two sides, and the field begins at the inner one.
    sharp = [at for at, contrast in enumerate(near, 1) if contrast >= least]
    return sharp[-1] if 0 < len(sharp) <= 4 else 0


def _read_border(picture: Any) -> Any:
    width, height = picture.get_size()
    # Averaged down its columns or along its rows, a picture keeps only the changes of colour that run straight across it.
    rows, columns = _scale(picture, (width, _BORDER_SAMPLES)), _scale(picture, (_BORDER_SAMPLES, height))
    across, down = _contrasts(_average(rows, (width, 1))), _contrasts(_average(columns, (1, height)))
    left, right, top, bottom = (_find_edge(steps) for steps in (across, across[::-1], down, down[::-1]))
    return Rect(left, top, width - left - right, height - top - bottom) if left or right or top or bottom else None


def find_border(picture: Any) -> Any:
    """The Rect inside the straight borders that run along the sides of a backdrop, if it has any."""
    key = (picture.file_name, picture.get_size())
    if key not in _borders:
        _borders[key] = _read_border(picture)
    return _borders[key]
