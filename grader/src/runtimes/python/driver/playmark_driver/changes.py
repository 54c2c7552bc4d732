"""Collects what differs from the last scene that the host was sent."""

from __future__ import annotations

from .pictures import Pictures, describe
from .wire import Json, clip

_MAX_ITEMS = 20_000
#: More pictures wait for the next reply, so that they never make one too large.
_MAX_PICTURES_IN_REPLY = 20_000
_MAX_ERRORS = 20
_MAX_GAPS = 50
_MAX_OUTPUT = 70_000


class Changes:
    def __init__(self) -> None:
        self._set: dict[int, Json] = {}
        self._moved: dict[int, tuple[int, float, float]] = {}
        self._removed: list[int] = []
        self._skipped: list[Json] = []
        self._skipped_items = 0
        self._known: set[int] = set()
        self._pictures: dict[int, Pictures] = {}
        self._sent_pictures: dict[int, Pictures] = {}
        self._pictures_in_reply = 0
        self._states: Json = {}
        self._sent_states: Json = {}
        self._errors: list[Json] = []
        self._gaps: list[str] = []
        self._gaps_sent = 0
        self.output: list[str] = []
        #: Places are to be in pixels, even where the game has set units of its own.
        self.in_pixels = False

    def set(self, item: Json) -> None:
        self._set[item["id"]] = item
        self._moved.pop(item["id"], None)

    def move(self, item_id: int, x: float, y: float) -> None:
        """Puts an actor, or the first of a shape's points, at a new place."""
        item = self._set.get(item_id)
        if not item:
            self._moved[item_id] = (item_id, x, y)
        elif item["kind"] == "actor":
            item.update(x=x, y=y)
        else:
            shift = (x - item["points"][0], y - item["points"][1])
            item["points"] = [value + shift[at % 2] for at, value in enumerate(item["points"])]

    def show(self, item_id: int, pictures: Pictures) -> None:
        """Says which picture files an item shows. The tracker isn't told, and it doesn't count as a change."""
        if pictures == self._sent_pictures.get(item_id, ()):
            self._pictures.pop(item_id, None)
        else:
            self._pictures[item_id] = pictures

    def remove(self, item_id: int) -> None:
        self._pictures.pop(item_id, None)
        self._sent_pictures.pop(item_id, None)
        self._set.pop(item_id, None)
        self._moved.pop(item_id, None)
        if item_id in self._known:
            self._known.remove(item_id)
            self._removed.append(item_id)

    def has(self, item_id: int) -> bool:
        return item_id in self._known or item_id in self._set

    def state(self, name: str, value: Json) -> None:
        """Sets `window`, `program` or `controls`."""
        if self._sent_states.get(name) == value:
            self._states.pop(name, None)
        else:
            self._states[name] = value

    def error(self, error: Json) -> None:
        if len(self._errors) < _MAX_ERRORS:
            self._errors.append(error)

    def gap(self, message: str) -> None:
        """Notes something that the driver, and not the student, may be to blame for."""
        message = clip(message, 1000)
        if message not in self._gaps and len(self._gaps) < _MAX_GAPS:
            self._gaps.append(message)

    def with_gaps(self, reply: Json) -> Json:
        if len(self._gaps) > self._gaps_sent:
            reply["gaps"] = self._gaps[self._gaps_sent :]
            self._gaps_sent = len(self._gaps)
        return reply

    def keep_picture(self) -> None:
        """Keeps a picture that no scene was asked for apart from the next, so that the tracker misses no step."""
        items = len(self._set) + len(self._moved) + len(self._removed)
        if items and self._skipped_items + items <= _MAX_ITEMS:
            self._skipped_items += items
            self._skipped.append(self._take_picture())

    def has_moves(self) -> bool:
        return bool(self._moved)

    def has_more_than_moves(self) -> bool:
        return bool(self._set or self._removed)

    def picture_changed(self) -> bool:
        return bool(self._set or self._moved or self._removed or self._skipped or "window" in self._states)

    def take(self, time_ms: float, frame: int) -> Json:
        """Whatever is beyond the protocol's sizes waits for the next change."""
        change: Json = {"timeMs": round(time_ms, 3), "frame": frame, **self._take_picture()}
        if self._pictures:
            change["pictures"] = self._take_pictures()
        if self._skipped:
            change["skipped"], self._skipped, self._skipped_items = self._skipped, [], 0
        if self._states:
            change.update(self._states)
            self._sent_states.update(self._states)
            self._states = {}
        if self.output:
            change["output"] = clip("".join(self.output), _MAX_OUTPUT)
            self.output.clear()
        if self._errors:
            change["errors"], self._errors = self._errors, []
        return change

    def begin_reply(self) -> None:
        self._pictures_in_reply = 0

    def _take_pictures(self) -> list[Json]:
        taken = []
        while self._pictures and self._pictures_in_reply < _MAX_PICTURES_IN_REPLY:
            item_id, pictures = self._pictures.popitem()
            self._sent_pictures[item_id] = pictures
            self._pictures_in_reply += len(pictures) or 1
            taken.append({"id": item_id, "shows": [describe(picture) for picture in pictures]})
        return taken

    def _take_picture(self) -> Json:
        picture: Json = {}
        if self._set:
            ids = list(self._set)[:_MAX_ITEMS]
            picture["set"] = [self._set.pop(item_id) for item_id in ids]
            self._known.update(ids)
            if self._removed:
                self._removed = [item_id for item_id in self._removed if item_id not in self._known]
        if self._moved:
            moves = list(self._moved.values())
            picture["move"] = [value for move in moves[:_MAX_ITEMS] for value in move]
            self._moved = {move[0]: move for move in moves[_MAX_ITEMS:]}
        if self._removed:
            picture["remove"], self._removed = self._removed[:_MAX_ITEMS], self._removed[_MAX_ITEMS:]
        return picture


#: A process plays one game, so it has one of these.
changes = Changes()
