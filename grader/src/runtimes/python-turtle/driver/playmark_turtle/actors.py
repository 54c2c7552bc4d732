"""Turtles as actors. One is described only when it has changed, for games pile up hundreds that never move again."""

from __future__ import annotations

import turtle as turtle_module
from math import atan2, cos, degrees, hypot, radians, sin
from typing import Any

from playmark_driver.call_sites import call_site, describe_site
from playmark_driver.changes import changes
from playmark_driver.timeline import timeline
from playmark_driver.wire import Json, number
from playmark_tk.images import pictures_of
from playmark_tk.items import ids

from . import looks
from .units import pixels_in_unit, to_scene, to_world

PASSES_ON_ERRORS = True

#: Turtle raises each polygon shape to the front whenever it draws it. Images stay where they were made.
_FRONT_LAYER = 1_000_000_000


class Actor:
    __slots__ = ("drawn_line", "id", "look", "position", "sent", "shown", "source", "turtle")

    def __init__(self, turtle: Any) -> None:
        self.id = next(ids)
        self.turtle = turtle
        self.source = describe_site(call_site())
        self.sent: Json | None = None
        self.look: tuple[Any, ...] = ()
        self.position: Any = None
        self.shown = False
        self.drawn_line: tuple[int, int] = (0, 0)

    def items(self) -> list[int]:
        item = self.turtle.turtle._item
        return item if isinstance(item, list) else [item]

    def draw(self) -> None:
        turtle = self.turtle
        line = turtle.currentLine
        if len(line) > 1 and not timeline.actors_only and self.drawn_line != (turtle.currentLineItem, len(line)):
            self.drawn_line = (turtle.currentLineItem, len(line))
            turtle.screen._drawline(turtle.currentLineItem, line, turtle._pencolor, turtle._pensize)
        item = turtle.turtle._item
        # Clearing the screen takes a turtle's own item with it, for good.
        if (item[0] if item and isinstance(item, list) else item or 0) not in turtle.screen.recorded_items:
            self.forget()
            return
        look, position = looks.look_of(turtle), to_scene(turtle.screen, *turtle._position)
        if self.sent is None or look != self.look or turtle._shown != self.shown:
            self.look, self.shown = look, turtle._shown
            self.send(position)
        elif position != self.position:
            changes.move(self.id, number(position[0]), number(position[1]))
        self.position = position

    def send(self, position: Any) -> None:
        east, north = self.look[4]
        described = looks.describe(self.look)
        is_image = described.get("image")
        self.sent = {
            "kind": "actor",
            "id": self.id,
            "layer": self._image_layer() if is_image else _FRONT_LAYER + self.id,
            "x": number(position[0]),
            "y": number(position[1]),
            "heading": number(degrees(atan2(north, east))) % 360,
            **described,
            "visible": bool(self.shown and described["visible"]),
            **self.source,
        }
        changes.set(self.sent)
        changes.show(self.id, pictures_of(self.look[1]._data) if is_image else ())

    def _image_layer(self) -> float:
        return float(self.turtle.screen.recorded_items[self.items()[0]].layer)

    def forget(self) -> None:
        self.sent = None
        changes.remove(self.id)


class Actors:
    def __init__(self) -> None:
        #: By `id()`, as a game's own class may redefine equality, and `clone` would copy an attribute.
        self.of: dict[int, Actor] = {}
        #: Changed with the tracer off: the window shows them as they were until the next `update`.
        self.stale: dict[int, Any] = {}
        #: Changed on the screen, and not yet in the scene.
        self.fresh: dict[int, Any] = {}

    def add(self, turtle: Any) -> Actor:
        return self.of.get(id(turtle)) or self.of.setdefault(id(turtle), Actor(turtle))

    def show_stale(self) -> None:
        self.fresh.update(self.stale)
        self.stale.clear()

    def draw_fresh(self) -> None:
        turtles = list(self.fresh.values())
        self.fresh.clear()
        for turtle in turtles:
            self.add(turtle).draw()

    def touch_all(self) -> None:
        self.stale.update((key, actor.turtle) for key, actor in self.of.items())

    def forget_all(self) -> None:
        for actor in self.of.values():
            actor.forget()

    def stage(self, step: Json) -> None:
        actor = next((actor for actor in self.of.values() if actor.id == step["actor"]), None)
        if not actor or actor.turtle.screen.recorded_canvas.node.is_destroyed:
            return
        turtle = actor.turtle
        x, y = to_scene(turtle.screen, *turtle._position)
        turtle._position = turtle_module.Vec2D(*to_world(turtle.screen, step.get("x", x), step.get("y", y)))
        if "heading" in step:
            east, north = to_world(turtle.screen, cos(radians(step["heading"])), sin(radians(step["heading"])))
            turtle._orient = turtle_module.Vec2D(east, north) * (1 / hypot(east, north))
        # The pen's next stroke starts from here.
        turtle._newLine()
        actor.draw()

    def items_at(self, canvas_x: float, canvas_y: float) -> list[int]:
        found = []
        for actor in reversed(self.of.values()):
            if actor.sent and actor.sent["visible"]:
                (across, up), extent = pixels_in_unit(actor.turtle.screen), actor.sent["extent"]
                x, y = canvas_x / across - actor.position[0], -canvas_y / up - actor.position[1]
                if extent["left"] <= x <= extent["right"] and extent["bottom"] <= y <= extent["top"]:
                    found += actor.items()
        return found


actors = Actors()
