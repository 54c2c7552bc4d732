"""pygame redraws everything each frame and has no notion of a thing. This decides which mark is which actor."""

from __future__ import annotations

from itertools import chain
from math import atan2, degrees, dist, inf

from .library import Rect
from .marks import Mark, Site

#: How far a thing may go in one frame and still be taken for the same, in its own sizes.
_REACH = 3
_LEAST_REACH_PX = 40
_FEW_COLORS = 3
_MAX_PAIRS = 40_000


class Track:
    def __init__(self, actor_id: int, mark: Mark) -> None:
        self.id = actor_id
        self.mark = mark
        self.heading = 0.0
        self.has_moved = False
        #: Its place from the head, in a chain that is drawn in no such order.
        self.rank = inf

    def follow(self, mark: Mark, jump_px: float) -> None:
        (x, y), (new_x, new_y) = self.mark.middle(), mark.middle()
        if mark.box[2:] == self.mark.box[2:] and 0 < dist((x, y), (new_x, new_y)) < jump_px:
            self.heading = round(degrees(atan2(y - new_y, new_x - x)), 6) % 360
            self.has_moved = True
        self.mark = mark


#: The line that drew some marks, and their colour where that line also draws a board.
Group = tuple[Site, str]
Pairs = list[tuple[Track, Mark]]


def _is_near(old: Mark, new: Mark) -> bool:
    return dist(old.middle(), new.middle()) <= max(_LEAST_REACH_PX, _REACH * min(new.box[2:]))


def _as_sprites(tracks: list[Track], marks: list[Mark]) -> Pairs | None:
    """Sprites are drawn in the same order from Rects of their own, which stay the same objects as they move."""
    pairs = list(zip(tracks, marks, strict=False))
    are_same = all(isinstance(mark.handle, Rect) and track.mark.handle is mark.handle for track, mark in pairs)
    if not are_same or len({id(mark.handle) for mark in marks}) < len(marks) or len(marks) < len(tracks):
        return None
    return pairs if any(track.mark.box != mark.box for track, mark in pairs) else None


def _as_chain(tracks: list[Track], marks: list[Mark]) -> Pairs | None:
    """A chain of cells is drawn where it was, less its tail and plus a new head. Its head is still the same actor."""
    old, new = [track.mark.box for track in tracks], [mark.box for mark in marks]
    if len(new) < 2 or len(new) > len(old) + 1 or old == new:
        return None
    for order in (1, -1):
        head, ahead = tracks[::order][0], marks[::order][0]
        (x, y), (new_x, new_y) = head.mark.middle(), ahead.middle()
        turn = (degrees(atan2(y - new_y, new_x - x)) - head.heading) % 360
        is_near = _is_near(head.mark, ahead)
        # Behind a head is where a tail grows. Far behind is where it comes back in from the other edge.
        is_step = (is_near or head.has_moved) and not (len(old) == 1 and head.has_moved and is_near and turn == 180)
        # A new tail may be put anywhere, so only the parts that were there before must have followed.
        followers = max(1, min(len(old), len(new)) - 1)
        has_followed = new[::order][1 : followers + 1] == old[::order][:followers]
        if is_step and has_followed:
            return list(zip(tracks[::order], marks[::order], strict=False))
    return None


def _as_unordered_chain(tracks: list[Track], marks: list[Mark]) -> Pairs | None:
    """The same, for a chain that is drawn cell by cell of its board, or that moves its tail to the front."""
    at = {mark.box: mark for mark in marks}
    come = at.keys() - {track.mark.box for track in tracks}
    if len(come) != 1 or len(tracks) < 2 or len(at) != len(marks) or not 0 <= len(marks) - len(tracks) <= 1:
        return None
    ahead = at[come.pop()]
    ranked = sorted(tracks, key=lambda track: track.rank)
    for body in (ranked, ranked[::-1]):
        head, places = body[0], [track.mark.box for track in body[: len(marks) - 1]]
        is_step = _touches(head.mark, ahead) or head.rank == 0
        if is_step and at.keys() == {ahead.box, *places} and (head.rank == 0 or _touches(head.mark, body[1].mark)):
            for rank, track in enumerate(body):
                track.rank = rank
            return list(zip(body, [ahead, *(at[place] for place in places)], strict=False))
    return None


