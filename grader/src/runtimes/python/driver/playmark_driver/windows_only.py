"""The parts of the standard library that Python has only on Windows.

Libraries look for these to learn which system they are on, so a game gets only those that its own code names.
"""

from __future__ import annotations

import signal
from collections import namedtuple
from importlib import import_module

from . import sources
from .patching import Inert, patch, stand_in

_Version = namedtuple("_Version", "major minor build platform service_pack")
_ATTRIBUTES: dict[str, dict[str, object]] = {
    "os": {"add_dll_directory": Inert},
    "signal": {"SIGBREAK": signal.SIGQUIT},
    # Linux's `Popen` takes `creationflags` only if it is 0.
    "subprocess": dict.fromkeys(
        ("CREATE_NO_WINDOW", "CREATE_NEW_CONSOLE", "CREATE_NEW_PROCESS_GROUP", "DETACHED_PROCESS"), 0
    ),
    "sys": {"getwindowsversion": lambda: _Version(10, 0, 22631, 2, "")},
}


def prepare() -> None:
    for module, attributes in _ATTRIBUTES.items():
        if named := {name: value for name, value in attributes.items() if name in sources.names}:
            patch(import_module(module), **named)
    if "WindowsPath" in sources.names:
        pathlib = import_module("pathlib")
        patch(pathlib, WindowsPath=pathlib.Path)
    # Where a student writes `NULL` for `None`, editors import it from here.
    stand_in("asyncio.windows_events", lambda module: patch(module, NULL=0, INFINITE=0xFFFFFFFF))
