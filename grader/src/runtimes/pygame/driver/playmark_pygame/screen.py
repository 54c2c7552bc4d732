"""Tells the host how the marks on the window differ from the last frame's.

Each mark takes a slot: the first, second or third that its call site drew in this frame. A slot keeps its id, so an
unchanged mark costs nothing and a moved one three numbers. Which mark is which thing is for the host's tracker to say.
"""

from __future__ import annotations

import itertools
from collections import Counter
from functools import lru_cache

from playmark_driver.call_sites import Site
from playmark_driver.changes import changes
from playmark_driver.pictures import WINDOW_ID
from playmark_driver.timeline import timeline
from playmark_driver.wire import Json, box, clip

from . import items, staging
from .marks import Mark
from .surfaces import Surface

#: Room between the layers of two call sites, so that one can draw more marks without lifting all those above it.
_LAYER_SPACING = 1024
#: So many specks of at most this size, all from one call site and all on the move, are dust: sparks, rain or stars.
_DUST_MARKS = 200
_DUST_PX = 12
#: What is shown and wiped again within so many frames running flickers, and a player does see it.
_FLICKER_FRAMES = 3
#: Between the scenes that the host asks for, it needs no picture in which nothing has moved further than this.
_CREEP_PX = 4
#: A game may draw a whole long level in each frame. Of more marks than this, only those near the window are reported.
_MANY_MARKS = 300
_NEAR_PX = 300


class Slot:
    __slots__ = ("follows_object", "id", "layer", "mark")

    def __init__(self, item_id: int, mark: Mark) -> None:
        self.id, self.mark = item_id, mark
        self.layer = 0
        self.follows_object = False


