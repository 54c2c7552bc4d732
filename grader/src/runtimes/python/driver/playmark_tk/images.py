"""
`tkinter.PhotoImage`, of which only the name, the size and the file that it shows matter.

As in real Tk, a widget or canvas item holds the `Photo` and never the game's `PhotoImage`. When the game lets go of
that, the photo goes blank wherever it is shown. Some games rely on this to erase the last frame.
"""

from __future__ import annotations

import binascii
import itertools
import os
import re
import struct
from typing import Any
from weakref import WeakValueDictionary

from playmark_driver import paths
from playmark_driver.patching import ignore
from playmark_driver.pictures import Pictures, flipped, of_file

from .errors import TclError, uncovered


def _header_of(file: str) -> bytes:
    try:
        with open(paths.find(file), "rb") as stream:
            return stream.read(64)
    except OSError:
        raise TclError(f'couldn\'t open "{file}": no such file or directory') from None


def _decoded(data: str | bytes) -> bytes:
    """An image's `data` is a file's bytes, as they are or in base64."""
    if isinstance(data, bytes) and data.startswith((b"GIF8", b"\x89PNG", b"P5", b"P6")):
        return data
    return binascii.a2b_base64(data)


def _size_of(header: bytes, file: str) -> tuple[int, int]:
    header = header.ljust(64)
    if header.startswith((b"GIF87a", b"GIF89a")):
        return struct.unpack("<HH", header[6:10])
    if header.startswith(b"\x89PNG"):
        return struct.unpack(">II", header[16:24])
    if portable := re.match(rb"P[56]\s+(?:#.*\s+)?(\d+)\s+(\d+)", header):
        return int(portable[1]), int(portable[2])
    raise TclError(f'couldn\'t recognize data in image file "{file}"')


class Photo:
    """An image as Tk knows it."""

    #: Whether any has gone blank since the windows were last painted.
    has_freed = False

    def __init__(self, name: str, size: tuple[int, int]) -> None:
        self.name, self.size = name, size
        self.file_name = ""
        self.is_blank = True
        self.shown_files: Pictures = ()
        _photos[name] = self

    def __str__(self) -> str:
        return self.name


_photos: WeakValueDictionary[str, Photo] = WeakValueDictionary()
_numbers = itertools.count(1)


class PhotoImage:
    def __init__(self, name: object = None, cnf: object = None, master: object = None, **options: Any) -> None:
        self.name = str(name or f"pyimage{next(_numbers)}")
        photo = self._tk_photo = Photo(self.name, (int(options.get("width", 0)), int(options.get("height", 0))))
        file = str(options.get("file") or "")
        if file or options.get("data"):
            photo.size = _size_of(_header_of(file) if file else _decoded(options["data"]), file)
        photo.file_name = os.path.basename(file.replace("\\", "/"))
        photo.is_blank = not file and "data" not in options
        photo.shown_files = of_file(file and paths.find(file), photo.size)

    def __str__(self) -> str:
        return self.name

    def __del__(self) -> None:
        if photo := vars(self).get("_tk_photo"):
            photo.is_blank = Photo.has_freed = True

    def width(self) -> int:
        return self._tk_photo.size[0]

    def height(self) -> int:
        return self._tk_photo.size[1]

    def _resized(self, width: int, height: int) -> PhotoImage:
        image = PhotoImage(width=width, height=height)
        old, new = self._tk_photo, image._tk_photo
        new.file_name, new.is_blank, new.shown_files = old.file_name, old.is_blank, old.shown_files
        return image

    def copy(self) -> PhotoImage:
        return self._resized(*self._tk_photo.size)

    def zoom(self, x: int, y: int = 0) -> PhotoImage:
        return self._resized(self.width() * int(x), self.height() * int(y or x))

    def subsample(self, x: int, y: int = 0) -> PhotoImage:
        image = self._resized(-(-self.width() // abs(int(x))), -(-self.height() // abs(int(y or x))))
        image._tk_photo.shown_files = flipped(self._tk_photo.shown_files, int(x) < 0, int(y or x) < 0)
        return image

    blank = ignore

    def __getattr__(self, name: str) -> Any:
        return uncovered("PhotoImage", name, f"'PhotoImage' object has no attribute '{name}'", ("Image", "PhotoImage"))


def find_photo(image: object) -> Photo | None:
    """The photo that an `image` option stands for, which is a `PhotoImage` or the name of one."""
    return _photos.get(str(image))


def pictures_of(image: object) -> Pictures:
    photo = find_photo(image)
    return photo.shown_files if photo else ()
