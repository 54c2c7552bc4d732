"""Windows and frames. The canvas is taken to fill its window."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from playmark_driver.pacing import pacing
from playmark_driver.patching import Inert, ignore, patch

from . import colors
from .bindings import Bindings, Handler
from .display import display
from .errors import TclError, note_gap, uncovered
from .window_info import WindowInfo

_SIZE = re.compile(r"(\d+)x(\d+)")
_SHORT_OPTIONS = {"background": "bg", "foreground": "fg", "borderwidth": "bd"}


class _Interpreter:
    """A widget's `tk`."""

    def mainloop(self, _threshold: int = 0) -> None:
        display.mainloop()

    def call(self, *words: object) -> str:
        if not words or words[0] not in ("wm", "tk"):
            note_gap("a Tcl command")
        return ""

    def __getattr__(self, name: str) -> Any:
        return uncovered("tk", name, f"'_tkinter.tkapp' object has no attribute '{name}'")


class Misc(WindowInfo):
    tk = _Interpreter()
    _w = "."

    def __init__(self, master: Misc | None = None, cnf: dict[str, Any] | None = None, **options: Any) -> None:
        self.master = master if master or isinstance(self, Tk) else default_root()
        self.toplevel: Any = self.master.toplevel if self.master else self
        self.children: dict[int, Misc] = {}
        self.bindings = Bindings()
        self.tk_options: dict[str, Any] = {}
        if self.master:
            self.master.children[id(self)] = self
        Misc.configure(self, cnf, **options)

    def require_open(self) -> None:
        if self.is_destroyed:
            raise TclError('invalid command name ".!canvas"')

    def configure(self, cnf: dict[str, Any] | None = None, **options: Any) -> None:
        self.require_open()
        for name, value in {**(cnf or {}), **options}.items():
            name = _SHORT_OPTIONS.get(name, name)
            if value is not None:
                if name == "bg":
                    colors.to_hex(value)
                self.tk_options[name] = value
        display.window_changed = True

    def cget(self, name: str) -> Any:
        self.require_open()
        return self.tk_options.get(_SHORT_OPTIONS.get(name, name), "")

    def __setitem__(self, name: str, value: object) -> None:
        self.configure({name: value})

    config = configure
    __getitem__ = cget

    def bind(self, sequence: str = "", func: Handler | None = None, add: object = None) -> str:
        self.require_open()
        display.controls_changed |= self.bindings.bind(sequence, func, add)
        return sequence

    def unbind(self, sequence: str, funcid: object = None) -> None:
        self.require_open()
        self.bindings.unbind(sequence)
        display.controls_changed = True

    def bind_all(self, sequence: str = "", func: Handler | None = None, add: object = None) -> str:
        display.controls_changed |= display.bindings.bind(sequence, func, add)
        return sequence

    def unbind_all(self, sequence: str) -> None:
        display.bindings.unbind(sequence)
        display.controls_changed = True

    def focus_set(self) -> None:
        self.require_open()
        display.controls_changed |= display.focus is not self
        display.focus = self

    focus = focus_force = focus_set

    def focus_get(self) -> Misc | None:
        return display.focus

    def after(self, ms: Any, func: Callable[..., object] | None = None, *args: object) -> str | None:
        if ms != "idle" and not str(ms).lstrip("-").isdigit():
            raise TclError(f'bad argument "{ms}": must be cancel, idle, info, or an integer')
        if func is None:
            pacing.pause(int(ms))
            return None
        return display.add_timer(0 if ms == "idle" else int(ms), func, args)

    def after_idle(self, func: Callable[..., object], *args: object) -> str:
        return display.add_timer(0, func, args)

    def after_cancel(self, id: str) -> None:
        display.cancel_timer(id)

    def update(self) -> None:
        display.update()

    def update_idletasks(self) -> None:
        display.paint()
        pacing.update()

    def mainloop(self, n: int = 0) -> None:
        display.mainloop()

    def quit(self) -> None:
        display.quitting = True

    def destroy(self) -> None:
        self.is_destroyed = display.controls_changed = display.window_changed = True
        for child in self.children.values():
            child.destroy()

    def __getattr__(self, name: str) -> Any:
        kind = type(self).__name__
        return uncovered(kind, name, f"'{kind}' object has no attribute '{name}'")


_NO_EFFECT = """
    pack grid place pack_forget grid_forget place_forget pack_propagate grid_propagate rowconfigure columnconfigure
    grid_rowconfigure grid_columnconfigure lift tkraise lower bell option_add grab_set grab_release wait_visibility
"""
_WINDOW_DRESSING = """
    resizable minsize maxsize iconbitmap iconphoto iconname attributes overrideredirect protocol state deiconify iconify
    withdraw transient
"""
patch(Misc, **dict.fromkeys(_NO_EFFECT.split(), ignore))


class Frame(Misc):
    pass


class Scrollbar(Misc):
    set = ignore


class Control(Misc):
    """A button, a label or the like, which a scene cannot show and a probe cannot work."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args[:2], **options)
        note_gap(f"tkinter.{type(self).__name__}")

    def __getattr__(self, name: str) -> Any:
        return Inert().__getattr__(name)


class Tk(Misc):
    def __init__(self, *_args: object, **_options: object) -> None:
        super().__init__()
        self.window_title = "tk"
        self.set_size: tuple[int, int] | None = None
        #: False while turtle, and not the game, has chosen the size.
        self.is_sized = True
        display.open_roots.append(self)
        if not display.root or display.root.is_destroyed:
            display.root, display.focus = self, None
        display.controls_changed = True

    def size_px(self) -> tuple[float, float]:
        options = display.canvas.tk_options if display.canvas else {}
        return self.set_size or (float(options.get("width", 200)), float(options.get("height", 200)))

    def title(self, string: object = None) -> str:
        if string is not None:
            self.window_title, display.window_changed = str(string), True
        return self.window_title

    def geometry(self, newGeometry: str | None = None) -> str:
        if size := _SIZE.match(newGeometry or ""):
            self.set_size = (max(1, int(size[1])), max(1, int(size[2])))
            self.is_sized = display.window_changed = True
        return "{:.0f}x{:.0f}+0+0".format(*self.size_px())

    def call(self, *words: object) -> str:
        return self.tk.call(*words)

    def destroy(self) -> None:
        if self.is_destroyed:
            return
        if self is display.root:
            display.paint()
            display.timers.clear()
            display.events.clear()
        display.open_roots.remove(self)
        super().destroy()

    wm_title, wm_geometry = title, geometry


patch(Tk, **{prefix + name: ignore for name in _WINDOW_DRESSING.split() for prefix in ("", "wm_")}, eval=ignore)


def default_root() -> Tk:
    return display.open_roots[0] if display.open_roots else Tk()
