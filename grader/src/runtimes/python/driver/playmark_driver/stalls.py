"""Stops a game that computes, or blocks, without ever reaching a stepping point."""

from __future__ import annotations

import signal
from types import FrameType

from . import doubts, faults
from .channel import LAST_STALL, Channel
from .pacing import pacing
from .places import students_frame
from .timeline import timeline

#: The supervisor sends it to a process that sleeps for real.
BLOCKED_SIGNAL = signal.SIGUSR2
_TICKS = 20
#: A loop that has already used up the whole limit in an earlier playthrough is not given it again.
_TICKS_WHEN_KNOWN = 2
#: A game that is loading its pictures or building its world is given the limit this many times more.
_EXTENSIONS_AT_START = 4


def _loop_id(frame: FrameType | None) -> int:
    """Tells one of the student's lines from the others."""
    frame = students_frame(frame)
    return hash((frame.f_code.co_filename, frame.f_lineno or 0)) if frame else 0


def watch(channel: Channel, stall_cpu_ms: float) -> None:
    progress, ticks, extensions = -1, 0, _EXTENSIONS_AT_START

    def on_tick(_signal: int, frame: FrameType | None) -> None:
        nonlocal progress, ticks, extensions
        if timeline.serving or timeline.progress != progress:
            progress, ticks = timeline.progress, 0
            return
        ticks += 1
        if ticks == _TICKS // 2:
            pacing.forget_spins()
        if ticks >= _TICKS and extensions and doubts.is_starting() and not pacing.is_spinning():
            extensions -= 1
            timeline.note_progress()
            return
        loop = _loop_id(frame)
        if ticks >= _TICKS or (ticks >= _TICKS_WHEN_KNOWN and loop and loop == channel.shared[LAST_STALL]):
            channel.shared[LAST_STALL] = loop
            faults.stop("stalled", "The program kept computing, without showing a frame or waiting for a key.", frame)

    def on_blocked(_signal: int, frame: FrameType | None) -> None:
        if not timeline.serving:
            faults.stop("stalled", "The program waited for something that never came.", frame)

    signal.signal(signal.SIGPROF, on_tick)
    signal.signal(BLOCKED_SIGNAL, on_blocked)
    tick_s = stall_cpu_ms / 1000 / _TICKS
    signal.setitimer(signal.ITIMER_PROF, tick_s, tick_s)
