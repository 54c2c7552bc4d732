"""The picture files that a surface shows, followed through blits and transforms, for replays."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from playmark_driver.pictures import REMEMBERED, Pictures, cut, flipped, placed, rotated

from .draw_calls import Box, DrawCall, to_hex
from .library import RealSurface

PASSES_ON_ERRORS = True

#: A surface that is made of more pictures shows the latest. That bounds a blit's cost.
MAX_PICTURES = 100
#: The functions of `pygame.transform` that do more than to scale. The names of their arguments are in alphabetical order.
TURNS = ("flip", "rotate", "rotozoom")


def placed_on(surface: Any, pictures: Pictures, area: Any) -> Pictures:
    return placed(pictures, tuple(area), surface.get_size())


def of_draw_calls(draw_calls: list[DrawCall], size: tuple[int, int]) -> Pictures:
    """The pictures that were blitted onto a surface of `size`."""
    latest = [draw_call for draw_call in draw_calls if draw_call.pictures][-MAX_PICTURES:]
    return tuple(picture for draw_call in latest for picture in placed(draw_call.pictures, draw_call.box, size))[
        -MAX_PICTURES:
    ]


def as_blitted(pictures: Pictures, surface: Any, part: Box) -> Pictures:
    """A part of a surface that holds `pictures`, with the surface's colour key, opacity and ground."""
    shown = cut(pictures, part, surface.get_size())
    if not shown:
        return ()
    key, alpha = surface.get_colorkey(), surface.get_alpha()
    color_key, opacity = to_hex(key) if key else "", 1 if alpha is None else alpha / 255
    ground = surface.background
    if not ground and not key and not surface.get_masks()[3]:
        # Where a file is transparent, a surface without alpha is not.
        ground = to_hex(RealSurface.get_at(surface, (int(part[0]), int(part[1]))))
    return _as_seen(shown, color_key, opacity, ground)


@lru_cache(maxsize=REMEMBERED)
def _as_seen(pictures: Pictures, color_key: str, opacity: float, ground: str) -> Pictures:
    first, *rest = (
        picture._replace(color_key=picture.color_key or color_key, opacity=picture.opacity * opacity, background="")
        for picture in pictures
    )
    return (first._replace(background="" if ground == color_key else ground), *rest)


def turned(
    name: str, pictures: Pictures, size: tuple[int, int], new_size: tuple[int, int], given: list[Any]
) -> Pictures:
    """After the function `name` of `pygame.transform`, with the arguments `given` after the surface."""
    if name == "flip":
        return flipped(pictures, bool(given[0]), bool(given[1]))
    if name == "rotate":
        return rotated(pictures, float(given[0]), size, new_size)
    zoom = float(given[1])
    return smoothed(rotated(pictures, float(given[0]), (size[0] * zoom, size[1] * zoom), new_size))


def smoothed(pictures: Pictures) -> Pictures:
    return tuple(picture._replace(smooth=True) for picture in pictures)
