"""What is known of one widget. Games subclass widgets and use any name in them, so none of it is kept there."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from playmark_driver.call_sites import call_site

from . import colors, fonts
from .bindings import Bindings
from .display import display
from .errors import TclError
from .images import find_photo
from .options import defaults_of, option_name, pixels

if TYPE_CHECKING:
    from .drawing import Drawing

#: Apart from the ids of canvas items and turtles. A widget takes three: for its box, its image and its text.
_scene_ids = itertools.count(2_000_000_000, 3)
_COLORS = ("bg", "fg")
_KEEP_THE_SIZE = frozenset(("bg", "fg", "state", "command", "relief", "activebackground", "activeforeground"))


class Box(NamedTuple):
    """In pixels from the top left corner of the widget's window."""

    x: int
    y: int
    width: int
    height: int

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def covers(self, other: Box) -> bool:
        return self.holds(other.x, other.y) and self.holds(other.x + other.width - 1, other.y + other.height - 1)


class Node:
    def __init__(self, widget: Any, kind: str, parent: Node | None, name: str | None = None) -> None:
        self.widget, self.kind, self.parent = widget, kind, parent
        self.window: Window = self if isinstance(self, Window) or not parent else parent.window  # type: ignore[assignment]
        self.id = next(_scene_ids)
        self.site = call_site()
        self.name = "."
        #: From back to front.
        self.children: list[Node] = []
        self._named: dict[str, int] = {}
        self.options = dict(defaults_of(kind))
        self.face = fonts.DEFAULT_FACE
        self.bindings = Bindings()
        self.is_destroyed = False
        #: Its width and height count pixels even where it shows text, as in customtkinter.
        self.is_sized_in_pixels = False
        self.drawing: Drawing | None = None
        #: `pack`, `grid`, `place` or `canvas`, with the options given to that, and the widget that it was put in.
        self.manager = ""
        self.placing: dict[str, Any] = {}
        self.container: Node | None = None
        #: The game has put it somewhere else since it first placed it.
        self.has_moved = False
        self.content: list[Node] = []
        self.propagates = True
        #: The options of its grid's columns and of its rows.
        self.slots: tuple[dict[int, dict[str, Any]], ...] = ({}, {})
        self.request = (1, 1)
        self.box = Box(0, 0, 1, 1)
        self.is_mapped = False
        if parent:
            parent.require_open()
            parent.children.append(self)
            self.name = f"{parent.name.rstrip('.')}.{name or parent.name_child(widget)}"

    def name_child(self, widget: object) -> str:
        """As tkinter does: `!button`, `!button2` and so on. Games tell their buttons apart by these names."""
        stem = type(widget).__name__.lower()
        count = self._named[stem] = self._named.get(stem, 0) + 1
        return f"!{stem}{count if count > 1 else ''}"

    def require_open(self) -> None:
        if self.is_destroyed:
            raise TclError(f'invalid command name "{self.name}"')

    def configure(self, options: dict[str, Any]) -> None:
        self.require_open()
        for given, value in options.items():
            name = option_name(given)
            if name == "image" and value is not None:
                value = find_photo(value) or ""
            if value is None or (name in self.options and _is_same(self.options[name], value)):
                continue
            if name in _COLORS:
                colors.to_hex(value)
            elif name == "font":
                self.face = fonts.parse(value or None)
            elif name in ("textvariable", "variable") and hasattr(value, "_tk_users"):
                value._tk_users.append(self)
            self.options[name] = value
            self.note_change(may_resize=name not in _KEEP_THE_SIZE)
            display.controls_changed |= name in ("command", "state")

    def note_change(self, may_resize: bool = True) -> None:
        display.changed_nodes[self] = None
        display.needs_layout |= may_resize
        display.window_changed = True

    def px(self, name: str) -> int:
        return pixels(self.options.get(name) or 0)

    def inset(self) -> int:
        return self.px("bd") + self.px("highlightthickness")

    def text(self) -> str:
        variable = self.options.get("textvariable")
        value = getattr(variable, "_tk_value", self.options.get("text", ""))
        text = " ".join(map(str, value)) if isinstance(value, (tuple, list)) else str(value)
        return self.face.wrap(text, self.px("wraplength"))

    def manage(self, manager: str, container: Node | None) -> None:
        """With no container, it leaves the screen."""
        if self.container and self.container is not container:
            self.container.content.remove(self)
        if container and self.container is not container:
            container.content.append(self)
        self.manager, self.container = manager, container
        display.needs_layout = True

    def walk(self) -> Iterator[Node]:
        """Itself and all in it, from back to front. Other windows are not in it."""
        yield self
        for child in self.children:
            if child.window is self.window:
                yield from child.walk()


class Window(Node):
    def __init__(self, widget: Any, kind: str, parent: Node | None) -> None:
        super().__init__(widget, kind, parent)
        self.title: str = parent.window.title if parent else "tk"
        self.set_size: tuple[int, int] | None = None
        self.min_size = (1, 1)
        self.fills_screen = self.is_withdrawn = False
        #: False while turtle, and not the game, has chosen the size.
        self.is_sized = True
        #: Until the game has let Tk draw, the window's widgets have no size.
        self.has_been_drawn = False
        self.focus: Node = self
        display.windows.append(self)
        display.needs_layout = display.controls_changed = display.window_changed = True


def _is_same(old: object, new: object) -> bool:
    return type(old) is type(new) and isinstance(new, (str, int)) and old == new
