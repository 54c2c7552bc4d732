"""`pygame.image.load` and `pygame.transform`, whose surfaces remember the files that they show."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from playmark_driver import paths
from playmark_driver.patching import patch
from playmark_driver.pictures import of_file

from . import artwork, decoded
from .copies import Copies, remembering
from .library import pygame
from .surfaces import Surface, adopt, derived

PASSES_ON_ERRORS = True

_KEPT_IMAGES = 16


def _is_scaled_to_window(surface: Any, size: Any) -> bool:
    """Some games draw each frame on a small surface, and scale that up to fill the window."""
    window = pygame.display.get_surface()
    fills_window = window is not None and tuple(size) == window.get_size()
    return fills_window and isinstance(surface, Surface) and surface.is_drawn_frame()


def _deriving(name: str, real: Callable[..., Any]) -> Callable[..., Surface]:
    def transform(surface: Any, *args: Any, **options: Any) -> Surface:
        if name in ("scale", "smoothscale") and args and not options and _is_scaled_to_window(surface, args[0]):
            return derived(surface, args[1] if len(args) > 1 else Surface(args[0], 0, 32))
        result = real(surface, *args, **options)
        if name in artwork.TURNS and isinstance(surface, Surface):
            given = [*args, *(options[key] for key in sorted(options))]
            turned = artwork.turned(name, surface.all_pictures(), surface.get_size(), result.get_size(), given)
            return derived(surface, result, turned)
        own = derived(surface, result)
        if name.startswith("smooth"):
            own.own_pictures = artwork.smoothed(own.own_pictures)
        return own

    return transform


def install() -> None:
    real_load = pygame.image.load

    loaded: set[str] = set()

    def decode(found: Any, name: str, *hint: str) -> Surface:
        path = found if isinstance(found, os.PathLike) else getattr(found, "name", found)
        is_file = isinstance(found, (str, os.PathLike)) and not hint and os.path.isfile(found)
        image = decoded.find(str(path)) if is_file else None
        if image is None:
            image = adopt(real_load(found, *hint))
            if is_file:
                decoded.keep(str(path), image)
        image.file_name, image.own_pictures = name, of_file(path, image.get_size())
        return image

    @lru_cache(maxsize=_KEPT_IMAGES)
    def decode_to_keep(path: str, name: str, _changed_ns: int) -> Copies:
        return Copies(decode(path, name))

    def load(file: Any, *hint: str) -> Surface:
        found, name = paths.find(file), os.path.basename(str(getattr(file, "name", file)).replace("\\", "/"))
        if not isinstance(found, str) or hint or not os.path.isfile(found):
            return decode(found, name, *hint)
        if found in loaded:
            # Some games load their pictures anew in each frame.
            return decode_to_keep(os.path.abspath(found), name, os.stat(found).st_mtime_ns).take()
        loaded.add(found)
        return decode(found, name)

    patch(pygame.image, load=load)
    patch(Surface, convert=remembering(Surface.convert), convert_alpha=remembering(Surface.convert_alpha))
    for name in ("scale", "smoothscale", "scale2x", "scale_by", "smoothscale_by", "rotate", "rotozoom", "flip"):
        if hasattr(pygame.transform, name):
            patch(pygame.transform, **{name: remembering(_deriving(name, getattr(pygame.transform, name)))})
