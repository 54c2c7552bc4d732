"""Knows whether this is the Python that the assignment was written for."""

from __future__ import annotations

import builtins
import os
import sys
import time
from importlib import import_module
from typing import Any

from .changes import changes
from .patching import after_import, patch

_running = sys.version_info[:2]
_wanted_name = os.environ.get("PLAYMARK_PYTHON_WANTED", "")
_wanted = tuple(int(part) for part in _wanted_name.split(".")[:2] if part.isdigit())
#: True when the rubric names a version and this is it.
is_as_asked = _wanted == _running
#: Python 3.10 is the oldest that can be tried. Unless it is the course's own, it stands for those before it too.
_stands_for_older = _running <= (3, 10) and not is_as_asked


def _restore_abstract_classes(module: Any) -> None:
    abstract = import_module("collections.abc")
    patch(module, **{name: getattr(abstract, name) for name in abstract.__all__})


def _note_python_2() -> None:
    changes.gap("The program is written for Python 2, which divides whole numbers in another way.")


def _as_in_python_2(name: str) -> Any:
    def call(*args: object) -> object:
        _note_python_2()
        return getattr(builtins, name)(*args)

    return call


def from_python_2(source: str, error: SyntaxError) -> str:
    """The source of a file that has `print "…"`, in Python 3's syntax and with its lines where they were."""
    if not _stands_for_older or "Missing parentheses in call to" not in str(error):
        raise error
    fixers = [f"lib2to3.fixes.fix_{name}" for name in ("print", "except", "ne", "raise")]
    try:
        converted = import_module("lib2to3.refactor").RefactoringTool(fixers).refactor_string(source + "\n", "")
    except Exception:
        raise error from None
    _note_python_2()
    return str(converted)


def install() -> None:
    if not _stands_for_older:
        return
    patch(builtins, xrange=_as_in_python_2("range"), raw_input=_as_in_python_2("input"))
    after_import("collections", _restore_abstract_classes)
    after_import("threading", lambda module: patch(module.Thread, isAlive=lambda thread: thread.is_alive()))
    patch(time, clock=lambda: time.perf_counter())


def note_warning(message: str) -> None:
    """`is` with a literal gives no error to try on other versions. It just has another result on some."""
    if message.startswith(('"is" with', '"is not" with')) and not is_as_asked:
        wanted = f"the assignment is for {_wanted_name}" if _wanted else "the rubric names no version"
        changes.gap(
            "Comparing with a literal by `is` depends on Python's version. "
            f"This ran on {_running[0]}.{_running[1]}, and {wanted}."
        )
