"""`tkinter.Tk` and `tkinter.Toplevel`."""

from __future__ import annotations

import re
from typing import Any

from playmark_driver.patching import ignore, patch

from .display import display
from .errors import TclError
from .misc import Misc, Widget, destroy
from .node import Window
from .options import is_on
from .window_info import WindowInfo

_GEOMETRY = re.compile(r"=?(?:(\d+)x(\d+))?(?:[-+]-?\d+[-+]-?\d+)?")


def _show(window: Window, is_shown: bool) -> None:
    if not is_shown and window.has_been_drawn:
        display.paint()
    window.is_withdrawn, display.controls_changed = not is_shown, True
    window.note_change()


class Wm(Misc):
    _tk_node: Window

    def title(self, string: object = None) -> str:
        if string is not None:
            self._tk_node.title, display.window_changed = str(string), True
        return self._tk_node.title

    def geometry(self, newGeometry: str | None = None) -> str:
        if newGeometry is None:
            return WindowInfo.winfo_geometry(self)
        window, found = self._tk_node, _GEOMETRY.fullmatch(str(newGeometry))
        if not found:
            raise TclError(f'bad geometry specifier "{newGeometry}"')
        if found[1] or not newGeometry:
            window.set_size = (max(1, int(found[1])), max(1, int(found[2]))) if found[1] else None
            window.is_sized = True
            window.note_change()
        return ""

    def minsize(self, width: int | None = None, height: int | None = None) -> tuple[int, int]:
        if width is not None and height is not None:
            self._tk_node.min_size = (int(width), int(height))
            self._tk_node.note_change()
        return self._tk_node.min_size

    def withdraw(self) -> None:
        _show(self._tk_node, False)

    def deiconify(self) -> None:
        _show(self._tk_node, True)

    def state(self, newstate: str | None = None) -> str:
        if newstate:
            self._tk_node.fills_screen = newstate == "zoomed"
            _show(self._tk_node, newstate != "withdrawn")
        return "withdrawn" if self._tk_node.is_withdrawn else "normal"

    def attributes(self, *words: object, **named: object) -> int:
        given = {
            **dict(zip(map(str, words[::2]), words[1::2], strict=False)),
            **{f"-{name}": named[name] for name in named},
        }
        for name in given.keys() & {"-fullscreen", "-zoomed"}:
            self._tk_node.fills_screen = is_on(given[name])
            self._tk_node.note_change()
        return int(self._tk_node.fills_screen and words == ("-fullscreen",))

    def destroy(self) -> None:
        window = self._tk_node
        if window.is_destroyed:
            return
        if window.has_been_drawn:
            # The scene keeps the last picture.
            display.paint()
        destroy(window)
        display.windows.remove(window)
        if not display.windows:
            display.timers.clear()
            display.events.clear()


_DRESSING = "resizable maxsize iconbitmap iconphoto iconname overrideredirect protocol iconify transient aspect"
# A window's `grid` is not the layout of that name, and with no arguments it does nothing.
patch(Wm, **dict.fromkeys([*_DRESSING.split(), "grid"], ignore))
patch(Wm, **{f"wm_{name}": method for name, method in vars(Wm).items() if name[0] != "_" and name != "destroy"})


class Tk(Wm):
    def __init__(self, screenName: object = None, baseName: object = None, className: str = "Tk", **_: object) -> None:
        self.master = None
        self._tk_node = Window(self, "Tk", None)
        self._tk_node.title = className[:1].lower() + className[1:]

    def call(self, *words: object) -> str:
        return self.tk.call(*words)

    def eval(self, script: str) -> str:
        return self.tk.eval(script)


class Toplevel(Wm):
    def __init__(self, master: Any = None, cnf: dict[str, Any] | None = None, **options: Any) -> None:
        self.master = master or default_root()
        self._tk_node = Window(self, "Toplevel", self.master._tk_node)
        self._tk_configure({**(cnf or {}), **options})


def default_root() -> Misc:
    return display.windows[0].widget if display.windows else Tk()


Widget._tk_default_root = default_root
