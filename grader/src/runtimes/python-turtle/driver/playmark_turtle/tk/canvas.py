"""`tkinter.Canvas`. It keeps its items, and notes which have changed since the window was last painted."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from playmark_driver.patching import ignore, patch

from .bindings import Bindings, Handler
from .display import display
from .errors import note_gap
from .items import Item, flatten, ids
from .widgets import Misc


class Canvas(Misc):
    def __init__(self, master: Misc | None = None, cnf: dict[str, Any] | None = None, **options: Any) -> None:
        super().__init__(master, {"width": 378, "height": 265, **(cnf or {})}, **options)
        self.items: dict[int, Item] = {}
        self.changed: dict[int, None] = {}
        self.item_bindings: dict[Any, Bindings] = {}
        #: Gives the items of the turtles at a place, front first. Turtles are not drawn into their items.
        self.turtle_items_at: Callable[[float, float], list[int]] = lambda _x, _y: []
        if display.canvas and not display.canvas.is_destroyed:
            note_gap("a second canvas")
        else:
            display.canvas, display.root = self, self.toplevel

    def _matching(self, tag: Any) -> list[Item]:
        self.require_open()
        if isinstance(tag, int) or str(tag).isdigit():
            item = self.items.get(int(tag))
            return [item] if item else []
        return [item for item in self.items.values() if tag == "all" or tag in item.tags]

    def _changing(self, tag: Any) -> list[Item]:
        items = self._matching(tag)
        for item in items:
            self.changed[item.id] = None
        return items

    def _create(self, kind: str, args: tuple[Any, ...], options: dict[str, Any]) -> int:
        if args and isinstance(args[-1], dict):
            args, options = args[:-1], {**args[-1], **options}
        item_id = self._add(Item(kind, flatten(args), options))
        self.changed[item_id] = None
        return item_id

    def _add(self, item: Item) -> int:
        self.require_open()
        self.items[item.id] = item
        return item.id

    def create_window(self, *args: Any, **options: Any) -> int:
        note_gap("Canvas.create_window")
        return self._create("window", args, options)

    def coords(self, tag: Any, *coords: Any) -> list[float]:
        items = (self._changing if coords else self._matching)(tag)
        if items and coords:
            items[0].coords = flatten(coords)
        return list(items[0].coords) if items else []

    def move(self, tag: Any, dx: float, dy: float) -> None:
        shift = flatten((dx, dy))
        for item in self._changing(tag):
            item.coords = [value + shift[at % 2] for at, value in enumerate(item.coords)]

    def moveto(self, tag: Any, x: float, y: float) -> None:
        if bounds := self.bbox(tag):
            self.move(tag, x - bounds[0], y - bounds[1])

    def itemconfigure(self, tag: Any, cnf: dict[str, Any] | None = None, **options: Any) -> None:
        for item in self._changing(tag):
            item.configure({**cnf, **options} if cnf else options)

    itemconfig = itemconfigure

    def itemcget(self, tag: Any, option: str) -> str:
        return next((str(item.options.get(option, "")) for item in self._matching(tag)), "")

    def delete(self, *tags: Any) -> None:
        for tag in tags:
            for item in self._changing(tag):
                del self.items[item.id]
                if self.item_bindings.pop(item.id, None):
                    display.controls_changed = True

    def tag_raise(self, tag: Any, _above: Any = None) -> None:
        for item in self._changing(tag):
            item.layer = next(ids)

    def tag_lower(self, tag: Any, _below: Any = None) -> None:
        for item in self._changing(tag):
            item.layer = -next(ids)

    lift = tkraise = tag_raise
    lower = tag_lower

    def type(self, tag: Any) -> str | None:
        return next((item.kind for item in self._matching(tag)), None)

    def gettags(self, tag: Any) -> tuple[str, ...]:
        return next((tuple(item.tags) for item in self._matching(tag)), ())

    def addtag_withtag(self, newtag: str, tag: Any) -> None:
        for item in self._matching(tag):
            item.tags.append(newtag)

    def find_withtag(self, tag: Any) -> tuple[int, ...]:
        return tuple(item.id for item in sorted(self._matching(tag), key=lambda item: item.layer))

    def find_all(self) -> tuple[int, ...]:
        return self.find_withtag("all")

    def find_overlapping(self, x1: float, y1: float, x2: float, y2: float) -> tuple[int, ...]:
        bounds = {item_id: self.items[item_id].bounds() for item_id in self.find_all()}
        return tuple(
            key for key, box in bounds.items() if box[0] <= x2 and x1 <= box[2] and box[1] <= y2 and y1 <= box[3]
        )

    def bbox(self, *tags: Any) -> tuple[int, int, int, int] | None:
        boxes = [item.bounds() for tag in tags for item in self._matching(tag)]
        if not boxes:
            return None
        left, top, right, bottom = zip(*boxes, strict=True)
        return round(min(left)) - 1, round(min(top)), round(max(right)) + 1, round(max(bottom))

    def tag_bind(self, tag: Any, sequence: str = "", func: Handler | None = None, add: object = None) -> str:
        display.controls_changed |= self.item_bindings.setdefault(tag, Bindings()).bind(sequence, func, add)
        return sequence

    def tag_unbind(self, tag: Any, sequence: str, funcid: object = None) -> None:
        self.item_bindings.get(tag, Bindings()).unbind(sequence)
        display.controls_changed = True

    def bindings_at(self, window_x: float, window_y: float) -> list[Bindings]:
        """Those of the front item that has any."""
        x, y = self.canvasx(window_x), self.canvasy(window_y)
        drawn = [item_id for item_id in self.find_overlapping(x, y, x, y) if self.items[item_id].has_area()]
        for item_id in [*self.turtle_items_at(x, y), *reversed(drawn)]:
            tags = [*self.gettags(item_id), item_id]
            if found := [self.item_bindings[tag] for tag in tags if self.item_bindings.get(tag)]:
                return found
        return []

    def corner(self) -> tuple[float, float]:
        """The canvas's place at the window's top left corner. Turtle keeps its scroll region in the middle."""
        region = self.tk_options.get("scrollregion")
        if not region:
            return 0, 0
        left, top, right, bottom = flatten(region.split() if isinstance(region, str) else region)
        width, height = self.toplevel.size_px()
        return (left + right - width) / 2, (top + bottom - height) / 2

    def canvasx(self, screenx: float, gridspacing: object = None) -> float:
        return screenx + self.corner()[0]

    def canvasy(self, screeny: float, gridspacing: object = None) -> float:
        return screeny + self.corner()[1]

    xview = yview = xview_moveto = yview_moveto = ignore


def _creator(kind: str) -> Callable[..., int]:
    def create(self: Canvas, *args: Any, **options: Any) -> int:
        return self._create(kind, args, options)

    return create


for _kind in ("line", "polygon", "rectangle", "oval", "arc", "text", "image"):
    patch(Canvas, **{f"create_{_kind}": _creator(_kind)})
