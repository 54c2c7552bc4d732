"""Puts the stand-ins where `import tkinter` finds them."""

from __future__ import annotations

from importlib import import_module
from types import ModuleType
from typing import Any

from playmark_driver import dialogs
from playmark_driver.patching import Inert, patch, stand_in

from . import widgets
from .canvas import Canvas
from .display import Event, display
from .errors import TclError, note_gap, uncovered
from .fonts import Font
from .images import PhotoImage

_CONSTANTS = {
    name.upper(): name
    for name in """n s w e nw sw ne se ns ew nsew center none x y both left top right bottom raised sunken flat ridge
        groove solid horizontal vertical end all normal disabled active hidden round butt projecting bevel miter first
        last arc chord pieslice word insert current""".split()
} | {"TRUE": 1, "YES": 1, "ON": 1, "FALSE": 0, "NO": 0, "OFF": 0}
_CONTROLS = "Button Checkbutton Entry Label LabelFrame Listbox Menu Message OptionMenu Radiobutton Scale Spinbox Text"
_OTHER_MODULES = ("ttk", "filedialog", "colorchooser", "scrolledtext")


class _Variable:
    def __init__(self, master: object = None, value: object = "", name: object = None) -> None:
        self._value = value

    def get(self) -> object:
        return self._value

    def set(self, value: object) -> None:
        self._value = value


def _missing(name: str) -> Any:
    if name in ("font", "messagebox", "simpledialog", "constants", *_OTHER_MODULES):
        return import_module(f"tkinter.{name}")
    if name == "_default_root":
        return display.root
    return uncovered("tkinter", name, f"module 'tkinter' has no attribute '{name}'")


def _fill_tkinter(module: ModuleType) -> None:
    classes = (widgets.Tk, widgets.Misc, widgets.Frame, widgets.Scrollbar, Canvas, PhotoImage, Event, TclError)
    names: dict[str, object] = {
        **_CONSTANTS,
        **{kind.__name__: kind for kind in classes},
        **{name: type(name, (widgets.Control,), {}) for name in (*_CONTROLS.split(), "Toplevel")},
        **dict.fromkeys(("StringVar", "IntVar", "DoubleVar", "BooleanVar"), _Variable),
        "TkVersion": 8.6,
        "mainloop": lambda _threshold=0: display.mainloop(),
    }
    patch(module, **names, __all__=list(names), __getattr__=_missing)


def _fill_uncovered(module: ModuleType) -> None:
    def missing(name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        note_gap(f"{module.__name__}.{name}")
        return Inert

    patch(module, __getattr__=missing)


def _fill_font(module: ModuleType) -> None:
    _fill_uncovered(module)
    patch(module, Font=Font, nametofont=lambda *_: Font(), families=lambda *_: ("Arial", "Courier", "Helvetica"))
    patch(module, NORMAL="normal", ROMAN="roman", BOLD="bold", ITALIC="italic")


def _give_focus_back(parent: Any) -> None:
    """It goes to a dialog's parent, not to the canvas that had it. That is why games must call `listen()` again."""
    parent = parent or display.root
    if parent and not parent.is_destroyed:
        parent.focus_set()


def install() -> None:
    stand_in("tkinter", _fill_tkinter)
    stand_in("_tkinter", lambda module: patch(module, TclError=TclError))
    stand_in("tkinter.constants", lambda module: patch(module, **_CONSTANTS))
    stand_in("tkinter.font", _fill_font)
    dialogs.install(_give_focus_back)
    for name in _OTHER_MODULES:
        stand_in(f"tkinter.{name}", _fill_uncovered)
