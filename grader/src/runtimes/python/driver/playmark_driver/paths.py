"""Finds a file by a path that worked on the student's machine.

There, backslashes may have parted folders, letter case may not have mattered, an editor may have run the game from the
project's root, and `C:\\Users\\…` was a real place.
"""

from __future__ import annotations

import builtins
import io
import os
import re
from collections.abc import Callable
from typing import Any

from .patching import patch
from .places import GAME_FOLDER, is_students

PASSES_ON_ERRORS = True

_stat, _listdir = os.stat, os.listdir
_ELSEWHERE = re.compile(r"[A-Za-z]:/|/(Users|home)/")


def _exists(path: str) -> bool:
    try:
        _stat(path)
    except (OSError, ValueError):
        return False
    return True


def _follow(folder: str, parts: list[str]) -> str | None:
    for part in parts:
        if not _exists(os.path.join(folder, part)):
            try:
                part = next(name for name in sorted(_listdir(folder)) if name.lower() == part.lower())
            except (OSError, StopIteration):
                return None
        folder = os.path.join(folder, part)
    return folder


def _search(path: str) -> str | None:
    parts = [part for part in path.split("/") if part]
    if path.startswith("/") and not _ELSEWHERE.match(path):
        return _follow("/", parts) if is_students(path) else None
    folders = [os.getcwd()]
    while is_students(folders[-1]):
        folders.append(os.path.dirname(folders[-1]))
    # Folders above the submission are gone: those of an absolute path, or the one that wrapped it.
    skips = range(len(parts)) if _ELSEWHERE.match(path) else range(min(len(parts), 3))
    for skip in skips:
        for folder in folders:
            if found := _follow(folder, parts[skip:]):
                return found
    return None


def find(path: Any, creating: bool = False) -> Any:
    """The path that the game means. One that leads nowhere comes back as it was, for the error to name."""
    text = os.fspath(path) if isinstance(path, (str, os.PathLike)) else None
    if not isinstance(text, str) or not text or _exists(text) or not (os.getcwd() + "/").startswith(GAME_FOLDER):
        return path
    text = text.replace("\\", "/")
    found = _search(text)
    if found or not creating:
        return found or path
    folder, name = os.path.split(text)
    existing = _search(folder) or ("." if _ELSEWHERE.match(text) else None)
    # With no such folder, backslashes are part of the file's name, as they are on Linux and macOS.
    return os.path.join(existing, name) if existing else path


def _finding(real: Callable[..., Any]) -> Callable[..., Any]:
    def call(path: Any = ".", *args: Any, **options: Any) -> Any:
        return real(path if options.get("dir_fd") else find(path), *args, **options)

    return call


def install() -> None:
    real_open, real_chdir = builtins.open, os.chdir

    def open_file(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        return real_open(find(file, creating="r" not in mode), mode, *args, **options)

    def change_folder(path: Any) -> None:
        found = find(path)
        if _exists(found) or not _ELSEWHERE.match(str(path).replace("\\", "/")):
            real_chdir(found)

    patch(builtins, open=open_file)
    patch(io, open=open_file)
    patch(os, chdir=change_folder, stat=_finding(_stat), listdir=_finding(_listdir))
