"""Makes every call on files behave as on Windows or macOS: either slash, any letter case, and listings in name order.

`os.walk`, `glob`, `pathlib` and `shutil` are written in Python over the few functions that are replaced here.
"""

from __future__ import annotations

import builtins
import codecs
import io
import os
from collections.abc import Callable, Iterator
from typing import Any

from .patching import after_import, ignore, patch
from .paths import exists, find, is_elsewhere

PASSES_ON_ERRORS = True

#: A handler of decoding errors. Text with no stated encoding is UTF-8, and bytes that can't be are Windows' default.
_AS_WINDOWS = "playmark-windows"


def _decode_as_windows(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


def _find_windows_codec(name: str) -> codecs.CodecInfo | None:
    return codecs.lookup("cp1252") if name in ("ansi", "mbcs", "oem") else None


def _name_order(name: str | bytes) -> str | bytes:
    return name.upper()


def _finding(real: Callable[..., Any], **manner: bool) -> Callable[..., Any]:
    def call(path: Any = ".", *args: Any, **options: Any) -> Any:
        return real(path if options.get("dir_fd") else find(path, **manner), *args, **options)

    return call


def _moving(real: Callable[..., Any]) -> Callable[..., Any]:
    return lambda src, dst, **options: real(find(src), find(dst, creating=True, exactly=True), **options)


class _Listing:
    """What `os.scandir` gives."""

    def __init__(self, entries: Iterator[os.DirEntry[str]]) -> None:
        self._entries = iter(sorted(entries, key=lambda entry: _name_order(entry.name)))

    def __iter__(self) -> _Listing:
        return self

    def __next__(self) -> os.DirEntry[str]:
        return next(self._entries)

    __enter__ = __iter__
    __exit__ = close = ignore


def _replace_open() -> None:
    real_open, real_os_open = builtins.open, os.open

    def open_file(
        file: Any,
        mode: str = "r",
        buffering: int = -1,
        encoding: Any = None,
        errors: Any = None,
        *rest: Any,
        **more: Any,
    ) -> Any:
        if "b" not in mode and encoding in (None, "locale"):
            encoding, errors = "utf-8", errors or _AS_WINDOWS
        return real_open(find(file, creating="r" not in mode), mode, buffering, encoding, errors, *rest, **more)

    def open_descriptor(path: Any, flags: int, *args: Any, **options: Any) -> int:
        found = path if options.get("dir_fd") else find(path, creating=bool(flags & os.O_CREAT))
        return real_os_open(found, flags, *args, **options)

    codecs.register_error(_AS_WINDOWS, _decode_as_windows)
    codecs.register(_find_windows_codec)
    patch(builtins, open=open_file)
    patch(io, open=open_file, text_encoding=lambda encoding, _stacklevel=2: encoding)
    patch(os, open=open_descriptor)


def _replace_folder_calls() -> None:
    real_chdir, real_listdir, real_scandir = os.chdir, os.listdir, os.scandir

    def change_folder(path: Any) -> None:
        found = find(path)
        if exists(found) or not is_elsewhere(str(path)):
            real_chdir(found)

    patch(os, chdir=change_folder, mkdir=_finding(os.mkdir, creating=True, exactly=True))
    patch(os, listdir=_finding(lambda path: sorted(real_listdir(path), key=_name_order)))
    patch(os, scandir=_finding(lambda path: _Listing(real_scandir(path))))


def _forward(path: Any) -> Any:
    text = os.fspath(path)
    return text.replace("\\", "/") if isinstance(text, str) else text


def _replace_path_splitting() -> None:
    def at_either_slash(real: Callable[[Any], Any]) -> Callable[[Any], Any]:
        return lambda p: real(_forward(p))

    names = ("split", "basename", "dirname", "normpath", "abspath")
    patch(os.path, altsep="\\", **{name: at_either_slash(getattr(os.path, name)) for name in names})


def _change_glob(module: Any) -> None:
    real_iglob = module.iglob
    patch(module, iglob=lambda pathname, **options: real_iglob(_forward(pathname), **options))


def _change_fnmatch(module: Any) -> None:
    def matches(name: Any, pat: Any) -> bool:
        return bool(module.fnmatchcase(os.fspath(name).lower(), os.fspath(pat).lower()))

    patch(module, fnmatch=matches, filter=lambda names, pat: [name for name in names if matches(name, pat)])


def _change_pathlib(module: Any) -> None:
    if hasattr(module, "_PosixFlavour"):
        # Before Python 3.12.
        def compile_pattern(_self: object, pattern: str) -> object:
            return module.re.compile(module.fnmatch.translate(pattern), module.re.IGNORECASE).fullmatch

        patch(module._PosixFlavour, altsep="\\", compile_pattern=compile_pattern)
        return
    real_glob = module.Path.glob

    def glob(self: object, pattern: Any, *, case_sensitive: bool | None = None, **options: Any) -> object:
        return real_glob(self, pattern, case_sensitive=bool(case_sensitive), **options)

    patch(module.Path, glob=glob, rglob=lambda self, pattern, **options: glob(self, f"**/{pattern}", **options))


def _change_sqlite(module: Any) -> None:
    real_connect = module.connect
    patch(module, connect=lambda database, *args, **more: real_connect(find(database, creating=True), *args, **more))


def install() -> None:
    _replace_open()
    _replace_folder_calls()
    _replace_path_splitting()
    patch(os, **{name: _finding(getattr(os, name)) for name in ("stat", "lstat", "access", "chmod", "utime")})
    patch(os, **{name: _finding(getattr(os, name), exactly=True) for name in ("remove", "unlink", "rmdir")})
    patch(os, rename=_moving(os.rename), replace=_moving(os.replace))
    after_import("glob", _change_glob)
    after_import("fnmatch", _change_fnmatch)
    after_import("pathlib", _change_pathlib)
    after_import("sqlite3", _change_sqlite)
