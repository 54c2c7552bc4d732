"""Tells a fault that would show on any computer from one that this machine may have caused.

Students rarely hand in a program that fails at once on their own computer. So a failure at the start is taken to be
ours, unless it is plainly not, and a later one is if it came from a file, a package or a stand-in. Each becomes a gap,
which makes the points that it costs wait for review. The host finds out for itself whether another version explains
an error.
"""

from __future__ import annotations

import opcode
import re
import sys
from types import ModuleType, TracebackType

from . import missing_modules, python_2, sources
from .changes import changes
from .places import is_students
from .timeline import timeline
from .wire import Json

_FRAMES_OF_START = 5
#: Python 2 can't be installed to try, and it will never change. Python 3.10 is given only the first two.
_PYTHON_2_NAMES = ("raw_input", "xrange", "unicode", "unichr", "long", "reduce", "basestring", "execfile")
#: What these hold differs from one system, edition or release to the next. The stand-ins may simply lack it.
_VARYING_MODULES = re.compile(r"(pygame|pgzero|numpy|PIL|playmark_\w+|tkinter|os|sys|ctypes|signal)\b")
_CLOSED_WINDOW = ("video system not initialized", "display Surface quit", "Display mode not set")
_ASKS_ABOUT_MACHINE = ("platform", "version_info", "environ", "argv", "exists", "isfile", "isdir")
_ASKS_FOR_SYSTEM = r"\bplatform\b.*(?i:win|linux)|\bos\.name\b"
#: On every system, Tk knows these keys only as `Up`, `space`, `Return` and so on.
_MISSPELT_KEY = re.compile(r'bad event type or keysym "(up|down|left|right|space|enter|return|esc|escape)"', re.I)
#: No edition of pygame lets a program call a constant, or ask an event for what only another kind of event has.
_PLAIN_ERRORS = re.compile(
    r"font not initialized|'int' object is not callable|'(pygame\.event\.)?Event' object has no attribute '(key|pos|button)'"
)
_CALLED_FUNCTION = re.compile(r"([\w<>]+)\(\) (got|takes|missing)")

_last_caught: list[BaseException] = []


def is_starting() -> bool:
    return timeline.frames <= _FRAMES_OF_START and not timeline.has_had_input


def _module_of(value: object) -> str:
    if isinstance(value, ModuleType):
        return value.__name__
    kind = value if isinstance(value, type) else type(value)
    return str(kind.__module__)


def _is_undefined_name(error: BaseException) -> bool:
    """A misspelling: no line of the program defines the name, and neither could a library."""
    name = getattr(error, "name", None) or ""
    if isinstance(error, AttributeError):
        return bool(name) and error.obj is not None and name not in sources.defined_names()
    return type(error) is NameError and name not in sources.defined_names()


def _is_plain_mistake(error: BaseException) -> bool:
    """A wrong call or an unset name in the program's own code, which nothing about this machine has led it to."""
    if _last_caught or not sources.names.isdisjoint(_ASKS_ABOUT_MACHINE):
        return False
    called = _CALLED_FUNCTION.search(str(error))
    if isinstance(error, TypeError) and called:
        owner = str(error).partition(".")[0]
        return called[1] in sources.defined_names() and ("(" in owner or owner in sources.defined_names())
    return isinstance(error, NameError) and not sources.star_imports()


def _may_be_in_another_version(error: AttributeError) -> bool:
    """What a module lacks may be in a Python that isn't here to try, unless it is a near miss of what the module has."""
    if _VARYING_MODULES.match(_module_of(error.obj)):
        return True
    if not isinstance(error.obj, ModuleType) or is_students(getattr(error.obj, "__file__", None) or ""):
        return False
    from difflib import get_close_matches

    return error.obj.__name__ != "turtle" and not get_close_matches(error.name or "", dir(error.obj), cutoff=0.75)


def _may_come_from_star_import(name: str) -> bool:
    """pygame-ce and the real Tk have more classes and constants than their counterparts here."""
    return name[:1].isupper() and any(_VARYING_MODULES.match(module) for module in sources.star_imports())


def _is_call_into_library(error: TypeError, last: TracebackType) -> bool:
    called = _CALLED_FUNCTION.search(str(error))
    if called:
        is_stand_in = called[1].startswith(("_", "<"))
        return called[1] not in sources.defined_names() and (is_stand_in or "pygame.base" in sys.modules)
    is_call = opcode.opname[last.tb_frame.f_code.co_code[last.tb_lasti]].startswith("CALL")
    return "'Silent'" in str(error) or (is_call and "pygame.base" in sys.modules)


def _find_reason(error: BaseException, last: TracebackType) -> str | None:
    if isinstance(error, SyntaxError):
        if error.msg == "cannot use starred expression here":
            return "Up to version 3.8, Python took `(*values)` in a call for `*values`."
        return "It may be written for Python 2." if python_2.explains(error) or isinstance(error, TabError) else None
    if isinstance(error, ModuleNotFoundError):
        is_own = missing_modules.is_own_class_file(error.name or "")
        return None if is_own else "That may be a package that isn't installed here, or a file that wasn't handed in."
    if isinstance(error, (OSError, UnicodeError)):
        return "It may need a file, a folder or a connection that its author's computer has."
    if type(error) is NameError and error.name in _PYTHON_2_NAMES:
        return "It may be written for Python 2."
    if type(error) is NameError and not _is_undefined_name(error) and sources.mentions(_ASKS_FOR_SYSTEM):
        return "It may set that name only on another system."
    if _PLAIN_ERRORS.fullmatch(str(error)):
        return None
    if str(error).startswith("'module' object is not callable") and is_students(last.tb_frame.f_code.co_filename):
        return None
    raised_in = "" if is_students(last.tb_frame.f_code.co_filename) else str(last.tb_frame.f_globals.get("__name__"))
    involves_library = (
        (isinstance(error, AttributeError) and _may_be_in_another_version(error))
        or (type(error) is NameError and _may_come_from_star_import(error.name or ""))
        or (isinstance(error, ImportError) and not is_students(error.path or ""))
        or (isinstance(error, TypeError) and _is_call_into_library(error, last))
        or (_module_of(error) == "pygame" and str(error) not in _CLOSED_WINDOW)
        or raised_in.partition(".")[0] in ("numpy", "pandas", "PIL", "pgzero", "os", "locale", "ctypes", "subprocess")
    )
    if involves_library:
        return "Another system, or another edition of that library, may allow it."
    is_own_fault = _is_undefined_name(error) or _is_plain_mistake(error) or _MISSPELT_KEY.match(str(error))
    if is_starting() and not is_own_fault:
        return "It failed at once, so it may depend on something that its author's computer has."
    return None


def note_error(error: BaseException, last: TracebackType, described: Json) -> None:
    """`last` is the innermost step of the error's traceback."""
    if reason := _find_reason(error, last):
        changes.gap(f"The program failed with {described['message'][:300].strip().rstrip('.')}. {reason}")


def note_caught(error: Exception) -> None:
    if is_starting():
        _last_caught[:] = [error]


def note_end(exit_code: object) -> None:
    """A program that leaves at once may have caught an error of our making, or found this machine wanting."""
    if not is_starting():
        return
    if _last_caught:
        error = _last_caught[0]
        changes.gap(f"The program ended at once, after it had caught {type(error).__name__}: {error}"[:400] + ".")
    elif exit_code or not sources.names.isdisjoint(_ASKS_ABOUT_MACHINE):
        changes.gap("The program ended at once. It may have looked for something that its author's computer has.")
