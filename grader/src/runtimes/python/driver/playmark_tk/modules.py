"""Puts the stand-ins where `import tkinter` finds them."""

from __future__ import annotations

from importlib import import_module
from types import ModuleType
from typing import Any

from playmark_driver import dialogs, packages, patching, sound
from playmark_driver.patching import Inert, patch, stand_in

from . import controls, custom, editor, fields, keyboard, menus, misc, pillow, themed, variables, windows
from .canvas import Canvas
from .display import Event, display
from .errors import TclError, note_gap, uncovered
from .fonts import Font
from .images import PhotoImage

_CONSTANTS: dict[str, object] = {
    **{
        name.upper(): name
        for name in """n s w e nw sw ne se ns ew nsew center none x y both left top right bottom raised sunken flat
            ridge groove solid horizontal vertical end all normal disabled active hidden round butt projecting bevel
            miter first last arc chord pieslice word char insert current anchor single browse multiple extended
            inside outside units pages moveto scroll""".split()
    },
    "TRUE": 1,
    "YES": 1,
    "ON": 1,
    "FALSE": 0,
    "NO": 0,
    "OFF": 0,
}
_CLASSES = {
    misc: "Misc Widget",
    windows: "Tk Toplevel Wm",
    controls: "Frame LabelFrame Label Message Scrollbar Button Checkbutton Radiobutton",
    menus: "Menu",
    fields: "Entry Text Listbox Spinbox Scale OptionMenu",
}
_VARIABLES = {name: getattr(variables, name) for name in "Variable StringVar IntVar DoubleVar BooleanVar".split()}
_OTHER_MODULES = ("filedialog", "colorchooser")


def _missing(name: str) -> Any:
    if name in ("font", "messagebox", "simpledialog", "constants", "ttk", "scrolledtext", *_OTHER_MODULES):
        return import_module(f"tkinter.{name}")
    if name == "_default_root":
        return display.windows[0].widget if display.windows else None
    return uncovered("tkinter", name, f"module 'tkinter' has no attribute '{name}'")


def _fill_tkinter(module: ModuleType) -> None:
    names: dict[str, object] = {
        **_CONSTANTS,
        **_VARIABLES,
        **{name: getattr(home, name) for home, listed in _CLASSES.items() for name in listed.split()},
        **{kind.__name__: kind for kind in (Canvas, PhotoImage, Event, TclError)},
        # Older tutorials call `Grid.rowconfigure(frame, …)`.
        **dict.fromkeys(("Grid", "Pack", "Place"), misc.Widget),
        # Until Python 3.9, `from tkinter import *` brought these along.
        **{name: import_module(name) for name in ("sys", "re")},
        "Image": lambda _kind, *args, **options: PhotoImage(*args, **options),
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


def _fill_themed(module: ModuleType) -> None:
    _fill_uncovered(module)
    themed.fill(module)


def _fill_custom(module: ModuleType) -> None:
    _fill_uncovered(module)
    custom.fill(module, {**_CONSTANTS, **_VARIABLES})


class _MacButton(controls.Button):
    def _tk_configure(self, options: dict[str, Any]) -> None:
        self._tk_node.is_sized_in_pixels = True
        self._tk_node.configure(options)


def _fill_mac_widgets(module: ModuleType) -> None:
    """`tkmacosx` has the same widgets again, because a Mac's own buttons take no colour."""
    _fill_uncovered(module)
    patch(module, Button=_MacButton, CircleButton=_MacButton, Radiobutton=controls.Radiobutton, __all__=["Button"])


def _give_focus_back(parent: Any) -> None:
    """It goes to a dialog's parent, not to the canvas that had it. That is why games must call `listen()` again."""
    node = getattr(parent, "_tk_node", None) or next(iter(display.windows), None)
    if node and not node.is_destroyed:
        keyboard.give_focus(node)


def install() -> None:
    stand_in("tkinter", _fill_tkinter)
    stand_in("_tkinter", lambda module: patch(module, TclError=TclError))
    stand_in("tkinter.constants", lambda module: patch(module, **_CONSTANTS))
    stand_in("tkinter.font", _fill_font)
    stand_in("tkinter.ttk", _fill_themed)
    stand_in("tkinter.scrolledtext", lambda module: patch(module, ScrolledText=fields.Text))
    stand_in("customtkinter", _fill_custom)
    stand_in("tkmacosx", _fill_mac_widgets)
    pillow.install()
    dialogs.install(_give_focus_back)
    for name in _OTHER_MODULES:
        stand_in(f"tkinter.{name}", _fill_uncovered)


def install_as_window() -> None:
    """For a game that Tk shows. If it imports pygame, that is for the sound."""
    packages.install()
    patching.install()
    install()
    editor.install()
    stand_in("pygame", sound.fill_pygame)
    stand_in("pygame.mixer", sound.fill_mixer)
