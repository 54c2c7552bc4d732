"""The facts of a student's desktop that a sandbox lacks: a user, a home folder, a terminal, a locale and a screen."""

from __future__ import annotations

import builtins
import os
import re
from collections import namedtuple
from types import SimpleNamespace
from typing import Any

from .changes import changes
from .global_keys import global_keys
from .key_codes import VIRTUAL_KEYS
from .patching import after_import, ignore, patch
from .places import HOME_FOLDER, SCRATCH_FOLDER

PASSES_ON_ERRORS = True

SCREEN_SIZE = (1920, 1080)
WINDOW_HANDLE = 0x10010
#: Windows sets the top bit of a signed 16-bit number.
_KEY_IS_DOWN = -0x8000
_USER = "student"
_VARIABLES = {
    **dict.fromkeys(("USER", "USERNAME", "LOGNAME"), _USER),
    **dict.fromkeys(("HOME", "USERPROFILE", "HOMEPATH"), HOME_FOLDER),
    **dict.fromkeys(("TEMP", "TMP"), SCRATCH_FOLDER),
    **dict.fromkeys(("WINDIR", "SYSTEMROOT", "SystemRoot"), "C:\\Windows"),
    **dict.fromkeys(("PROGRAMDATA", "ProgramData", "PUBLIC", "ONEDRIVE", "OneDrive"), HOME_FOLDER),
    **dict.fromkeys(("PROGRAMFILES", "ProgramFiles"), "C:\\Program Files"),
    "HOMEDRIVE": "",
    "APPDATA": f"{HOME_FOLDER}/AppData/Roaming",
    "LOCALAPPDATA": f"{HOME_FOLDER}/AppData/Local",
    "COMPUTERNAME": "LAPTOP",
}


class _WindowsFunction:
    def __init__(self, name: str) -> None:
        self._name = name

    def __call__(self, *args: Any) -> int:
        if self._name == "GetSystemMetrics" and args[0] in (0, 1):
            return int(SCREEN_SIZE[args[0]])
        if self._name in ("GetAsyncKeyState", "GetKeyState") and args[0] in VIRTUAL_KEYS:
            global_keys.attach()
            return _KEY_IS_DOWN if global_keys.is_pressed(VIRTUAL_KEYS[args[0]]) else 0
        if re.match(r"Get\w*(Key|Cursor)", self._name):
            changes.gap(f"The program asks Windows for input by {self._name}, which Playmark does not cover.")
        if self._name.startswith("GetDpi"):
            return 96
        if self._name == "GetScaleFactorForDevice":
            return 100
        return WINDOW_HANDLE if re.fullmatch(r"(Get\w*|Find)Window[AW]?|GetParent", self._name) else 0


class _WindowsLibrary:
    """`user32` and its like. A call that asks about the screen is answered, and any other does nothing."""

    def __init__(self, *_args: object, **_options: object) -> None:
        pass

    def __getattr__(self, name: str) -> _WindowsFunction:
        return _WindowsFunction(name)


class _WindowsLibraries:
    LoadLibrary = _WindowsLibrary

    def __getattr__(self, _name: str) -> _WindowsLibrary:
        return _WindowsLibrary()


_Size = namedtuple("_Size", "width height")
_MONITOR = SimpleNamespace(x=0, y=0, width=SCREEN_SIZE[0], height=SCREEN_SIZE[1], is_primary=True)
#: By package: the functions that tell the screen's size, which is all that most games want of it.
SCREEN_QUERIES: dict[str, dict[str, Any]] = {
    "screeninfo": {"get_monitors": lambda: [_MONITOR]},
    "win32api": {"GetSystemMetrics": _WindowsFunction("GetSystemMetrics")},
    "pyautogui": {"size": lambda: _Size(*SCREEN_SIZE)},
}


def _change_ctypes(module: Any) -> None:
    patch(
        module, windll=_WindowsLibraries(), oledll=_WindowsLibraries(), WinDLL=_WindowsLibrary, OleDLL=_WindowsLibrary
    )
    patch(module, WINFUNCTYPE=module.CFUNCTYPE)


def _change_locale(module: Any) -> None:
    real_set = module.setlocale
    patch(module, setlocale=lambda category, _locale=None: real_set(category))
    patch(module, getlocale=lambda *_: ("en_US", "UTF-8"), getdefaultlocale=lambda *_: ("en_US", "UTF-8"))


def _change_socket(module: Any) -> None:
    real_lookup = module.gethostbyname
    patch(module, gethostbyname=lambda name: real_lookup("127.0.0.1" if name in ("localhost", "playmark") else name))


def _change_pillows_fonts(module: Any) -> None:
    real_open = module.truetype

    def open_font(font: Any = None, size: float = 10, *args: Any, **options: Any) -> Any:
        """Pillow finds a font such as `arial.ttf` among the system's, and here its own stands in."""
        try:
            return real_open(font, size, *args, **options)
        except OSError:
            return module.load_default(size)

    patch(module, truetype=open_font)


def install() -> None:
    os.environ.update(_VARIABLES)
    real_expand = os.path.expandvars

    def expand_variables(path: Any) -> Any:
        return real_expand(re.sub(r"%(\w+)%", lambda found: os.environ.get(found[1].upper(), found[0]), str(path)))

    patch(os.path, expandvars=expand_variables)
    patch(os, getlogin=lambda: _USER, get_terminal_size=lambda *_: os.terminal_size((120, 30)))
    patch(builtins, WindowsError=OSError)
    after_import("ctypes", _change_ctypes)
    after_import("locale", _change_locale)
    after_import("PIL.ImageFont", _change_pillows_fonts)
    after_import("socket", _change_socket)
    after_import("webbrowser", lambda module: patch(module, open=ignore, open_new=ignore, open_new_tab=ignore))
