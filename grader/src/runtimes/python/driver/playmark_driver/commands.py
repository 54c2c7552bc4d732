"""Other programs that a game starts. Those that only make a sound or tidy the terminal are left out."""

from __future__ import annotations

import os
import re
import sys
from typing import Any

from .changes import changes
from .patching import after_import, ignore, patch
from .places import is_students

PASSES_ON_ERRORS = True

_HARMLESS_COMMAND = re.compile(
    r"\s*(\S*/)?(afplay|aplay|paplay|play|mpg123|mpg321|mplayer|ffplay|cvlc|omxplayer|say|espeak|start|open|xdg-open"
    r"|powershell|killall|pkill|taskkill|cls|clear|color|title|mode|chcp|xset)(\s|$)"
    # A game may install its packages as it starts. One that is missing here is reported when it is imported.
    r"|\s*(\S*py\S* -m )?pip3? install\s",
    re.IGNORECASE,
)


def _note_command(command: object) -> None:
    changes.gap(f"The program runs another, {str(command)[:100]}, which Playmark can neither provide nor watch.")


def _caller_outside_subprocess() -> str:
    """Libraries start programs too, as `platform` does to learn about the machine."""
    frame = sys._getframe(2)
    while frame.f_back and frame.f_globals.get("__name__") == "subprocess":
        frame = frame.f_back
    return frame.f_code.co_filename


def _change_subprocess(module: Any) -> None:
    real_init = module.Popen.__init__

    def start(self: object, args: Any, *rest: Any, **options: Any) -> None:
        if _HARMLESS_COMMAND.match(args if isinstance(args, str) else " ".join(map(str, args))):
            args, options = ":", {**options, "shell": True}
        elif is_students(_caller_outside_subprocess()):
            program = args if isinstance(args, str) else args[0]
            _note_command(program)
            # A game may start its next screen as it leaves. That no `python` is here is no error of the game's.
            if re.match(r"py(thon[\d.w]*)?(\.exe)?(\s|$)", str(program)):
                args, options = ":", {**options, "shell": True}
        real_init(self, args, *rest, **options)

    patch(module.Popen, __init__=start)


def install() -> None:
    real_system = os.system

    def system(command: str) -> int:
        if command.strip().lower().partition(" ")[0] == "pause":
            input("Press any key to continue . . . ")
            return 0
        if not command or _HARMLESS_COMMAND.match(command):
            return 0
        _note_command(command)
        return real_system(command)

    patch(os, system=system, startfile=ignore)
    after_import("subprocess", _change_subprocess)
