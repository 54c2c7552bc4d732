"""The names of widget options, their defaults on X11, and Tk's screen distances."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import cache
from typing import Any

from .errors import TclError

BACKGROUND = "#d9d9d9"
_SHORT = {"background": "bg", "foreground": "fg", "borderwidth": "bd"}
_KNOWN = frozenset(
    """activebackground activeforeground anchor background bd bg borderwidth command compound cursor disabledforeground
    fg font foreground height highlightbackground highlightcolor highlightthickness image justify offvalue onvalue padx
    pady relief scrollregion show state text textvariable value variable width wraplength""".split()
)
_PX_PER_UNIT = {"": 1.0, "i": 96.0, "c": 96 / 2.54, "m": 96 / 25.4, "p": 96 / 72}
_DISTANCE = re.compile(r"\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*([icmp]?)\s*")

_ANY = {"bg": BACKGROUND, "bd": 0, "highlightthickness": 0, "width": 0, "height": 0, "relief": "flat"}
_BOX = {**_ANY, "padx": 0, "pady": 0}
_LABEL = {**_ANY, "bd": 1, "padx": 1, "pady": 1, "text": "", "fg": "#000000", "anchor": "center", "state": "normal"}
_CHOICE = {**_LABEL, "highlightthickness": 1}
_FIELD = {**_CHOICE, "bg": "#ffffff", "relief": "sunken", "anchor": "w", "width": 20}
_DEFAULTS: dict[str, dict[str, Any]] = {
    "Canvas": {**_ANY, "width": 378, "height": 265, "highlightthickness": 1, "state": "normal"},
    "LabelFrame": {**_BOX, "bd": 2, "relief": "groove", "text": "", "fg": "#000000", "anchor": "nw"},
    "Label": _LABEL,
    "Button": {**_CHOICE, "padx": "3m", "pady": "1m", "relief": "raised"},
    "Checkbutton": {**_CHOICE, "onvalue": 1, "offvalue": 0},
    "Radiobutton": {**_CHOICE, "value": ""},
    "Entry": _FIELD,
    "Text": {**_FIELD, "anchor": "nw", "width": 80, "height": 24},
    "Listbox": {**_FIELD, "anchor": "nw", "height": 10, "padx": 0, "pady": 0},
    "Scrollbar": {**_BOX, "width": 13, "height": 13},
}


def defaults_of(kind: str) -> dict[str, Any]:
    return _DEFAULTS.get(kind, _BOX)


def expand(name: str, known: Collection[str]) -> str:
    """Tk takes any start of a name that fits only one. tkinter drops the `_` of `in_` and `from_`."""
    name = name.removesuffix("_")
    if name in known:
        return name
    fitting = [full for full in known if full.startswith(name)]
    return fitting[0] if len(fitting) == 1 else name


@cache
def option_name(name: str) -> str:
    full = expand(name, _KNOWN)
    return _SHORT.get(full, full)


def distance(value: Any) -> float:
    """In pixels. Tk takes a number, or one with a unit, as in `3m`."""
    if isinstance(value, (int, float)):
        return float(value)
    found = _DISTANCE.fullmatch(str(value))
    if not found:
        raise TclError(f'bad screen distance "{value}"')
    return float(found[1]) * _PX_PER_UNIT[found[2]]


def nearest(value: float) -> int:
    """Rounds as C does in Tk: a half goes away from zero."""
    return int(value + 0.5) if value >= 0 else int(value - 0.5)


def pixels(value: Any) -> int:
    return nearest(distance(value))


def padding(value: Any) -> tuple[int, int]:
    """Before and after. One distance stands for both."""
    parts = value if isinstance(value, (tuple, list)) else str(value).split()
    return pixels(parts[0]), pixels(parts[-1])


def is_on(value: Any) -> bool:
    return str(value).lower() not in ("0", "false", "no", "off", "")


#: How far across and down a box each anchor lies.
ANCHORS = {
    "nw": (0, 0),
    "n": (0.5, 0),
    "ne": (1, 0),
    "w": (0, 0.5),
    "center": (0.5, 0.5),
    "e": (1, 0.5),
    "sw": (0, 1),
    "s": (0.5, 1),
    "se": (1, 1),
}


def anchor_of(value: Any) -> tuple[float, float]:
    name = expand(str(value), ANCHORS)
    if name not in ANCHORS:
        raise TclError(f'bad anchor position "{value}": must be n, ne, e, se, s, sw, w, nw, or center')
    return ANCHORS[name]