def _touches(one: Mark, other: Mark) -> bool:
    return one.box[2:] == other.box[2:] and dist(one.middle(), other.middle()) <= 1.3 * min(one.box[2:])


def _in_order(tracks: list[Track], marks: list[Mark]) -> Pairs | None:
    """Most games draw the same things in the same order. One of them may have jumped, like a ball after a point."""
    pairs = list(zip(tracks, marks, strict=False))
    if len(tracks) == len(marks) and sum(not _is_near(track.mark, mark) for track, mark in pairs) <= 1:
        return pairs
    return None


def _by_nearness(tracks: list[Track], marks: list[Mark]) -> Pairs:
    """Of the same size, and of the same colour where there is a choice."""
    places = {(track.mark.box, track.mark.color): track for track in tracks}
    pairs, loose = [], []
    for mark in marks:
        still = places.pop((mark.box, mark.color), None)
        if still:
            pairs.append((still, mark))
        else:
            loose.append(mark)
    taken = {id(track) for track, _ in pairs}
    free = [track for track in tracks if id(track) not in taken]
    if len(free) * len(loose) > _MAX_PAIRS:
        return pairs + list(zip(free, loose, strict=False))
    options = sorted(
        (track.mark.color != mark.color, dist(track.mark.middle(), mark.middle()), old, new)
        for old, track in enumerate(free)
        for new, mark in enumerate(loose)
        if sorted(track.mark.box[2:]) == sorted(mark.box[2:]) and _is_near(track.mark, mark)
    )
    for _, _, old, new in options:
        if id(free[old]) not in taken and id(loose[new]) not in taken:
            taken.update((id(free[old]), id(loose[new])))
            pairs.append((free[old], loose[new]))
    return pairs


def _rest(tracks: list[Track], marks: list[Mark], pairs: Pairs) -> tuple[list[Track], list[Mark]]:
    taken = {id(part) for pair in pairs for part in pair}
    return [track for track in tracks if id(track) not in taken], [mark for mark in marks if id(mark) not in taken]


def _within_group(old: list[Track], new: list[Mark]) -> Pairs:
    found = _as_sprites(old, new) or _as_chain(old, new) or _as_unordered_chain(old, new) or _in_order(old, new)
    if found:
        return found
    colors = dict.fromkeys(mark.color for mark in new)
    if 1 < len(colors) <= _FEW_COLORS and colors.keys() == {track.mark.color for track in old}:
        # A group of sprites draws things of several kinds.
        kinds = [([t for t in old if t.mark.color == color], [m for m in new if m.color == color]) for color in colors]
        return [pair for tracks, marks in kinds for pair in _within_group(tracks, marks)]
    found = _by_nearness(old, new)
    gone, come = _rest(old, new, found)
    return found + (list(zip(gone, come, strict=True)) if len(gone) == len(come) else [])


def match(tracks: dict[Group, list[Track]], marks: dict[Group, list[Mark]]) -> dict[int, Track]:
    """The track of each mark that has one, by the mark's `id()`. The line that drew a mark is the first clue."""
    pairs: Pairs = []
    for group, new in marks.items():
        old = tracks.get(group)
        if old:
            pairs += _within_group(old, new)
    # What is drawn by another line when it turns or changes is still the same thing.
    all_tracks = list(chain.from_iterable(tracks.values()))
    gone, come = _rest(all_tracks, list(chain.from_iterable(marks.values())), pairs)
    if gone and come:
        pairs += _by_nearness(gone, come)
    return {id(mark): track for track, mark in pairs}
