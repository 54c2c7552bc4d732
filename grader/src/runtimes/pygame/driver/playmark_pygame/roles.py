"""Tells actors from scenery, and from the trim on an actor: an eye, a border. It goes by the line that drew each."""

from __future__ import annotations

from collections import Counter, defaultdict

from .library import Rect
from .marks import Mark, Site
from .tracking import Group

#: So many marks from one line, spread over this share of the window, are a board or a sky.
_GRID_MARKS = 24
_GRID_SHARE = 0.7
#: A board's few cells of another colour are the pieces on it.
_MAX_PIECES = 12
#: What spans this share of the window's width or height, or covers this share of it, is a wall, a net or a court.
_WALL_SPAN = 0.85
_WALL_AREA = 0.2
_LARGEST_TRIMMED_PX = 150


def _is_wall(mark: Mark, width: int, height: int) -> bool:
    across, down = mark.box[2:]
    return across >= _WALL_SPAN * width or down >= _WALL_SPAN * height or across * down >= _WALL_AREA * width * height


def _lies_on(mark: Mark, under: Mark) -> bool:
    if mark.box == under.box:
        # One solid box just on another is a thing of its own, like a head on the body.
        return mark.line_width != under.line_width
    is_small = not under.line_width and max(under.box[2:]) <= _LARGEST_TRIMMED_PX
    return is_small and bool(Rect(under.box).inflate(2, 2).contains(mark.box))


def _board_colors(marks: list[Mark], width: int, height: int) -> set[str] | None:
    """None for what is no board. Empty where it has so many colours that any is its own."""
    spread = Rect(marks[0].box).unionall([mark.box for mark in marks])
    if len(marks) < _GRID_MARKS or spread.w * spread.h < _GRID_SHARE * width * height:
        return None
    counts = Counter(mark.color for mark in marks)
    common = {color for color, count in counts.items() if count > _MAX_PIECES}
    return common if sum(counts[color] for color in counts.keys() - common) <= _MAX_PIECES else set()


class Roles:
    def __init__(self) -> None:
        self._boards: dict[Site, set[str] | None] = {}
        #: Lines whose marks have been seen off the actor that was drawn before them.
        self._free: set[Site] = set()

    def sort(
        self, marks: list[Mark], size: tuple[int, int], background: str
    ) -> tuple[list[Mark], dict[Group, list[Mark]]]:
        """Gives the texts and scenery, and the actors."""
        newcomers: dict[Site, list[Mark]] = defaultdict(list)
        for mark in marks:
            if mark.site not in self._boards:
                newcomers[mark.site].append(mark)
        self._boards.update((site, _board_colors(drawn, *size)) for site, drawn in newcomers.items())

        still: list[Mark] = []
        moving: dict[Group, list[Mark]] = defaultdict(list)
        last: Mark | None = None
        for mark in {id(mark): mark for mark in marks}.values():
            if mark.color == background and mark.form in ("square", "circle"):
                continue
            board = self._boards[mark.site]
            is_board = board is not None and (mark.color in board or not board)
            if is_board or mark.form in ("text", "line") or _is_wall(mark, *size):
                still.append(mark)
            elif mark.site in self._free or not (last and _lies_on(mark, last)):
                self._free.add(mark.site)
                moving[mark.site, mark.color if board else ""].append(mark)
                last = mark
        return still, moving
