"""A playthrough's process, seen from the supervisor."""

from __future__ import annotations

import contextlib
import os
import select
import signal
from collections.abc import Callable
from typing import NoReturn

from .channel import BUSY, PROGRESS, Channel
from .stalls import BLOCKED_SIGNAL

_LOOK_EVERY_S = 0.1
#: Looks in a row that find the process asleep. One that a busy machine keeps waiting is not asleep.
_BLOCKED_LOOKS = 10
_TICK_MS = 1000 / os.sysconf("SC_CLK_TCK")


def _status(process: int) -> tuple[str, int, float]:
    """State, parent and CPU time in milliseconds."""
    try:
        with open(f"/proc/{process}/stat", "rb") as file:
            fields = file.read().rpartition(b")")[2].split()
        return fields[0].decode(), int(fields[1]), (int(fields[11]) + int(fields[12])) * _TICK_MS
    except (OSError, IndexError):
        return "Z", 0, 0


def processes() -> set[int]:
    return {int(name) for name in os.listdir("/proc") if name.isdigit()}


def kill_all_but(spared: set[int]) -> None:
    while True:
        found = {process: _status(process) for process in processes() - spared}
        # A process with no parent in here was put in by the container's engine.
        left = [process for process, (state, parent, _) in found.items() if state != "Z" and parent]
        if not left:
            return
        for process in left:
            try:
                os.kill(process, signal.SIGKILL)
            except OSError:
                spared = spared | {process}  # Gone already, or another user's.


class Child:
    """It is forked ahead, while the last playthrough runs, and waits until it is lent the channel."""

    def __init__(self, channel: Channel, play: Callable[[int], NoReturn]) -> None:
        self._channel = channel
        lent, self._lend = os.pipe()
        self._handed_back, hand_back = os.pipe()
        try:
            self.process = os.fork()
        except OSError:
            for pipe in (lent, self._lend, self._handed_back, hand_back):
                os.close(pipe)
            raise
        if self.process == 0:
            os.close(self._lend)
            os.close(self._handed_back)
            os.setpgid(0, 0)
            if not channel.take_over(lent):
                os._exit(0)
            play(hand_back)
        os.close(lent)
        os.close(hand_back)

    def is_waiting(self) -> bool:
        return not self._has_spoken(0)

    def begin(self) -> None:
        self._channel.hand_over(self._lend)

    def watch(self, stall_cpu_ms: float) -> str:
        """Waits until it is `done` and has handed the channel back, has `died`, or has `stalled` and must be killed.

        It reports its own stalls, with a line number. This is for when it cannot: one endless call into C, say.
        """
        shared = self._channel.shared
        progress, since_cpu_ms, asleep = -1, 0.0, 0
        while not self._has_spoken(_LOOK_EVERY_S):
            state, _, cpu_ms = _status(self.process)
            if state == "Z":
                break
            if not shared[BUSY] or shared[PROGRESS] != progress:
                progress, since_cpu_ms, asleep = shared[PROGRESS], cpu_ms, 0
                continue
            asleep = asleep + 1 if state in "STt" else 0
            if asleep == _BLOCKED_LOOKS:
                os.kill(self.process, BLOCKED_SIGNAL)
            if asleep > 3 * _BLOCKED_LOOKS or cpu_ms - since_cpu_ms > 1.5 * stall_cpu_ms + 500:
                return "stalled"
        return "done" if self._has_spoken(0) and self._channel.take_over(self._handed_back) else "died"

    def kill(self) -> None:
        for kill in (os.killpg, os.kill):
            with contextlib.suppress(OSError):
                kill(self.process, signal.SIGKILL)

    def bury(self) -> int:
        """Its exit code, or the signal that ended it, negated."""
        self.kill()
        os.close(self._lend)
        os.close(self._handed_back)
        return os.waitstatus_to_exitcode(os.waitpid(self.process, 0)[1])

    def _has_spoken(self, within_s: float) -> bool:
        return bool(select.select([self._handed_back], [], [], within_s)[0])
