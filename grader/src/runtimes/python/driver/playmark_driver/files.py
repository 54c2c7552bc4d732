"""Writes the submission to scratch space, and puts it back as it was between playthroughs."""

from __future__ import annotations

import binascii
import contextlib
import os

from .changes import changes
from .places import GAME_FOLDER, SCRATCH_FOLDER
from .wire import Json


def _survey(folder: str) -> list[tuple[str, int, int, int]]:
    found = []
    for entry in os.scandir(folder):
        status = entry.stat(follow_symlinks=False)
        found.append((entry.path, status.st_mode, status.st_size, status.st_mtime_ns))
        if entry.is_dir(follow_symlinks=False):
            found += _survey(entry.path)
    return found


def _empty(folder: str) -> None:
    for entry in list(os.scandir(folder)):
        with contextlib.suppress(OSError, RecursionError):
            if entry.is_dir(follow_symlinks=False):
                os.chmod(entry.path, 0o700)
                _empty(entry.path)
                os.rmdir(entry.path)
            else:
                os.unlink(entry.path)


class Files:
    def __init__(self, files: list[Json]) -> None:
        self._contents = {
            os.path.join(GAME_FOLDER, file["path"]): binascii.a2b_base64(file["base64"]) for file in files
        }
        self.paths = list(self._contents)
        self._write()

    def restore(self) -> None:
        with contextlib.suppress(OSError, RecursionError):
            if _survey(SCRATCH_FOLDER) == self._clean:
                return
        self._write()

    def _write(self) -> None:
        _empty(SCRATCH_FOLDER)
        # Smallest first: if space runs out, it is a video that is left out and not the code.
        for path in sorted(self._contents, key=lambda path: len(self._contents[path])):
            try:
                os.makedirs(os.path.dirname(path), exist_ok=True)
                with open(path, "wb") as file:
                    file.write(self._contents[path])
                # Dated long ago, so that a write within the same tick of the clock still shows.
                os.utime(path, (1e9, 1e9))
            except OSError as error:
                changes.gap(f"{os.path.relpath(path, GAME_FOLDER)} could not be put in the sandbox: {error.strerror}.")
                with contextlib.suppress(OSError):
                    os.unlink(path)
        with contextlib.suppress(OSError, RecursionError):
            self._clean = _survey(SCRATCH_FOLDER)
