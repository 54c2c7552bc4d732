"""Flags failures that may come from running on another Python than the assignment was written for."""

from __future__ import annotations

import os
import sys

from .changes import changes

_running = sys.version_info[:2]
_wanted_name = os.environ.get("PLAYMARK_PYTHON_WANTED", "")
_wanted = tuple(int(part) for part in _wanted_name.split(".")[:2] if part.isdigit())
#: True when the rubric names a version and this is it. Then whatever fails would have failed in the course too.
is_as_asked = _wanted == _running

_ADDED_OR_REMOVED = (
    "'collections' has no",
    "from 'collections'",
    "'time' has no attribute 'clock'",
    "settiltangle",
    "batched",
    "StrEnum",
    "'Self'",
    "'override'",
    "'UTC'",
    "tomllib",
    "no_animation",
)


_NEWER_PYGAME = ("FRect", "get_frect", "scale_by", "get_just_", "move_towards", "move_to'", "collideobjects", "clamp")


def _flag(what: str) -> None:
    if not is_as_asked:
        wanted = f"the assignment is for {_wanted_name}" if _wanted else "the rubric names no version"
        changes.gap(f"{what} depends on Python's version. This ran on {_running[0]}.{_running[1]}, and {wanted}.")


def note_gap(error: BaseException, raised_in: str) -> None:
    text = str(error) if isinstance(error, (TypeError, AttributeError, ImportError, SyntaxError)) else ""
    if isinstance(error, TypeError) and os.path.basename(raised_in) in ("random.py", "randomness.py"):
        if any(sign in text for sign in ("'float' object", "seed types", "Population must be")):
            _flag("What the random module accepts")
    elif "pygame" in sys.modules and "'float' object cannot be interpreted as an integer" in text:
        _flag("Whether pygame takes a float for a whole number")
    elif isinstance(error, SyntaxError):
        may_be_newer = _wanted > _running if _wanted else _running < (3, 12)
        line = (error.text or "").lstrip()
        has_new_form = "f'" in line or 'f"' in line or line.startswith(("type ", "except*")) or "[T" in line
        if may_be_newer and ("f-string" in text or has_new_form):
            _flag("Whether this syntax is allowed")
    elif "pygame" in sys.modules and "has no attribute" in text and any(name in text for name in _NEWER_PYGAME):
        changes.gap(f"The program may be written for a newer pygame than the one here: {text}")
    elif any(name in text for name in _ADDED_OR_REMOVED):
        _flag("Whether this name exists")


def note_warning(message: str) -> None:
    if message.startswith(('"is" with', '"is not" with')):
        _flag("Comparing with a literal by `is`")
