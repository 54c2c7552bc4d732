"""Frames, labels and the widgets that a player clicks."""

from __future__ import annotations

from typing import Any

from playmark_driver.patching import ignore

from .bindings import Bindings
from .display import Event, display
from .misc import Widget
from .node import Node
from .variables import Variable

BUTTON_KINDS = ("Button", "Checkbutton", "Radiobutton")


def is_enabled(node: Node) -> bool:
    return bool(node.options.get("state") != "disabled")


def _run_command(node: Node) -> object:
    command = node.options.get("command")
    return command() if callable(command) else ""


class Frame(Widget):
    pass


class LabelFrame(Widget):
    _tk_kind = "LabelFrame"


class Label(Widget):
    _tk_kind = "Label"


class Message(Widget):
    _tk_kind = "Label"

    def _tk_configure(self, options: dict[str, Any]) -> None:
        """Its width is in pixels, and is where lines break."""
        self._tk_node.configure({"wraplength" if name == "width" else name: options[name] for name in options})


class Scrollbar(Widget):
    _tk_kind = "Scrollbar"
    set = ignore


class Button(Widget):
    _tk_kind = "Button"
    flash = ignore

    def _tk_press(self) -> None:
        """What a press does before it runs the command."""

    def invoke(self) -> object:
        if not is_enabled(self._tk_node):
            return ""
        self._tk_press()
        return _run_command(self._tk_node)


class _Choice(Button):
    def _tk_variable(self) -> Variable:
        variable: Variable = self._tk_node.options.setdefault("variable", Variable(value=0))
        return variable


class Checkbutton(_Choice):
    _tk_kind = "Checkbutton"

    def select(self) -> None:
        self._tk_variable().set(self._tk_node.options["onvalue"])

    def deselect(self) -> None:
        self._tk_variable().set(self._tk_node.options["offvalue"])

    def toggle(self) -> None:
        is_selected = self._tk_variable()._tk_value == self._tk_node.options["onvalue"]
        (Checkbutton.deselect if is_selected else Checkbutton.select)(self)

    _tk_press = toggle


class Radiobutton(_Choice):
    _tk_kind = "Radiobutton"
    deselect = ignore

    def select(self) -> None:
        self._tk_variable().set(self._tk_node.options["value"])

    _tk_press = select


def _on_release(event: Event) -> None:
    node = event.widget._tk_node
    if not node.is_destroyed and 0 <= event.x < node.box.width and 0 <= event.y < node.box.height:
        Button.invoke(event.widget)


for _kind in BUTTON_KINDS:
    _bindings = display.class_bindings[_kind] = Bindings()
    _bindings.bind("<ButtonRelease-1>", _on_release, add=False)
    _bindings.bind("<space>", lambda event: Button.invoke(event.widget), add=False)
