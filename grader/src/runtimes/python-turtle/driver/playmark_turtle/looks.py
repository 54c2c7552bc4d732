"""How a turtle looks on the screen: its colours, its outline and the box that it covers."""

from __future__ import annotations

from functools import lru_cache
from math import hypot
from typing import Any

from playmark_driver.wire import Json, box, clip, path
from playmark_tk.colors import to_hex
from playmark_tk.images import find_photo

from .units import pixels_in_unit, to_scene

PASSES_ON_ERRORS = True

_MAX_PARTS = 64
Polygon = list[tuple[float, float]]


def look_of(turtle: Any) -> tuple[Any, ...]:
    """All that decides how it is drawn, apart from its place. Equal looks are described only once."""
    screen, name = turtle.screen, turtle.turtle.shapeIndex
    shape = screen._shapes[name]
    if turtle._resizemode == "user" or shape._type == "compound":
        stretch = turtle._shapetrafo
    else:
        size = max(1, turtle._pensize / 5) if turtle._resizemode == "auto" else 1
        stretch = (size, 0, 0, size)
    colors = (turtle._fillcolor, turtle._pencolor, screen._colormode)
    return name, shape, stretch, colors, to_scene(screen, *turtle._orient), *pixels_in_unit(screen)


def _color(color: Any, mode: float) -> str:
    if isinstance(color, str):
        return to_hex(color)
    return to_hex("#" + "".join(f"{round(part * 255 / mode):02x}" for part in color))


def _area(polygon: Polygon) -> float:
    return abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(polygon, polygon[1:] + polygon[:1], strict=True)))


@lru_cache(maxsize=512)
def _parts(shape: Any, stretch: tuple[float, ...], colors: tuple[Any, ...]) -> list[tuple[Polygon, str, str]]:
    """In pixels, facing east. Turtle's own shapes face north."""
    a, b, c, d = stretch
    fill, pen, mode = colors
    parts = shape._data if shape._type == "compound" else [(shape._data, fill, pen)]
    return [
        ([(c * x + d * y, -a * x - b * y) for x, y in polygon], _color(inside, mode), _color(outline, mode))
        for polygon, inside, outline in parts
        if len(polygon) > 0
    ]


def _describe_image(name: str, image: Any, xscale: float, yscale: float) -> Json:
    width, height = getattr(image, "size", (0, 0))
    return {
        "visible": not getattr(image, "is_blank", True),
        "shape": clip(name.replace("\\", "/").rpartition("/")[2], 200),
        "color": "",
        "outline": "",
        "extent": box(-width / 2 / xscale, width / 2 / xscale, -height / 2 / yscale, height / 2 / yscale),
        "image": name != "blank",
    }


@lru_cache(maxsize=2048)
def describe(look: tuple[Any, ...]) -> Json:
    name, shape, stretch, colors, (east, north), xscale, yscale = look
    parts = [] if shape._type == "image" else _parts(shape, stretch, colors)
    if not parts:
        return _describe_image(str(name), find_photo(shape._data), xscale, yscale)
    north *= yscale / xscale
    cos, sin = east / hypot(east, north), north / hypot(east, north)
    xs = [(cos * x - sin * y) / xscale for polygon, _, _ in parts for x, y in polygon]
    ys = [(sin * x + cos * y) / yscale for polygon, _, _ in parts for x, y in polygon]
    _, fill, outline = max(parts, key=lambda part: _area(part[0])) if len(parts) > 1 else parts[0]
    described: Json = {
        "visible": any(inside or edge for _, inside, edge in parts),
        "shape": clip(str(name), 200),
        "color": fill,
        "outline": outline,
        "extent": box(min(xs), max(xs), min(ys), max(ys)),
    }
    is_plain_box = len(xs) == 4 and len({round(x, 3) for x in xs}) == len({round(y, 3) for y in ys}) == 2
    if not is_plain_box:
        described["parts"] = _outlines(shape, stretch, colors, xscale, yscale)
    return described


@lru_cache(maxsize=512)
def _outlines(
    shape: Any, stretch: tuple[float, ...], colors: tuple[Any, ...], xscale: float, yscale: float
) -> list[Json]:
    return [
        {"points": path([value for x, y in polygon for value in (x / xscale, y / yscale)]), "color": inside}
        for polygon, inside, _ in _parts(shape, stretch, colors)[:_MAX_PARTS]
    ]
