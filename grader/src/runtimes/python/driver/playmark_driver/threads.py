"""Runs a game's threads one at a time, on game time, so that every run is the same.

The main thread owns the timeline. Whenever it lets time pass, each thread whose sleep ends meanwhile runs until it
sleeps again. Waiting for a lock, an event or another thread is sleeping in short steps.
"""

from __future__ import annotations

import _thread
import heapq
import itertools
import sys
from collections.abc import Callable
from typing import Any

from . import faults
from .pacing import pacing
from .patching import patch
from .timeline import FRAME_MS, timeline

PASSES_ON_ERRORS = True

_main = _thread.get_ident()
_sleepers: list[tuple[float, int, _thread.LockType]] = []
_order = itertools.count()
_running: set[Any] = set()
_main_turn = _thread.allocate_lock()
_main_turn.acquire()


def _book_turn(ms: float) -> _thread.LockType:
    turn = _thread.allocate_lock()
    turn.acquire()
    heapq.heappush(_sleepers, (timeline.now_ms + ms, next(_order), turn))
    return turn


def _sleep(ms: float) -> bool:
    if _thread.get_ident() == _main:
        return False
    if ms:
        turn = _book_turn(ms)
        _main_turn.release()
        turn.acquire()
    return True


def _run_until(time_ms: float) -> None:
    while _sleepers and _sleepers[0][0] <= time_ms and _thread.get_ident() == _main:
        due_ms, _, turn = heapq.heappop(_sleepers)
        timeline.now_ms = max(timeline.now_ms, due_ms)
        turn.release()
        _main_turn.acquire()


def _wait(is_done: Callable[[], object], timeout_s: float | None = None) -> bool:
    until_ms = float("inf") if timeout_s is None or timeout_s < 0 else timeline.now_ms + timeout_s * 1000
    while not is_done():
        if timeline.now_ms >= until_ms:
            return False
        if not _running and timeout_s in (None, -1):
            faults.stop("stalled", "The program waited for something that never came.", None)
        pacing.pause(min(FRAME_MS, until_ms - timeline.now_ms))
    return True


def wait_for_all() -> None:
    """Python does not exit before its threads have ended. It first tells the idle workers of thread pools to end."""
    for stop_workers in reversed(vars(sys.modules["threading"])["_threading_atexits"]):
        stop_workers()
    _wait(lambda: all(thread.daemon for thread in _running))


class _Lock:
    def __init__(self) -> None:
        self._lock = _thread.allocate_lock()
        self.release, self.locked = self._lock.release, self._lock.locked

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        return _wait(lambda: self._lock.acquire(False), timeout if blocking else 0)

    __enter__ = acquire

    def __exit__(self, *_error: object) -> None:
        self._lock.release()

    def _at_fork_reinit(self) -> None:
        self.__init__()  # type: ignore[misc]


def _start(thread: Any) -> None:
    if "_playmark_started" in vars(thread):
        raise RuntimeError("threads can only be started once")
    turn = _book_turn(0)

    def run() -> None:
        turn.acquire()
        try:
            thread.run()
        except SystemExit:
            pass
        except BaseException as error:
            faults.survive(error)
        _running.discard(thread)
        if not _running:
            timeline.run_threads = pacing.thread_sleep = None
        _main_turn.release()

    _thread.start_new_thread(run, ())
    thread._playmark_started = True
    _running.add(thread)
    timeline.run_threads, pacing.thread_sleep = _run_until, _sleep


def _join(thread: object, timeout: float | None = None) -> None:
    _wait(lambda: thread not in _running, timeout)


def change_threading(module: Any) -> None:
    _thread.stack_size(1 << 20)
    patch(module, Lock=_Lock, _allocate_lock=_Lock, _CRLock=None)
    patch(module.Thread, start=_start, join=_join, is_alive=lambda thread: thread in _running)
