"""An editor such as IDLE keeps a program's window open and listening after its last line, and some games rely on that."""

from __future__ import annotations

from types import CodeType, ModuleType

from playmark_driver import launch, sources

from .display import display

PASSES_ON_ERRORS = True

_BINDS_INPUT = ("onkey", "onkeypress", "onkeyrelease", "onclick", "onscreenclick", "bind", "bind_all")
_RUNS_EVENT_LOOP = ("mainloop", "done", "exitonclick")


def _relies_on_editor() -> bool:
    """A game that was played in a `while` loop of its own is over when that ends, unless it has set a timer since."""
    if sources.names.isdisjoint(_BINDS_INPUT) or not sources.names.isdisjoint(_RUNS_EVENT_LOOP):
        return False
    return sources.LOOP_PASS not in sources.names or bool(display.timers)


def _run_program(code: CodeType, main: ModuleType) -> None:
    launch.run_script(code, main)
    if _relies_on_editor():
        display.mainloop()


def install() -> None:
    launch.run_program = _run_program
