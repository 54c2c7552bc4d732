"""Turns the marks on the window into scene changes, once a frame."""

from __future__ import annotations

import itertools

from playmark_driver.changes import changes
from playmark_driver.timeline import timeline
from playmark_driver.wire import Json, box, clip, number

from . import items, tracking
from .library import Rect, pygame
from .marks import Mark
from .roles import Roles
from .surfaces import Surface
from .tracking import Group, Track


class Screen:
    def __init__(self) -> None:
        self.surface: Surface | None = None
        self.is_open = False
        self.title = "pygame window"
        self._size = (0, 0)
        self._background = "#000000"
        self._flipped: tuple[list[Mark], str] | None = None
        self._flipped_in_frame = 0
        self._ids = itertools.count(1)
        self._roles = Roles()
        self._tracks: dict[Group, list[Track]] = {}
        self._still: dict[tuple[object, ...], int] = {}

    def open(self, surface: Surface) -> None:
        self.surface, self.is_open, self._size = surface, True, surface.get_size()

    def close(self) -> None:
        self.is_open = False

    def describe_window(self) -> None:
        if self.surface:
            width, height = self._size
            window = {"title": clip(self.title, 400), "widthPx": width, "heightPx": height, "sized": True}
            window |= {"background": self._background, "view": box(0, width, 0, height)}
            changes.state("window", {"state": "open" if self.is_open else "closed", **window})

    def flip(self) -> None:
        """Of several flips in one frame, a player sees only the last."""
        if timeline.frames != self._flipped_in_frame:
            self.paint()
        if self.surface:
            self._flipped = (self.surface.shown_marks(), self.surface.background or self._background)
            self._flipped_in_frame = timeline.frames

    def paint(self) -> None:
        if not self._flipped:
            return
        (marks, self._background), self._flipped = self._flipped, None
        layers = {id(mark): layer for layer, mark in enumerate(marks)}
        still, moving = self._roles.sort(marks, self._size, self._background)
        self._show_still(still, layers)
        self._show_moving(moving, layers)

    def _show_still(self, marks: list[Mark], layers: dict[int, int]) -> None:
        shown: dict[tuple[object, ...], int] = {}
        for mark in marks:
            key = mark[:6]
            if key in shown or (mark.form == "text" and not mark.detail[0].strip()):
                continue
            shown[key] = self._still.pop(key, 0)
            if not shown[key]:
                shown[key] = next(self._ids)
                describe = items.text if mark.form == "text" else items.shape
                changes.set({**describe(mark, self._size[1]), "id": shown[key], "layer": layers[id(mark)]})
        for item_id in self._still.values():
            changes.remove(item_id)
        self._still = shown

    def _show_moving(self, marks: dict[Group, list[Mark]], layers: dict[int, int]) -> None:
        matched = tracking.match(self._tracks, marks)
        kept = {track.id for track in matched.values()}
        for track in itertools.chain(*self._tracks.values()):
            if track.id not in kept:
                changes.remove(track.id)
        self._tracks = {
            group: [self._show(mark, matched.get(id(mark)), layers[id(mark)]) for mark in members]
            for group, members in marks.items()
        }

    def _show(self, mark: Mark, track: Track | None, layer: int) -> Track:
        if track:
            old, heading = track.mark, track.heading
            track.follow(mark, min(self._size) / 2)
            if heading == track.heading and _look(old) == _look(mark):
                if old.box != mark.box:
                    x, y = mark.middle()
                    changes.move(track.id, number(x), number(self._size[1] - y))
                return track
        track = track or Track(next(self._ids), mark)
        changes.set({**items.actor(track, self._size[1]), "id": track.id, "layer": layer})
        return track

    def stage(self, step: Json) -> None:
        """Works where the game draws from a Rect or vector of its own. The next frame shows whether it did."""
        for track in itertools.chain(*self._tracks.values()):
            if track.id == step["actor"]:
                (x, y), handle = track.mark.middle(), track.mark.handle
                dx, dy = step.get("x", x) - x, self._size[1] - step.get("y", self._size[1] - y) - y
                if isinstance(handle, (Rect, pygame.Vector2)) or (isinstance(handle, list) and len(handle) in (2, 4)):
                    handle[0], handle[1] = handle[0] + round(dx), handle[1] + round(dy)
                    track.mark = track.mark.placed(round(dx), round(dy))
                    x, y = track.mark.middle()
                    changes.move(track.id, number(x), number(self._size[1] - y))


def _look(mark: Mark) -> tuple[object, ...]:
    return mark.form, mark.box[2:], mark.color, mark.line_width, mark.detail


screen = Screen()
