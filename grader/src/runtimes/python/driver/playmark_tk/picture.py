"""Keeps the scene up to date with the windows. The field's own coordinates, with y turned up, are the game's units."""

from __future__ import annotations

from collections.abc import Callable

from playmark_driver.changes import changes
from playmark_driver.patching import ignore
from playmark_driver.timeline import timeline
from playmark_driver.wire import Json, clip, number

from .backdrops import Backdrops
from .colors import to_hex
from .describe import Placement, describe_item, describe_widget
from .desk import desk
from .display import display
from .drawing import Drawing
from .images import Photo, pictures_of
from .items import Item
from .layout import lay_out
from .node import Node

#: Each widget's own layers, and those of its canvas's items and turtles, lie within so many of its first.
_LAYERS_PER_WIDGET = 10_000_000_000


class Picture:
    def __init__(self) -> None:
        #: The pixels in one of the game's units, across and up. Only turtle has other units.
        self.scale: Callable[[], tuple[float, float]] = lambda: (1.0, 1.0)
        self.draw_actors: Callable[[], None] = ignore
        self.has_own_canvas_size = False
        #: Added to every canvas item's id, where another library draws in the same scene.
        self.first_id = 0
        self._window = Placement(0, 0, 1, 1, 0)
        self._layers: dict[Node, int] = {}
        self.canvases: dict[Drawing, Placement] = {}
        self._sent: dict[Node, list[Json | None]] = {}
        self._backdrops = Backdrops()
        self._shown_images: dict[Item, Drawing] = {}
        #: The last frame in which anything changed on a canvas.
        self._painted_in_frame = -1

    def to_window(self, x: float, y: float) -> tuple[float, float]:
        dx, dy, xscale, yscale, _ = self._window
        return x * xscale - dx, -y * yscale - dy

    def middle_of(self, node: Node) -> Json:
        left, top, width, height = desk.box_of(node)
        x, y = self._window.points([left + width / 2, top + height / 2])
        return {"x": number(x), "y": number(y)}

    def paint(self) -> None:
        display.needs_paint = False
        if not display.windows:
            return
        for window in display.windows:
            window.has_been_drawn = True
        lay_out()
        if display.has_new_layout or self._window[2:4] != self.scale():
            self._rearrange()
        if not desk.corners:
            return
        if Photo.has_freed:
            self._note_freed_images()
        has_changed = display.changed_nodes or any(drawing.changed for drawing in self.canvases)
        if has_changed and not timeline.actors_only and self._painted_in_frame != timeline.frames:
            changes.keep_picture()
            self._painted_in_frame = timeline.frames
        self.draw_actors()
        if timeline.actors_only:
            return
        for node in display.changed_nodes:
            self._paint_widget(node)
        display.changed_nodes.clear()
        for drawing, placement in self.canvases.items():
            self._paint_items(drawing, placement)

    def clear(self) -> None:
        """Takes the windows out of the scene, until they are painted again."""
        if not self._layers:
            return
        self._show({}, {})
        for node in list(self._sent):
            self._paint_widget(node)
        display.has_new_layout = True

    def _note_freed_images(self) -> None:
        Photo.has_freed = False
        for item, drawing in self._shown_images.items():
            if getattr(item.options["image"], "is_blank", True):
                drawing.changed[item] = None
        for node, (_, image, _) in self._sent.items():
            if image and getattr(node.options["image"], "is_blank", True):
                display.changed_nodes[node] = None

    def _rearrange(self) -> None:
        display.has_new_layout, display.window_changed = False, True
        desk.arrange()
        if not desk.corners:
            return
        field, scale = desk.field, self.scale()
        left, top = field.drawing.corner() if field and field.drawing else (0, 0)
        window = Placement(left - (field.box.x if field else 0), top - (field.box.y if field else 0), *scale, 0)
        if window != self._window:
            display.changed_nodes.update(dict.fromkeys(desk.shown))
        self._window = window
        first = desk.shown.index(field) if field else 0
        layers = {node: (at - first) * _LAYERS_PER_WIDGET for at, node in enumerate(desk.shown)}
        canvases = {}
        for node in desk.shown:
            if node.drawing:
                place, (left, top) = desk.box_of(node), node.drawing.corner()
                canvases[node.drawing] = Placement(
                    place.x - left + window.dx, place.y - top + window.dy, *scale, layers[node]
                )
        self._show(layers, canvases)

    def _show(self, layers: dict[Node, int], canvases: dict[Drawing, Placement]) -> None:
        for node in [*self._layers, *layers]:
            if layers.get(node) != self._layers.get(node):
                display.changed_nodes[node] = None
        for drawing in self.canvases.keys() - canvases.keys():
            for item in [*drawing.items.values(), *drawing.changed]:
                self._remove(item)
        for drawing, placement in canvases.items():
            if placement != self.canvases.get(drawing):
                drawing.changed.update(dict.fromkeys(drawing.items.values()))
        self._layers, self.canvases = layers, canvases

    def _paint_widget(self, node: Node) -> None:
        parts: list[Json | None] = [None, None, None]
        if node in self._layers:
            # A canvas's box lies under its items, also under those that have been lowered.
            layer = self._layers[node] - (_LAYERS_PER_WIDGET // 2 if node.drawing else 0)
            backdrop = desk.field or desk.window
            is_backdrop = backdrop is not None and node.window is desk.window and node.box.covers(backdrop.box)
            is_backdrop &= self._layers[node] <= 0
            parts = describe_widget(node, desk.box_of(node), self._window._replace(layer=layer), is_backdrop)
        for at, (part, sent) in enumerate(zip(parts, self._sent.pop(node, [None] * 3), strict=True)):
            if not part:
                changes.remove(node.id + at)
            elif part != sent:
                changes.set(part)
        if parts[1]:
            changes.show(node.id + 1, pictures_of(node.options.get("image")))
        if any(parts):
            self._sent[node] = parts

    def _paint_items(self, drawing: Drawing, placement: Placement) -> None:
        for item in drawing.changed:
            is_shown = item.number in drawing.items and not item.is_hidden()
            if described := is_shown and describe_item(item, placement):
                described["id"] += self.first_id
                changes.set(described)
                display.has_drawn |= item.kind != "text"
                if item.kind == "image":
                    self._shown_images[item] = drawing
                    changes.show(described["id"], pictures_of(item.options.get("image")))
                for covered in self._backdrops.find_covered(drawing, item):
                    self._remove(covered)
            else:
                display.has_wiped |= item.kind != "text" and changes.has(self.first_id + item.id)
                self._remove(item)
        drawing.changed.clear()

    def _remove(self, item: Item) -> None:
        changes.remove(self.first_id + item.id)
        self._shown_images.pop(item, None)

    def describe_window(self) -> None:
        display.window_changed = False
        window, backdrop = desk.window, desk.field or desk.window
        if not window or not backdrop:
            return
        x, y, width, height = backdrop.box
        # A game counts from 0 to its canvas's `width`, though the border hides a pixel or two of that.
        border = 2 * backdrop.inset()
        margin = backdrop.inset() if backdrop.drawing and backdrop.drawing.is_centered else 0
        width, height = max(1, width - border), max(1, height - border)
        described = {
            "state": "open" if window in desk.corners and not window.is_destroyed else "closed",
            "title": clip(window.title, 400),
            "widthPx": number(width),
            "heightPx": number(height),
            "sized": window.is_sized,
            "background": to_hex(backdrop.options["bg"]),
            "view": self._window.box(x + margin, y + margin, x + margin + width, y + margin + height),
        }
        boxes = [desk.box_of(shown) for shown in desk.corners or [window]]
        right, bottom = (max(box[axis] + box[axis + 2] for box in boxes) for axis in (0, 1))
        if (right, bottom) != backdrop.box[2:]:
            described["surround"] = self._window.box(0, 0, right, bottom)
        if backdrop.drawing and self.has_own_canvas_size and (region := backdrop.drawing.region()):
            described["canvas"] = self._window._replace(dx=0, dy=0).box(*region)
        changes.state("window", described)


picture = Picture()
