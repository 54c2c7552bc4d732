"""Turns what a game raises into the protocol's errors, and tells the student's faults from ours."""

from __future__ import annotations

import contextlib
import errno
import opcode
import sys
from types import FrameType, TracebackType
from typing import NoReturn

from . import doubts
from .changes import changes
from .pacing import pacing
from .places import GAME_FOLDER, is_students, place, source_of
from .timeline import timeline
from .wire import Json, clip


def _steps(error: BaseException) -> list[TracebackType]:
    steps = []
    step = error.__traceback__
    while step:
        steps.append(step)
        step = step.tb_next
    return steps


def describe(error: BaseException) -> Json:
    kind = type(error)
    name = kind.__name__
    if kind.__module__ in ("turtle", "pygame", "_tkinter"):
        name = f"{kind.__module__}.{name}"
    try:
        text = error.msg if isinstance(error, SyntaxError) else str(error)
    except Exception:
        text = ""
    text = str(text).replace(GAME_FOLDER + "/", "")
    described: Json = {"message": clip(f"{name}: {text}" if text else name, 4000)}
    for step in _steps(error):
        if is_students(step.tb_frame.f_code.co_filename):
            described["source"] = place(step.tb_frame.f_code.co_filename, step.tb_lineno)
    if isinstance(error, SyntaxError) and is_students(error.filename or ""):
        described["source"] = place(error.filename or "", error.lineno)
    return described


def _limit_behind(error: BaseException) -> str | None:
    if isinstance(error, MemoryError):
        return "memory"
    if isinstance(error, RuntimeError) and "can't start new thread" in str(error):
        return "processes"
    if isinstance(error, OSError):
        causes = {errno.ENOMEM: "memory", errno.EAGAIN: "processes"}
        return "scratch" if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) else causes.get(error.errno or 0)
    return None


def _is_drivers_slip(error: BaseException, step: TracebackType) -> bool:
    """A stand-in's `raise` copies the real thing, and so do modules that only hand the game's values on."""
    names = step.tb_frame.f_globals
    return (
        str(names.get("__name__")).startswith("playmark_")
        and not names.get("PASSES_ON_ERRORS")
        and not isinstance(error, RecursionError)
        and opcode.opname[step.tb_frame.f_code.co_code[step.tb_lasti]] not in ("RAISE_VARARGS", "RERAISE")
    )


def _examine(error: BaseException) -> Json:
    """Ends the playthrough if the error is a limit's doing, and notes any gap that may lie behind it."""
    described = describe(error)
    cause = _limit_behind(error)
    if cause:
        _note_heavy_start(cause)
        timeline.finish({"state": "stopped", "cause": cause, "error": described})
    last = _steps(error)[-1]
    if "source" in described and not isinstance(error, SyntaxError) and _is_drivers_slip(error, last):
        changes.gap(f"Playmark's stand-in for {last.tb_frame.f_code.co_name} failed: {described['message']}")
    doubts.note_error(error, last, described)
    return described


def describe_load_error(error: BaseException) -> Json:
    described = describe(error)
    if isinstance(error, SyntaxError):
        doubts.note_error(error, _steps(error)[-1], described)
    else:
        changes.gap(f"Playmark could not compile the program: {described['message']}")
    return described


def _note_heavy_start(cause: str) -> None:
    """Loading or building a world may take more than our limits allow. A loop that only spins is another matter."""
    if cause in ("stalled", "memory", "scratch") and doubts.is_starting() and not pacing.is_spinning():
        changes.gap("The program ran into one of Playmark's limits while it was starting, and may only be heavy.")


def survive(error: BaseException) -> None:
    """For an error that the real program would print and play on from."""
    _release_reserve(error)
    changes.error(_examine(error))


def note_caught() -> None:
    """Called at the top of each of the game's `except` blocks."""
    error = sys.exc_info()[1]
    if not isinstance(error, Exception):
        return
    doubts.note_caught(error)
    # Until Python 3.12 `random` took 19.0 for 19. A game that hides the error must still get the version it runs on.
    if isinstance(error, TypeError) and any(
        step.tb_frame.f_globals.get("__name__") == "random" for step in _steps(error)
    ):
        changes.error(describe(error))


def crash(error: BaseException) -> NoReturn:
    timeline.serving = True
    _release_reserve(error)
    timeline.finish({"state": "crashed", "error": _examine(error)})


def stop(cause: str, message: str, frame: FrameType | None) -> NoReturn:
    timeline.serving = True
    timeline.note_progress()
    _note_heavy_start(cause)
    # A game that spins once it is over has written its last words first. It may have been stopped in mid-call.
    with contextlib.suppress(Exception):
        timeline.toolkit.repaint()
    timeline.finish({"state": "stopped", "cause": cause, "error": {"message": message, **source_of(frame)}})


#: Untouched address space, given back so that a game that has used up its memory can still be reported.
_reserve = [bytes(8 << 20)]


def _release_reserve(error: BaseException) -> None:
    if isinstance(error, MemoryError):
        _reserve.clear()
