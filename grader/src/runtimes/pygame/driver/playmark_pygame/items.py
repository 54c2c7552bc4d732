"""Draw calls as the scene's items. The scene's y is the window's height less pygame's."""

from __future__ import annotations

from playmark_driver.call_sites import describe_site, source_of_site
from playmark_driver.wire import Json, box, clip, number, path

from .draw_calls import DrawCall

_FORMS = {"square": "rectangle", "circle": "oval"}


def first_point(draw_call: DrawCall, height: int) -> list[float]:
    x, y = draw_call.detail[0] if draw_call.form in ("polygon", "line") else draw_call.box[:2]
    return path([x, height - y])


def text(draw_call: DrawCall, height: int) -> Json:
    left, top, across, down = draw_call.box
    words, (family, size_px, bold) = draw_call.detail
    return {
        "kind": "text",
        "text": clip(words, 4000),
        "box": box(left, left + across, height - top - down, height - top),
        "color": draw_call.color,
        "font": {"family": clip(family, 200), "sizePx": number(size_px), "bold": bold},
        **source_of_site(draw_call.site),
    }


def shape(draw_call: DrawCall, height: int) -> Json:
    left, top, across, down = draw_call.box
    points = draw_call.detail if draw_call.form in ("polygon", "line") else ((left, top), (left + across, top + down))
    is_outline = draw_call.line_width and draw_call.form != "line"
    described = {
        "kind": "shape",
        "form": _FORMS.get(draw_call.form, draw_call.form),
        "points": path([value for x, y in points for value in (x, height - y)]),
        "lineWidthPx": int(draw_call.line_width),
        "color": "" if is_outline else draw_call.color,
        "outline": draw_call.color if is_outline else "",
        **describe_site(draw_call.site),
    }
    if draw_call.form == "image":
        described["name"] = clip(draw_call.detail, 200)
    if draw_call.same_call:
        described["sameCall"] = True
    return described
