"""`PIL.ImageTk`, through which turtle games show pictures that they have resized or that Tk can't read."""

from __future__ import annotations

import os
from types import ModuleType
from typing import Any

from playmark_driver.patching import patch, stand_in

from . import pillow_pictures
from .images import PhotoImage


class _PillowImage(PhotoImage):
    def __init__(self, image: Any = None, size: Any = None, **options: Any) -> None:
        if "file" in options:
            image = __import__("PIL.Image").Image.open(options["file"])
        width, height = size or image.size
        super().__init__(width=width, height=height)
        photo = self._tk_photo
        photo.is_blank = False
        photo.shown_files = pillow_pictures.pictures_of(image)
        # A resized or turned copy has no file of its own, but is still told from others by the one that it shows.
        photo.file_name = os.path.basename(photo.shown_files[0].file) if photo.shown_files else "picture"


def _fill(module: ModuleType) -> None:
    patch(module, PhotoImage=_PillowImage)


def install() -> None:
    stand_in("PIL.ImageTk", _fill)
    pillow_pictures.install()
