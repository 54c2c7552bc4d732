"""Marks as the scene's items. The scene's y is the window's height less pygame's."""

from __future__ import annotations

from math import cos, radians, sin

from playmark_driver.places import place
from playmark_driver.wire import Json, box, clip, number, path

from .marks import Mark
from .tracking import Track

_FORMS = {"square": "rectangle", "circle": "oval"}


def _source(mark: Mark) -> Json:
    return {"source": place(*mark.site[:2])} if mark.site[0] else {}


def _paint(mark: Mark) -> Json:
    is_outline = mark.line_width and mark.form != "line"
    return {"color": "" if is_outline else mark.color, "outline": mark.color if is_outline else ""}


def text(mark: Mark, height: int) -> Json:
    left, top, across, down = mark.box
    words, (family, size_px, bold) = mark.detail
    return {
        "kind": "text",
        "text": clip(words, 4000),
        "box": box(left, left + across, height - top - down, height - top),
        "color": mark.color,
        "font": {"family": clip(family, 200), "sizePx": number(size_px), "bold": bold},
        **_source(mark),
    }


def shape(mark: Mark, height: int) -> Json:
    left, top, across, down = mark.box
    points = mark.detail if mark.form in ("polygon", "line") else ((left, top), (left + across, top + down))
    return {
        "kind": "shape",
        "form": _FORMS.get(mark.form, mark.form),
        "points": path([value for x, y in points for value in (x, height - y)]),
        "lineWidthPx": mark.line_width,
        **_paint(mark),
        **({"name": clip(mark.detail, 200)} if mark.form == "image" else {}),
    }


def actor(track: Track, height: int) -> Json:
    mark = track.mark
    (x, y), (across, down) = mark.middle(), mark.box[2:]
    described: Json = {
        "kind": "actor",
        "x": number(x),
        "y": number(height - y),
        "heading": track.heading,
        "visible": True,
        "shape": clip(mark.detail, 200) if mark.form == "image" else mark.form,
        "extent": box(-across / 2, across / 2, -down / 2, down / 2),
        **_paint(mark),
        **_source(mark),
    }
    if mark.form == "image":
        described["image"] = True
    elif mark.form == "polygon":
        # Parts are given as at heading 0.
        east, north = cos(radians(track.heading)), sin(radians(track.heading))
        offsets = [(px - x, y - py) for px, py in mark.detail]
        points = [value for dx, dy in offsets for value in (dx * east + dy * north, dy * east - dx * north)]
        described["parts"] = [{"points": path(points), "color": described["color"]}]
    return described
