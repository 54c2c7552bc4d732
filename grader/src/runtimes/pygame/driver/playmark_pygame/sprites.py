"""Most blits are of a sprite that hasn't changed since its last, and a game may make a million of them.

So the draw call that a sprite left on the window is kept with it, and the next blit only moves it.
"""

from __future__ import annotations

from typing import Any

from playmark_driver.call_sites import Site

from .draw_calls import DrawCall, calls

PASSES_ON_ERRORS = True

#: What a sprite's last draw call depended on, and that draw call as if the sprite were at (0, 0).
LastDrawCall = tuple[tuple[object, ...], DrawCall]

_new_tuple: Any = tuple.__new__


def site_for(source: Any, site: Site) -> Site:
    """One loop blits sprites of every kind, and each kind makes its surface on a line of its own."""
    return (site[0], site[1], site[2] ^ source.made_on_line << 60) if source.made_on_line else site


def keep_draw_call(window: Any, sprite: Any, draw_call: DrawCall, x: int, y: int) -> None:
    """The whole sprite left this draw call when it was blitted at (x, y)."""
    left, top, width, height = draw_call.box
    at_origin = draw_call._replace(box=(left - x, top - y, width, height), handle=None)
    sprite.last_draw_call = ((window.get_size(), sprite.get_alpha(), sprite.get_colorkey()), at_origin)


def repeat_draw_call(sprite: Any, dest: Any, window_size: tuple[int, int], site: Site) -> DrawCall | None:
    """The draw call of a blit from `site` with its corner at `dest`, if the sprite's last one still holds."""
    known: LastDrawCall | None = getattr(sprite, "last_draw_call", None)
    if not known or known[0] != (window_size, sprite.get_alpha(), sprite.get_colorkey()):
        return None
    form, (left, top, width, height), color, _, _, name, _, _, is_opaque, pictures = known[1]
    box = (int(dest[0]) + left, int(dest[1]) + top, width, height)
    if sprite.made_on_line:
        site = site_for(sprite, site)
    draw_call: DrawCall = _new_tuple(
        DrawCall, (form, box, color, site, 0, name, dest, calls.is_same, is_opaque, pictures)
    )
    return draw_call
