"""Most blits are of a sprite that hasn't changed since its last, and a game may make a million of them.

So the mark that a sprite left on the window is kept with it, and the next blit only moves that mark.
"""

from __future__ import annotations

from typing import Any

from playmark_driver.call_sites import Site

from .marks import Mark, calls

PASSES_ON_ERRORS = True

#: What a sprite's last mark depended on, and that mark as if the sprite were at (0, 0).
LastMark = tuple[tuple[object, ...], Mark]

_new_tuple: Any = tuple.__new__


def site_for(source: Any, site: Site) -> Site:
    """One loop blits sprites of every kind, and each kind makes its surface on a line of its own."""
    return (site[0], site[1], site[2] ^ source.made_on_line << 60) if source.made_on_line else site


def keep_mark(window: Any, sprite: Any, mark: Mark, x: int, y: int) -> None:
    """The whole sprite left this mark when it was blitted at (x, y)."""
    left, top, width, height = mark.box
    at_origin = mark._replace(box=(left - x, top - y, width, height), handle=None)
    sprite.last_mark = ((window.get_size(), sprite.get_alpha(), sprite.get_colorkey()), at_origin)


def repeat_mark(sprite: Any, dest: Any, window_size: tuple[int, int], site: Site) -> Mark | None:
    """The mark of a blit from `site` with its corner at `dest`, if the sprite's last one still holds."""
    known: LastMark | None = getattr(sprite, "last_mark", None)
    if not known or known[0] != (window_size, sprite.get_alpha(), sprite.get_colorkey()):
        return None
    form, (left, top, width, height), color, _, _, name, _, _, is_opaque, pictures = known[1]
    box = (int(dest[0]) + left, int(dest[1]) + top, width, height)
    if sprite.made_on_line:
        site = site_for(sprite, site)
    mark: Mark = _new_tuple(Mark, (form, box, color, site, 0, name, dest, calls.is_same, is_opaque, pictures))
    return mark
