"""What a blit adds to a surface's draw calls: a sprite, a backdrop, some text, or all that was drawn on a layer."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from . import artwork
from .draw_calls import DrawCall, calls
from .pictures import find_border
from .sprites import keep_draw_call, site_for

if TYPE_CHECKING:
    from .surfaces import Surface

PASSES_ON_ERRORS = True

#: A surface with this share of another's area is a layer of it, whose draw calls count one by one. Less is one sprite.
_LAYER_SHARE = 0.25
#: A border that is part of a picture is reported as an outline of this colour.
_BORDER_COLOR = "#808080"
_LEAST_FIELD_PX = 200
#: A layer that is fainter than this hides nothing, and its lines are a texture, as the scan lines of an old screen are.
_FAINT_ALPHA = 128
_DIGIT_FILE = re.compile(r"(^|\D)\d\.\w+$")


def record_blit(target: Surface, source: Surface, part: Any, placed: Any, dest: Any) -> None:
    draw_calls = source.shown_draw_calls()
    is_whole = part.size == source.get_size()
    if not is_whole:
        draw_calls = [draw_call for draw_call in draw_calls if part.colliderect(draw_call.box)]
    is_text = (
        bool(draw_calls) and not source.background and all(_is_writing(draw_call, source) for draw_call in draw_calls)
    )
    is_layer = part.w * part.h >= _LAYER_SHARE * target.get_width() * target.get_height()
    if source.is_veil() and placed.contains(target.get_rect()):
        target.fade()
    if not is_text:
        _add_picture(target, source, part, placed, dest, is_layer=is_layer, is_whole=is_whole)
    if is_layer and _is_faint(source):
        draw_calls = [draw_call for draw_call in draw_calls if draw_call.form != "line"]
    x, y = placed.x - part.x, placed.y - part.y
    for draw_call in draw_calls:
        if is_layer or is_text or draw_call.form == "text":
            target.add(draw_call.placed(x, y) if x or y else draw_call)


def _add_picture(
    target: Surface, source: Surface, part: Any, placed: Any, dest: Any, *, is_layer: bool, is_whole: bool
) -> None:
    """Records a blit as one sprite or backdrop, whatever was drawn on the source."""
    is_plain = (source.background or not source.get_masks()[3]) and not source.get_colorkey()
    is_opaque = source.get_alpha() in (None, 255) and (is_layer or not source.get_colorkey())
    is_opaque = is_opaque and bool(is_plain or (source.file_name and source.look().is_full))
    site = site_for(source, calls.site())
    pictures = source.pictures_in(part, is_layer=is_layer)
    painted = source.look().painted if is_opaque and is_whole and source.file_name else None
    if is_opaque and (painted.move(placed.topleft) if painted else placed).contains(target.get_rect()):
        target.wipe(source.background or source.look().color)
        if source.file_name:
            target.add(
                DrawCall("image", tuple(placed), target.background, site, 0, source.file_name, pictures=pictures)
            )
        else:
            target.own_pictures = artwork.placed_on(target, pictures, placed)
    elif is_layer and source.background and not source.file_name:
        if is_opaque:
            target.add(DrawCall("square", tuple(placed), source.background, site, 0, None, dest, pictures=pictures))
    elif (source.file_name or not is_layer) and is_whole and (look := source.look()).halves:
        for half in look.halves:
            box, shown = tuple(half.move(placed.topleft)), source.pictures_in(half, is_layer=is_layer)
            target.add(DrawCall(look.form, box, look.color, site, 0, source.file_name or None, pictures=shown))
    elif (is_opaque or source.file_name or not is_layer) and (look := source.look()).color:
        box = look.painted.move(placed.topleft) if look.painted and is_whole else placed
        name = source.file_name or None
        if box is not placed:
            pictures = source.pictures_in(look.painted, is_layer=is_layer)
        color = "" if is_layer and _is_faint(source) else look.color
        draw_call = DrawCall(look.form, tuple(box), color, site, 0, name, dest, calls.is_same, is_opaque, pictures)
        target.add(draw_call)
        if (
            is_whole
            and target.is_window
            and not is_layer
            and all(each.form != "text" for each in source.shown_draw_calls())
        ):
            keep_draw_call(target, source, draw_call, placed.x, placed.y)
    elif pictures and not target.is_window:
        target.add_pictures(artwork.placed_on(target, pictures, placed))
    is_court = placed.w > max(target.get_width(), _LEAST_FIELD_PX) / 2 and placed.h > target.get_height() / 2
    if is_court and is_layer and is_whole and source.file_name and (border := find_border(source)):
        target.add(DrawCall("square", tuple(border.move(placed.topleft)), _BORDER_COLOR, site, 1))


def _is_faint(surface: Surface) -> bool:
    return (surface.get_alpha() or 255) < _FAINT_ALPHA


def _is_writing(draw_call: DrawCall, surface: Surface) -> bool:
    """A text, or a picture of a digit that is as high as the bare surface on which a number is put together."""
    if draw_call.form != "image":
        return draw_call.form == "text"
    is_bare = not surface.file_name and draw_call.box[3] >= surface.get_height() * 0.8
    return is_bare and bool(_DIGIT_FILE.search(draw_call.detail))
