from __future__ import annotations

from importlib import import_module

from playmark_driver import patching, sources, supervisor
from playmark_driver.wire import Json
from playmark_tk import modules
from playmark_tk.toolkit import TkToolkit

from .loading import import_turtle


def _spare_undo_buffers() -> None:
    """Each turtle keeps its last 1,000 moves. For 2,000 turtles that is more memory than a sandbox has."""
    if sources.names.isdisjoint(("undo", "undobufferentries", "undobuffer")):
        patching.patch(import_module("turtle").Tbuffer, __bool__=lambda _self: False)


def main() -> None:
    modules.install_as_window()
    import_turtle()

    from . import early_window, hooks, turtles
    from .actors import actors

    class TurtleToolkit(TkToolkit):
        def stage(self, step: Json) -> None:
            actors.stage(step)

    def prepare() -> None:
        _spare_undo_buffers()
        early_window.build()

    turtles.install()
    hooks.install()
    supervisor.serve(TurtleToolkit(), on_load=prepare)
