"""Finds a file by a path that worked on the student's machine.

There, backslashes may have parted folders, letter case may not have mattered, an editor may have run the game from the
project's root, and `C:\\Users\\…` was a real place. `file_system` puts this under every call.
"""

from __future__ import annotations

import os
import re
import unicodedata
from typing import Any

from .places import GAME_FOLDER, HOME_FOLDER, SCRATCH_FOLDER, is_students

PASSES_ON_ERRORS = True

_stat, _listdir = os.stat, os.listdir
_ELSEWHERE = re.compile(r"[A-Za-z]:/|/(Users|home)/")


def exists(path: str) -> bool:
    try:
        _stat(path)
    except (OSError, ValueError):
        return False
    return True


def is_elsewhere(path: str) -> bool:
    """Whether it is an absolute path of the student's own computer."""
    return bool(_ELSEWHERE.match(path.replace("\\", "/")))


def _folded(name: str) -> str:
    """Windows also ignores spaces and dots at the end of a name."""
    return unicodedata.normalize("NFC", name).casefold().rstrip(" .")


def _follow(folder: str, parts: list[str]) -> str | None:
    for part in parts:
        if not exists(os.path.join(folder, part)):
            try:
                part = next(name for name in sorted(_listdir(folder)) if _folded(name) == _folded(part))
            except (OSError, StopIteration):
                return None
        folder = os.path.join(folder, part)
    return folder


def _working_folders() -> list[str]:
    """The working folder, and each above it in the submission, from which the game may have been run."""
    folders = [os.getcwd()]
    while is_students(folders[-1]):
        folders.append(os.path.dirname(folders[-1]))
    return folders


def _search(path: str, exactly: bool) -> str | None:
    folders = _working_folders()
    is_absolute = path.startswith("/") and not is_elsewhere(path)
    if is_absolute:
        if not path.startswith(f"{SCRATCH_FOLDER}/"):
            return None
        found = _follow("/", [part for part in path.split("/") if part])
        # The game may have made it from `os.getcwd()`, which on its author's machine was another folder.
        if found or not path.startswith(f"{folders[0]}/"):
            return found
        path = path.removeprefix(folders[0])
    parts = [part for part in path.split("/") if part]
    # The path may begin with folders around the project, which weren't handed in.
    for lost in range(len(parts[:1] if exactly and not is_elsewhere(path) else parts)):
        for folder in folders:
            if found := _follow(folder, parts[lost:]):
                return found
    return None


def find(path: Any, creating: bool = False, exactly: bool = False) -> Any:
    """The path that the game means. One that leads nowhere comes back as it was, for the error to name.

    With `exactly`, for a call that makes or removes something, the folders in the path must all be there.
    """
    text = os.fspath(path) if isinstance(path, (str, os.PathLike)) else None
    if not isinstance(text, str) or not text or exists(text):
        return path
    if not (os.getcwd() + "/").startswith((GAME_FOLDER, HOME_FOLDER)):
        return path
    # One that starts with a backslash is what is left of a path that the game cut from `os.getcwd()` or `__file__`.
    text = text.lstrip("\\").replace("\\", "/")
    found = _search(text, exactly)
    if found or not creating:
        return found or path
    folder, name = os.path.split(text.rstrip("/"))
    if not folder:
        return path if name == os.fspath(path) else name
    existing = _search(folder, exactly) or ("." if is_elsewhere(text) else None)
    # With no such folder, backslashes are part of the file's name, as they are on Linux and macOS.
    return os.path.join(existing, name) if existing else path
