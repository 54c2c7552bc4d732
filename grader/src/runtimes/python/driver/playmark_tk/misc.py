"""What every widget can do. Its private names start with `_tk_`, and it calls none of the methods that a game may redefine."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from playmark_driver.pacing import pacing
from playmark_driver.patching import ignore, patch

from . import keyboard
from .bindings import Bindings, Handler, parse
from .display import Event, dispatch, display
from .errors import TclError, note_gap, uncovered
from .geometry import Geometry
from .node import Node
from .options import option_name
from .window_info import WindowInfo


class _Interpreter:
    """A widget's `tk`."""

    def mainloop(self, _threshold: int = 0) -> None:
        display.mainloop()

    def call(self, *words: object) -> str:
        if words[:2] == ("tk", "windowingsystem"):
            return "x11"
        if not words or words[0] not in ("wm", "tk", "source", "set_theme", "tk::PlaceWindow"):
            note_gap("a Tcl command")
        return ""

    def eval(self, script: str) -> str:
        return self.call(*script.split())

    def __getattr__(self, name: str) -> Any:
        return uncovered("tk", name, f"'_tkinter.tkapp' object has no attribute '{name}'", ("Misc",))


def _restack(node: Node, beside: Any, up: bool) -> None:
    node.require_open()
    if node.parent and node.window is not node:
        siblings = node.parent.children
        siblings.remove(node)
        other = getattr(beside, "_tk_node", None)
        siblings.insert(siblings.index(other) + up if other in siblings else len(siblings) * up, node)
        display.needs_layout = display.controls_changed = True


def destroy(node: Node) -> None:
    if node.is_destroyed:
        return
    for child in node.children[:]:
        child.widget.destroy()
    display.notify(node, "Destroy")
    node.is_destroyed = display.controls_changed = display.window_changed = True
    node.manage("", None)
    for inner in node.content[:]:
        inner.manage("", None)
    if node.parent and node in node.parent.children:
        node.parent.children.remove(node)
    if node.window.focus is node:
        node.window.focus = node.window


class Misc(WindowInfo, Geometry):
    tk = _Interpreter()
    _tk_kind = "Frame"

    def configure(self, cnf: Any = None, **options: Any) -> Any:
        if isinstance(cnf, str) or not (cnf or options):
            described = {name: (name, name, name, "", value) for name, value in self._tk_node.options.items()}
            return described.get(option_name(cnf)) if cnf else described
        return self._tk_configure({**cnf, **options} if cnf else options)

    def _tk_configure(self, options: dict[str, Any]) -> None:
        self._tk_node.configure(options)

    def cget(self, key: str) -> Any:
        node, name = self._tk_node, option_name(key)
        node.require_open()
        if name == "text" and "textvariable" in node.options:
            return node.text()
        value = node.options.get(name, "")
        if name == "image":
            return str(value)
        return str(node.px(name)) if node.drawing and name in ("width", "height") else value

    def keys(self) -> list[str]:
        return list(self._tk_node.options)

    def __setitem__(self, key: str, value: object) -> None:
        self._tk_configure({key: value})

    config = configure
    __getitem__ = cget

    def bind(self, sequence: str = "", func: Handler | None = None, add: object = None) -> str:
        self._tk_node.require_open()
        display.controls_changed |= self._tk_node.bindings.bind(sequence, func, add)
        return sequence

    def unbind(self, sequence: str, funcid: object = None) -> None:
        self._tk_node.require_open()
        self._tk_node.bindings.unbind(sequence)
        display.controls_changed = True

    def bind_all(self, sequence: str = "", func: Handler | None = None, add: object = None) -> str:
        display.controls_changed |= display.bindings.bind(sequence, func, add)
        return sequence

    def unbind_all(self, sequence: str) -> None:
        display.bindings.unbind(sequence)
        display.controls_changed = True

    def bind_class(self, className: str, sequence: str = "", func: Handler | None = None, add: object = None) -> str:
        display.controls_changed |= display.class_bindings.setdefault(className, Bindings()).bind(sequence, func, add)
        return sequence

    def event_generate(self, sequence: str, **fields: Any) -> None:
        node, (kind, detail) = self._tk_node, parse(sequence)
        event = keyboard.key_event(node, kind, detail) if kind.startswith("Key") else Event(type=kind, widget=self)
        vars(event).update(fields)
        dispatch(event, detail, keyboard.bindings_of(node))

    def focus_set(self) -> None:
        keyboard.give_focus(self._tk_node)

    focus = focus_force = focus_set

    def focus_get(self) -> Any:
        return getattr(keyboard.focus(), "widget", None)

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
        if not id:
            raise ValueError("id must be a valid identifier returned from after or after_idle")
        display.cancel_timer(id)

    def update(self) -> None:
        display.update()

    def update_idletasks(self) -> None:
        display.paint()
        pacing.update()

    def mainloop(self, n: int = 0) -> None:
        display.mainloop()

    def wait_window(self, window: Misc | None = None) -> None:
        node = (window or self)._tk_node
        display.run_until(lambda: node.is_destroyed)

    def wait_variable(self, name: Any) -> None:
        writes = name._tk_writes
        display.run_until(lambda: name._tk_writes > writes)

    def quit(self) -> None:
        display.quitting = True

    def tkraise(self, aboveThis: Any = None) -> None:
        _restack(self._tk_node, aboveThis, up=True)

    lift = tkraise

    def lower(self, belowThis: Any = None) -> None:
        _restack(self._tk_node, belowThis, up=False)

    def nametowidget(self, name: object) -> Any:
        widget = self
        while str(name).startswith(".") and widget._tk_node.parent:
            widget = widget._tk_node.parent.widget
        for part in filter(None, str(name).split(".")):
            widget = widget.children[part]
        return widget

    def register(self, func: Callable[..., object]) -> Callable[..., object]:
        return func

    def destroy(self) -> None:
        destroy(self._tk_node)

    def __str__(self) -> str:
        return self._tk_node.name

    def __getattr__(self, name: str) -> Any:
        if name == "children":
            return {child.name.rpartition(".")[2]: child.widget for child in self._tk_node.children}
        if name == "_w":
            return self._tk_node.name
        if name == "_name":
            return self._tk_node.name.rpartition(".")[2]
        kind = type(self).__name__
        classes = (
            "Misc",
            "Pack",
            "Place",
            "Grid",
            "XView",
            "YView",
            *(base.__name__.removeprefix("Scrolled") for base in type(self).__mro__),
        )
        return uncovered(kind, name, f"'{kind}' object has no attribute '{name}'", classes)


_NO_EFFECT = "bell option_add grab_set grab_set_global grab_release wait_visibility tk_setPalette selection_clear"
patch(Misc, **dict.fromkeys(_NO_EFFECT.split(), ignore))


class Widget(Misc):
    #: Gives the window of a widget that names no master, and opens one if need be.
    _tk_default_root: Callable[[], Misc]

    def __init__(self, master: Any = None, cnf: dict[str, Any] | None = None, **options: Any) -> None:
        self.master = master or Widget._tk_default_root()
        options = {**(cnf or {}), **options}
        self._tk_node = Node(self, self._tk_kind, self.master._tk_node, options.pop("name", None))
        self._tk_configure(options)
