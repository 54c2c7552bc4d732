"""Tells a package that isn't installed here from a module that the student never handed in."""

from __future__ import annotations

import ast
import os
import re
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import FrameType, ModuleType

from . import course_packages, databases, key_libraries, sources
from .changes import changes
from .desktop import SCREEN_QUERIES
from .patching import Inert, after_import, ignore, patch, stand_in, stand_in_spec
from .places import GAME_FOLDER, is_students

_WELL_KNOWN = """
    AppKit PIL PyQt5 PyQt6 PySide6 _tkinter appJar arcade art audioplayer click customtkinter cv2 dotenv easygui
    emoji faker flask getch getkey google gtts imageio loguru matplotlib mouse mutagen numpy opensimplex pandas
    perlin_noise pgzero pkg_resources prettytable psutil pyautogui pydantic pyfiglet pygame pygame_gui
    pygame_widgets pyglet pymunk pynput pyperclip pytest pytmx pyttsx3 readchar requests rich scipy screeninfo
    setuptools six sympy tabulate termcolor texttable tqdm ttkbootstrap typing_extensions win32api win32con win32gui
    yaml
"""
#: These were in the standard library until Python 3.12 or 3.13, and older editors import names from them by mistake.
_DROPPED = """
    aifc asynchat asyncore audioop cgi cgitb chunk crypt distutils imghdr imp lib2to3 mailcap msilib nis nntplib
    ossaudiodev pipes smtpd sndhdr spwd sunau telnetlib uu xdrlib
"""


def _is_declared(name: str) -> bool:
    for folder, _, files in os.walk(GAME_FOLDER):
        for file in {"requirements.txt", "pyproject.toml", "Pipfile"}.intersection(files):
            with open(os.path.join(folder, file), errors="replace") as lines:
                if re.search(rf"""(?im)^\s*["']?{re.escape(name)}\s*([=<>~!\["']|$)""", lines.read(100_000)):
                    return True
    return False


def _is_not_students(module: str) -> bool:
    package = module.partition(".")[0]
    if any(package in (*folders, *(file[:-3] for file in files)) for _, folders, files in os.walk(GAME_FOLDER)):
        return False
    # A name that the standard library has everywhere was misspelt, if a part of it can't be found.
    is_standard = package in sys.stdlib_module_names and (package == "tkinter" or not _is_real(package))
    return is_standard or package in _WELL_KNOWN.split() or _is_declared(package)


def is_own_class_file(module: str) -> bool:
    """Whether a missing module is one of the student's, in a program that gives each class a file of the same name."""
    class_files = {
        node.module or ""
        for node in sources.syntax_nodes()
        if isinstance(node, ast.ImportFrom) and any(_is_class_of(node.module or "", each.name) for each in node.names)
    }
    handed_in = {file.removesuffix(".py") for _, _, files in os.walk(GAME_FOLDER) for file in files}
    return module in class_files and not class_files.isdisjoint(handed_in) and not _is_not_students(module)


def _is_class_of(module: str, name: str) -> bool:
    """`ScoreBoard` is the class of `score_board`, and `MainMenu` one of `menu`."""
    endings = [name[at:].replace("_", "").lower() for at, letter in enumerate(name) if letter.isupper()]
    return name[:1].isupper() and module.replace("_", "").lower() in endings


def _is_unused(package: str) -> bool:
    """Whether the game imports names from a package and uses none of them, as when an editor added the line."""
    nodes = list(sources.syntax_nodes())
    imported = {
        each.asname or each.name
        for node in nodes
        if isinstance(node, ast.ImportFrom) and (node.module or "").partition(".")[0] == package
        for each in node.names
    }
    # A plain `import menu` may be there to run that file, and `*` brings names that can't be listed.
    wholes = {each.name.partition(".")[0] for node in nodes if isinstance(node, ast.Import) for each in node.names}
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    return bool(imported) and "*" not in imported and package not in wholes and imported.isdisjoint(used)


def _is_real(package: str) -> bool:
    return getattr(sys.modules.get(package), "__file__", None) is not None


def _note_missing(module: str) -> None:
    changes.gap(f"The program imports {module}, which Playmark's Python does not have.")


def _fill_inert(module: ModuleType) -> None:
    patch(module, __getattr__=Inert().__getattr__, **SCREEN_QUERIES.get(module.__name__, {}))


def _fill_missing(module: ModuleType) -> None:
    _note_missing(module.__name__)
    _fill_inert(module)


def _find_elsewhere_in_project(name: str) -> ModuleSpec | None:
    """An editor's settings, or a path with backslashes in `sys.path`, may have put any folder on the import path."""
    folders = [folder for folder, _, files in os.walk(GAME_FOLDER) if f"{name}.py" in files]
    return PathFinder.find_spec(name, folders) if len(folders) == 1 else None


class _LastFinder:
    """Lets a game play on without a package that isn't here. Often an editor added the import, and nothing uses it."""

    def find_spec(self, name: str, _path: object = None, _target: object = None) -> ModuleSpec | None:
        if fill := course_packages.STAND_INS.get(name) or databases.STAND_INS.get(name):
            return stand_in_spec(name, fill)
        frame: FrameType | None = sys._getframe(1)
        while frame and frame.f_code.co_filename.startswith("<frozen importlib"):
            frame = frame.f_back
        has_fallback = not sources.names.isdisjoint(("ImportError", "ModuleNotFoundError"))
        if not frame or not is_students(frame.f_code.co_filename):
            return None
        if name in key_libraries.FOR_GAMES_ONLY:
            # Once `msvcrt` is there, `subprocess` would try to be Windows' own.
            import_module("subprocess")
            return stand_in_spec(name, key_libraries.FOR_GAMES_ONLY[name])
        package = name.partition(".")[0]
        if _is_not_students(name):
            return None if has_fallback else stand_in_spec(name, _fill_inert if _is_unused(package) else _fill_missing)
        if spec := _find_elsewhere_in_project(name):
            return spec
        is_stray = not (has_fallback or _is_real(package) or is_own_class_file(name)) and _is_unused(package)
        if not is_stray:
            return None
        return stand_in_spec(name, _fill_inert if package in _DROPPED.split() else _fill_missing)


class _NoStyle:
    def __getattr__(self, name: str) -> str:
        return ""


def install() -> None:
    """Stands in for them, and with no gap for what only dresses up a terminal or a window on the student's machine."""
    sys.meta_path.append(_LastFinder())
    styles = dict.fromkeys(("Fore", "Back", "Style"), _NoStyle())
    stand_in("colorama", lambda module: patch(module, **styles, init=ignore, just_fix_windows_console=ignore))
    gap = "The program uses multiprocessing, which does not run on game time."
    after_import("multiprocessing", lambda _: changes.gap(gap) if "multiprocessing" in sources.names else None)
