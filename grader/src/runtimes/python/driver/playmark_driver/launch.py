"""Runs the student's program as `python entry.py` would, in a playthrough's own process."""

from __future__ import annotations

import atexit
import builtins
import linecache
import os
import sys
from collections.abc import Callable
from types import CodeType, ModuleType
from typing import NoReturn

from . import clock, doubts, faults, randomness, sources
from .pacing import pacing
from .patching import patch
from .places import is_students
from .timeline import timeline

PASSES_ON_ERRORS = True

#: The driver's frames under the game's, and those of a stand-in over them where real Tk has C code.
_OWN_STACK_FRAMES = 30


def _import_path(entry: str) -> list[str]:
    """Editors put the project's root on the path as well as the file's own folder."""
    folders = [os.path.dirname(entry)]
    while is_students(folders[-1]):
        folders.append(os.path.dirname(folders[-1]))
    return folders


def _package_of(entry: str, folders: list[str]) -> str | None:
    """A file with relative imports can only have been run with `-m`."""
    with open(entry, "rb") as file:
        if b"\nfrom ." not in b"\n" + file.read():
            return None
    folders.append(os.path.dirname(folders[-1]))
    return os.path.relpath(folders[0], folders[max(1, len(folders) - 2)]).replace("/", ".")


def run_script(code: CodeType, main: ModuleType) -> None:
    exec(code, vars(main))


#: A library that runs its programs in another way, as Pygame Zero does, puts its own function here.
run_program: Callable[[CodeType, ModuleType], None] = run_script


def run(entry: str, seed: int, own_tests: bool) -> NoReturn:
    randomness.seed(seed)
    clock.set_date(seed)
    set_limit = sys.setrecursionlimit
    set_limit(1000 + _OWN_STACK_FRAMES)
    patch(sys, argv=[entry], setrecursionlimit=lambda limit: set_limit(limit + _OWN_STACK_FRAMES))
    patch(builtins, **{sources.LOOP_PASS: pacing.loop_pass, sources.CAUGHT: faults.note_caught})
    main = sys.modules["__main__"] = ModuleType("__main__")
    atexit._clear()
    # A library may read the source line of every frame on the stack, and the driver's first frame has no file.
    linecache.cache["<string>"] = (0, None, ["main()\n"], "<string>")
    exit_code = None
    try:
        folders = _import_path(entry)
        patch(main, __file__=entry, __package__=_package_of(entry, folders), __builtins__=builtins)
        os.chdir(folders[0])
        sys.path[:] = [folders[0], *sys.path, *folders[1:]]
        sources.let_own_modules_shadow(folders[0])
        if own_tests:
            from .own_tests import run as run_tests

            run_tests()
        else:
            run_program(sources.code_of(entry), main)
        if "threading" in sys.modules:
            from .threads import wait_for_all

            wait_for_all()
        # A library may start its event loop only once the program has run to its end.
        atexit._run_exitfuncs()
    except SystemExit as leaving:
        exit_code = leaving.code
        if isinstance(leaving.code, str):
            print(leaving.code)
    except BaseException as error:
        faults.crash(error)
    if not own_tests:
        doubts.note_end(exit_code)
    timeline.finish({"state": "ended"})
