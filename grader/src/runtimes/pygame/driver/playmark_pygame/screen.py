"""Tells the host how the draw calls on the window differ from the last frame's.

Each takes a slot: the first, second or third that its call site made in this frame. A slot keeps its id, so an
unchanged one costs nothing and a moved one three numbers. The host's tracker decides which thing each one shows.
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
from .draw_calls import DrawCall
from .surfaces import Surface

#: Room between the layers of two call sites, so that one can draw more without lifting all those above it.
_LAYER_SPACING = 1024
#: So many specks of at most this size, all from one call site and all on the move, are dust: sparks, rain or stars.
_DUST_DRAW_CALLS = 200
_DUST_PX = 12
_DUST_SHARE = 0.75
#: What is shown and wiped again within so many frames running flickers, and a player does see it.
_FLICKER_FRAMES = 3
#: Between the scenes that the host asks for, it needs no picture in which nothing has moved further than this.
_CREEP_PX = 4
#: A game may draw a whole long level in each frame. Past this many calls, only those near the window are reported.
_MANY_DRAW_CALLS = 300
_NEAR_PX = 300


def _is_speck(draw_call: DrawCall, before: DrawCall) -> bool:
    """A block that is drawn right beside the one before it is part of a sprite."""
    left, top, width, height = draw_call.box
    is_beside = (left - before.box[0], top - before.box[1]) in ((width, 0), (0, height))
    return max(width, height) <= _DUST_PX and not is_beside


class Slot:
    __slots__ = ("follows_object", "id", "layer", "draw_call")

    def __init__(self, item_id: int, draw_call: DrawCall) -> None:
        self.id, self.draw_call = item_id, draw_call
        self.layer = 0
        self.follows_object = False


class Screen:
    def __init__(self) -> None:
        self.surface: Surface | None = None
        self.is_open = False
        self.title = "pygame window"
        #: Call sites whose draw calls are left out: no check asks about dust, and following it would cost more than the game.
        self.dust: set[Site] = set()
        self._size = (0, 0)
        self._background = "#000000"
        #: The draw calls of each flip in the current frame, and the last one's background.
        self._flips: list[list[DrawCall]] = []
        self._flipped_background = self._background
        self._flipped_in_frame = 0
        #: For each call site that only an earlier flip of a frame shows, the frames running in which that was so.
        self._flickers: dict[Site, int] = {}
        self._painted: list[DrawCall] = []
        #: The furthest that any draw call can have moved since the last picture that the host gets.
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
            self._flips = [*self._flips[-1:], self.surface.shown_draw_calls()]
            self._flipped_background = self.surface.background or self._background
            self._flipped_in_frame = timeline.frames
            changes.show(WINDOW_ID, self.surface.own_pictures)

    def paint(self) -> None:
        if not self._flips:
            return
        draw_calls = self._with_flickering(*self._flips[::-1])
        if len(draw_calls) > _MANY_DRAW_CALLS:
            draw_calls = self._near_window(draw_calls)
        self._flips, self._background = [], self._flipped_background
        if draw_calls == self._painted:
            return
        self._painted = draw_calls
        if self._unkept_px > _CREEP_PX or changes.has_more_than_moves():
            changes.keep_picture()
        unkept_px, longest_px = self._unkept_px if changes.has_moves() else 0.0, 0.0
        old, self._slots = self._slots, {}
        counts: dict[Site, int] = {}
        moved: list[DrawCall] = []
        layer_below, site_below = 0, None
        for draw_call in draw_calls:
            site = draw_call.site
            if site in self.dust or (draw_call.form == "text" and not draw_call.detail[0].strip()):
                continue
            counts[site] = place = counts.get(site, 0) + 1
            key = (site, place)
            self._slots[key] = slot = old.pop(key, None) or Slot(next(self._ids), draw_call)
            is_new = not slot.layer
            if slot.layer <= layer_below:
                slot.layer = layer_below + (1 if site == site_below else _LAYER_SPACING)
                slot.follows_object &= draw_call.handle is slot.draw_call.handle
                self._send(slot, draw_call)
            elif draw_call is not slot.draw_call and draw_call[:6] != slot.draw_call[:6]:
                self._send_change(slot, draw_call)
                moved.append(draw_call)
                step_px = abs(draw_call.box[0] - slot.draw_call.box[0]) + abs(draw_call.box[1] - slot.draw_call.box[1])
                longest_px = step_px if step_px > longest_px else longest_px
            if is_new or draw_call.pictures != slot.draw_call.pictures:
                changes.show(slot.id, draw_call.pictures)
            slot.draw_call, layer_below, site_below = draw_call, slot.layer, site
        for slot in old.values():
            changes.remove(slot.id)
        self._unkept_px = unkept_px + longest_px
        if len(moved) >= _DUST_DRAW_CALLS:
            specks = Counter(one.site for before, one in itertools.pairwise(moved) if _is_speck(one, before))
            drawn = Counter(draw_call.site for draw_call in moved)
            crowded = {site for site, count in drawn.items() if count >= _DUST_DRAW_CALLS}
            self.dust.update(site for site in crowded if specks[site] >= drawn[site] * _DUST_SHARE)

    def _near_window(self, draw_calls: list[DrawCall]) -> list[DrawCall]:
        width, height = self._size
        return [
            draw_call
            for draw_call in draw_calls
            if -_NEAR_PX - draw_call.box[2] < draw_call.box[0] < width + _NEAR_PX
            and -_NEAR_PX - draw_call.box[3] < draw_call.box[1] < height + _NEAR_PX
        ]

    def _with_flickering(self, last: list[DrawCall], earlier: list[DrawCall] | None = None) -> list[DrawCall]:
        """Of several flips in one frame a player sees the last, and what flickers on and off before it."""
        if not earlier:
            self._flickers = {}
            return last
        shown = {draw_call.site for draw_call in last}
        wiped = [draw_call for draw_call in earlier if draw_call.site not in shown]
        self._flickers = {draw_call.site: self._flickers.get(draw_call.site, 0) + 1 for draw_call in wiped}
        return last + [draw_call for draw_call in wiped if self._flickers[draw_call.site] >= _FLICKER_FRAMES]

    def _send(self, slot: Slot, draw_call: DrawCall) -> None:
        item = (items.text if draw_call.form == "text" else items.shape)(draw_call, self._size[1])
        item["id"], item["layer"] = slot.id, slot.layer
        if slot.follows_object:
            item["followsObject"] = True
        if draw_call.form == "text" and draw_call.site in self._flickers:
            item["flickers"] = True
        changes.set(item)

    def _send_change(self, slot: Slot, draw_call: DrawCall) -> None:
        follows_object = draw_call.handle is slot.draw_call.handle and staging.can_change(draw_call.handle)
        if (
            follows_object == slot.follows_object
            and draw_call.form != "text"
            and _look(draw_call) == _look(slot.draw_call)
        ):
            changes.move(slot.id, *items.first_point(draw_call, self._size[1]))
        else:
            slot.follows_object = follows_object
            self._send(slot, draw_call)

    def stage(self, step: Json) -> None:
        height = self._size[1]
        for slot in self._slots.values():
            if slot.id != step["actor"]:
                continue
            x, y = slot.draw_call.middle()
            dx, dy = round(step.get("x", x) - x), round(height - step.get("y", height - y) - y)
            if staging.move(slot.draw_call, dx, dy):
                slot.draw_call, self._painted = slot.draw_call.placed(dx, dy), []
                changes.move(slot.id, *items.first_point(slot.draw_call, height))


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


def _look(draw_call: DrawCall) -> tuple[object, ...]:
    """All but its place."""
    left, top, width, height = draw_call.box
    is_path = draw_call.form in ("polygon", "line")
    detail = [(x - left, y - top) for x, y in draw_call.detail] if is_path else draw_call.detail
    return draw_call.form, width, height, draw_call.color, draw_call.line_width, detail


screen = Screen()
