"""Knows whether this is the Python that the assignment was written for."""

from __future__ import annotations

import os
import sys
import time
from importlib import import_module
from typing import Any

from . import python_2
from .changes import changes
from .patching import after_import, patch

_running = sys.version_info[:2]
_wanted_name = os.environ.get("PLAYMARK_PYTHON_WANTED", "")
_wanted = tuple(int(part) for part in _wanted_name.split(".")[:2] if part.isdigit())
#: True when the rubric names a version and this is it.
is_as_asked = _wanted == _running
#: Python 3.10 is the oldest that can be tried. Unless it is the course's own, it stands for those before it too.
stands_for_older = _running <= (3, 10) and not is_as_asked


def _restore_abstract_classes(module: Any) -> None:
    abstract = import_module("collections.abc")
    patch(module, **{name: getattr(abstract, name) for name in abstract.__all__})


def install() -> None:
    if not stands_for_older:
        return
    python_2.install()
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
