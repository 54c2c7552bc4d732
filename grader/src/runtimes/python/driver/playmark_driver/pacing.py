"""Decides where one frame ends and the next begins.

Game time is the sum of the game's pauses. A frame is a pause and the picture that follows it, so `sleep` and `update`
in one pass of a loop make one frame, in either order and however many updates there are. A pass of a `while` loop that
refreshed the window with no pause is charged 1/60 s. Turtle's own animation takes no time.
"""

from __future__ import annotations

from collections.abc import Callable

from .changes import changes
from .timeline import FRAME_MS, timeline

#: No real pause is shorter, and a pause that halves at each level would otherwise bring time to a halt.
_SHORTEST_PAUSE_MS = 1.0
#: A pause in which a player reads the screen, as against one that paces a loop.
_LONG_PAUSE_MS = 450.0
#: So many refreshes with no pause and no `while` mean a loop of another kind: recursion, or an endless `for`.
_MAX_FREE_UPDATES = 300
_MAX_FREE_REFRESHES = 5000
#: With threads about, a loop that only spins is waiting for one of them.
_MAX_SPINS = 200


class Pacing:
    def __init__(self) -> None:
        #: Time has passed since the last frame.
        self._frame_due = False
        self._pauses = 0
        #: Since the last pause.
        self._updates = self._refreshes = self._spins = self._forgotten_spins = 0
        #: For each `while` loop, the pauses and refreshes that it last came round to.
        self._loops: dict[int, tuple[int, int]] = {}
        #: Once there are threads: puts any but the main one to sleep, and says whether it did.
        self.thread_sleep: Callable[[float], bool] | None = None

    def pause(self, ms: float, interrupted: Callable[[], object] | None = None) -> None:
        if ms <= 0:
            return
        ms = max(ms, _SHORTEST_PAUSE_MS)
        self._count_pause()
        if self.thread_sleep and self.thread_sleep(ms):
            return
        if ms >= _LONG_PAUSE_MS:
            timeline.toolkit.repaint()
        if self._frame_due:
            self._frame()
        elif ms >= _LONG_PAUSE_MS and changes.picture_changed():
            timeline.advance(FRAME_MS)
            self._frame()
            ms -= FRAME_MS
        if not (interrupted and interrupted()):
            self._frame_due = True
            timeline.advance(ms, interrupted)

    def update(self, only_wipes: bool = False) -> None:
        """The game asked for its picture to be shown. One that only wipes things away may be drawn anew before the pause."""
        self._updates += 1
        self._refreshes += 1
        if self._updates > _MAX_FREE_UPDATES:
            self._charge_frame()
            self._updates = _MAX_FREE_UPDATES
        if not only_wipes:
            self.settle()

    def refresh(self) -> None:
        """The window was redrawn as a side effect, as by a turtle's move with animation on."""
        self._refreshes += 1
        if self._refreshes > _MAX_FREE_REFRESHES:
            self._charge_frame()
            self._refreshes = _MAX_FREE_REFRESHES * 99 // 100
            self.settle()

    def settle(self) -> None:
        """Ends the frame, if any time has gone into it."""
        if self._frame_due and not (self.thread_sleep and self.thread_sleep(0)):
            self._frame()

    def loop_pass(self, loop: int) -> None:
        """Called at the top of each of the game's `while` loops."""
        pauses, refreshes = self._loops.get(loop, (-1, 0))
        if pauses == self._pauses:
            self._spins += 1
            if refreshes != self._refreshes or (self.thread_sleep and self._spins > _MAX_SPINS):
                self.settle()
                self._charge_frame()
        self._loops[loop] = (self._pauses, self._refreshes)

    def is_spinning(self) -> bool:
        """Whether `while` loops have gone round again and again, with no pause, since the last `forget_spins`."""
        return self._spins - self._forgotten_spins > _MAX_SPINS

    def forget_spins(self) -> None:
        """A loop that built a maze a while ago says nothing about what the game is busy with now."""
        self._forgotten_spins = self._spins

    def waited(self) -> None:
        """The game stopped for the player, which is pause enough."""
        self._count_pause()
        self._frame_due = False

    def _count_pause(self) -> None:
        self._pauses += 1
        self._updates = self._refreshes = self._spins = self._forgotten_spins = 0

    def _charge_frame(self) -> None:
        self._count_pause()
        if not (self.thread_sleep and self.thread_sleep(FRAME_MS)):
            self._frame_due = True
            timeline.advance(FRAME_MS)

    def _frame(self) -> None:
        self._frame_due = False
        timeline.frame()


pacing = Pacing()