class Screen:
    def __init__(self) -> None:
        self.surface: Surface | None = None
        self.is_open = False
        self.title = "pygame window"
        #: Call sites whose marks are left out: no check asks about dust, and following it would cost more than the game.
        self.dust: set[Site] = set()
        self._size = (0, 0)
        self._background = "#000000"
        #: The marks of each flip in the current frame, and the last one's background.
        self._flips: list[list[Mark]] = []
        self._flipped_background = self._background
        self._flipped_in_frame = 0
        #: For each call site that only an earlier flip of a frame shows, the frames running in which that was so.
        self._flickers: dict[Site, int] = {}
        self._painted: list[Mark] = []
        #: The furthest that any mark can have moved since the last picture that the host gets.
        self._unkept_px = 0.0
        self._ids = itertools.count(1)
        self._slots: dict[tuple[Site, int], Slot] = {}

    def open(self, surface: Surface) -> None:
        self.surface, self.is_open, self._size = surface, True, surface.get_size()

    def close(self) -> None:
        self.is_open = False

    def describe_window(self) -> None:
        if self.surface:
            changes.state("window", _window(self.is_open, self.title, self._size, self._background))

    def flip(self) -> None:
        if timeline.frames != self._flipped_in_frame:
            self.paint()
        if self.surface:
            self._flips = [*self._flips[-1:], self.surface.shown_marks()]
            self._flipped_background = self.surface.background or self._background
            self._flipped_in_frame = timeline.frames
            changes.show(WINDOW_ID, self.surface.own_pictures)

    def paint(self) -> None:
        if not self._flips:
            return
        marks = self._with_flickering(*self._flips[::-1])
        if len(marks) > _MANY_MARKS:
            marks = self._near_window(marks)
        self._flips, self._background = [], self._flipped_background
        if marks == self._painted:
            return
        self._painted = marks
        if self._unkept_px > _CREEP_PX or changes.has_more_than_moves():
            changes.keep_picture()
        unkept_px, longest_px = self._unkept_px if changes.has_moves() else 0.0, 0.0
        old, self._slots = self._slots, {}
        counts: dict[Site, int] = {}
        moved: list[Mark] = []
        layer_below, site_below = 0, None
        for mark in marks:
            site = mark.site
            if site in self.dust or (mark.form == "text" and not mark.detail[0].strip()):
                continue
            counts[site] = place = counts.get(site, 0) + 1
            key = (site, place)
            self._slots[key] = slot = old.pop(key, None) or Slot(next(self._ids), mark)
            is_new = not slot.layer
            if slot.layer <= layer_below:
                slot.layer = layer_below + (1 if site == site_below else _LAYER_SPACING)
                slot.follows_object &= mark.handle is slot.mark.handle
                self._send(slot, mark)
            elif mark is not slot.mark and mark[:6] != slot.mark[:6]:
                self._send_change(slot, mark)
                moved.append(mark)
                step_px = abs(mark.box[0] - slot.mark.box[0]) + abs(mark.box[1] - slot.mark.box[1])
                longest_px = step_px if step_px > longest_px else longest_px
            if is_new or mark.pictures != slot.mark.pictures:
                changes.show(slot.id, mark.pictures)
            slot.mark, layer_below, site_below = mark, slot.layer, site
        for slot in old.values():
            changes.remove(slot.id)
        self._unkept_px = unkept_px + longest_px
        if len(moved) >= _DUST_MARKS:
            specks = Counter(mark.site for mark in moved if max(mark.box[2:]) <= _DUST_PX)
            self.dust.update(site for site, count in specks.items() if count >= _DUST_MARKS)

    def _near_window(self, marks: list[Mark]) -> list[Mark]:
        width, height = self._size
        return [
            mark
            for mark in marks
            if -_NEAR_PX - mark.box[2] < mark.box[0] < width + _NEAR_PX
            and -_NEAR_PX - mark.box[3] < mark.box[1] < height + _NEAR_PX
        ]

    def _with_flickering(self, last: list[Mark], earlier: list[Mark] | None = None) -> list[Mark]:
        """Of several flips in one frame a player sees the last, and what flickers on and off before it."""
        if not earlier:
            self._flickers = {}
            return last
        shown = {mark.site for mark in last}
        wiped = [mark for mark in earlier if mark.site not in shown]
        self._flickers = {mark.site: self._flickers.get(mark.site, 0) + 1 for mark in wiped}
        return last + [mark for mark in wiped if self._flickers[mark.site] >= _FLICKER_FRAMES]

    def _send(self, slot: Slot, mark: Mark) -> None:
        item = (items.text if mark.form == "text" else items.shape)(mark, self._size[1])
        item["id"], item["layer"] = slot.id, slot.layer
        if slot.follows_object:
            item["followsObject"] = True
        if mark.form == "text" and mark.site in self._flickers:
            item["flickers"] = True
        changes.set(item)

    def _send_change(self, slot: Slot, mark: Mark) -> None:
        follows_object = mark.handle is slot.mark.handle and staging.can_change(mark.handle)
        if follows_object == slot.follows_object and mark.form != "text" and _look(mark) == _look(slot.mark):
            changes.move(slot.id, *items.first_point(mark, self._size[1]))
        else:
            slot.follows_object = follows_object
            self._send(slot, mark)

    def stage(self, step: Json) -> None:
        height = self._size[1]
        for slot in self._slots.values():
            if slot.id != step["actor"]:
                continue
            x, y = slot.mark.middle()
            dx, dy = round(step.get("x", x) - x), round(height - step.get("y", height - y) - y)
            if staging.move(slot.mark, dx, dy):
                slot.mark, self._painted = slot.mark.placed(dx, dy), []
                changes.move(slot.id, *items.first_point(slot.mark, height))


@lru_cache(maxsize=1)
def _window(is_open: bool, title: str, size: tuple[int, int], background: str) -> Json:
    width, height = size
    return {
        "state": "open" if is_open else "closed",
        "title": clip(title, 400),
        "widthPx": width,
        "heightPx": height,
        "sized": True,
        "background": background,
        "view": box(0, width, 0, height),
    }


def _look(mark: Mark) -> tuple[object, ...]:
    """All but its place."""
    left, top, width, height = mark.box
    is_path = mark.form in ("polygon", "line")
    detail = [(x - left, y - top) for x, y in mark.detail] if is_path else mark.detail
    return mark.form, width, height, mark.color, mark.line_width, detail


screen = Screen()
