"""Many games load, convert and scale the same picture in every frame, and copying its pixels would be most of their cost."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any

from .drawing import are_values
from .surfaces import Surface

PASSES_ON_ERRORS = True

#: A game still holds the last frame's copy while it asks for the next.
_KEPT_COPIES = 2
_KEPT_RESULTS = 500
_KEPT_PIXELS = 5_000_000


def _state_of(surface: Surface) -> tuple[object, ...]:
    """A surface gets a new look whenever it is drawn on."""
    return id(surface.look()), surface.get_alpha(), surface.get_colorkey(), *surface.get_clip()


class Copies:
    """Hands out copies of a picture. One that the game has dropped, and never changed, is handed out again."""

    def __init__(self, original: Surface) -> None:
        self._original, self._state = original, _state_of(original)
        self._given: list[Surface] = []

    def take(self) -> Surface:
        for at in range(len(self._given)):
            # The list and this call hold one reference each.
            is_dropped = sys.getrefcount(self._given[at]) == 2
            if is_dropped and self._given[at].is_bare_picture() and _state_of(self._given[at]) == self._state:
                return self._given[at]
        self._given = [self._original.copy(), *self._given][:_KEPT_COPIES]
        return self._given[0]


def remembering(derive: Callable[..., Surface]) -> Callable[..., Surface]:
    """`derive` makes a new surface from a surface and some values. A result that is asked for twice is kept."""
    # Each look is kept, so that no other can take its `id`.
    results: dict[object, tuple[object, Copies | None]] = {}
    kept_pixels = 0

    def remembered(surface: Any, *args: Any, **options: Any) -> Surface:
        nonlocal kept_pixels
        is_picture = isinstance(surface, Surface) and surface.is_bare_picture()
        if not is_picture or options or not are_values(args):
            return derive(surface, *args, **options)
        key = (_state_of(surface), args)
        is_repeat = key in results
        if is_repeat and (known := results[key][1]):
            return known.take()
        result = derive(surface, *args)
        if len(results) >= _KEPT_RESULTS or kept_pixels > _KEPT_PIXELS:
            results.clear()
            kept_pixels = 0
        copies = Copies(result) if is_repeat else None
        results[key] = (surface.look(), copies)
        if not copies:
            return result
        kept_pixels += result.get_width() * result.get_height()
        return copies.take()

    return remembered
