"""Keeps the pixels of picture files in memory that all playthroughs share, since decoding them is most of a large game's start."""

from __future__ import annotations

import marshal
import mmap
import os
import resource
import struct
from typing import Any

from .library import pygame
from .surfaces import Surface

PASSES_ON_ERRORS = True

_STORE_BYTES = 128 << 20
#: Smaller pictures are decoded about as quickly as they are copied.
_LEAST_PIXELS = 100 * 100
#: A game that takes this much memory itself needs the rest of the sandbox's too.
_LARGE_GAME_KB = 300 << 10
_LENGTH = struct.Struct("q")
_GIVEN_UP = -1

#: The length of what follows, and then for each picture the length of its description, that description, and its pixels.
_store = mmap.mmap(-1, _STORE_BYTES)
#: By file: a picture's size, flags and colour key, and where its pixels start and end.
_index: dict[object, tuple[tuple[int, int], int, Any, int, int]] = {}
_indexed_to = _LENGTH.size


def _end_of_store() -> int:
    length: int = _LENGTH.unpack_from(_store)[0]
    return 0 if length == _GIVEN_UP else _LENGTH.size + length


def _identity_of(path: str) -> tuple[str, int, int]:
    status = os.stat(path)
    return os.path.abspath(path), status.st_size, status.st_mtime_ns


def _read_index() -> None:
    global _indexed_to
    while _indexed_to < _end_of_store():
        description_at = _indexed_to + _LENGTH.size
        start = description_at + _LENGTH.unpack_from(_store, _indexed_to)[0]
        identity, size, flags, key, length = marshal.loads(_store[description_at:start])
        _indexed_to = start + length
        _index[identity] = (size, flags, key, start, _indexed_to)


def find(path: str) -> Surface | None:
    if _end_of_store() and resource.getrusage(resource.RUSAGE_SELF).ru_maxrss > _LARGE_GAME_KB:
        _store.madvise(mmap.MADV_REMOVE)
        _LENGTH.pack_into(_store, 0, _GIVEN_UP)
        _index.clear()
    _read_index()
    if not (known := _index.get(_identity_of(path))):
        return None
    size, flags, key, start, end = known
    image = Surface(size, flags, 32)
    with memoryview(image.get_buffer()) as pixels:
        pixels[:] = memoryview(_store)[start:end]
    if key:
        image.set_colorkey(key)
    return image


def keep(path: str, image: Surface) -> None:
    (width, height), key, end = image.get_size(), image.get_colorkey(), _end_of_store()
    if not end or width * height < _LEAST_PIXELS:
        return
    flags = pygame.SRCALPHA if image.get_masks()[3] else 0
    with memoryview(image.get_buffer()) as pixels:
        description = marshal.dumps((_identity_of(path), (width, height), flags, key and tuple(key), len(pixels)))
        head = _LENGTH.pack(len(description)) + description
        start = end + len(head)
        if start + len(pixels) > _STORE_BYTES:
            return
        _store[end:start] = head
        _store[start : start + len(pixels)] = pixels
        # Last, so that a playthrough which is stopped halfway leaves no half of a picture.
        _LENGTH.pack_into(_store, 0, start + len(pixels) - _LENGTH.size)
