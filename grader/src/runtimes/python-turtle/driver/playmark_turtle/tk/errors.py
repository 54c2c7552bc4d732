"""Tk's error, and what happens when a game reaches for a part of Tk that has no stand-in."""

from __future__ import annotations

import os
import re
from typing import Any

from playmark_driver.changes import changes
from playmark_driver.patching import Inert


class TclError(Exception):
    pass


TclError.__module__ = "_tkinter"


def _real_tkinter_has(name: str) -> bool:
    folder = os.path.join(os.path.dirname(os.__file__), "tkinter")
    if not os.path.isfile(os.path.join(folder, "__init__.py")):
        return True
    for file in ("__init__.py", "constants.py"):
        with open(os.path.join(folder, file), encoding="utf-8") as source:
            if re.search(rf"(def|class) {name}\b|\b{name} ?= ?\S", source.read()):
                return True
    return False


_known: dict[str, bool] = {}


def note_gap(what: str) -> None:
    changes.gap(f"The program uses {what}, which Playmark's stand-in for Tk does not cover.")


def uncovered(owner: str, name: str, refusal: str) -> Any:
    """A name that real tkinter has is our gap, and does nothing. Any other is the student's mistake."""
    if name not in _known:
        _known[name] = not name.startswith("_") and name.isidentifier() and _real_tkinter_has(name)
    if not _known[name]:
        raise AttributeError(refusal)
    note_gap(f"{owner}.{name}")
    return Inert if name[0].isupper() else Inert()
