"""Joins the stand-in for Tk to the shared driver."""

from __future__ import annotations

from functools import partial

from playmark_driver.changes import changes
from playmark_driver.global_keys import keys_in_code
from playmark_driver.wire import Json

from . import keyboard
from .bindings import Pattern
from .canvas import Canvas
from .controls import BUTTON_KINDS, is_enabled
from .desk import desk
from .display import display
from .fields import is_empty_entry
from .picture import picture
from .pointer import pointer
from .windows import Wm

_MAX_KEYS = 300
_MAX_FIELDS = 4


def _keys_for(event: str, patterns: list[Pattern]) -> list[str]:
    """With a handler for any key come the letters and digits that the code names, and Return."""
    keys = [key or "*" for kind, key in patterns if kind == event]
    named = sorted(keys_in_code().difference(keys)) if "*" in keys else []
    return [*keys, *(key for key in named if (len(key) == 1 and key.isascii()) or key == "Return")][:_MAX_KEYS]


def _describe_controls() -> Json:
    focus = keyboard.focus()
    reached = keyboard.bindings_of(focus) if focus else []
    shown = [node for node in desk.shown if reached and not node.is_destroyed]
    tables = [*reached, *(node.bindings for node in shown)]
    tables += [table for node in shown if node.drawing for table in node.drawing.item_bindings.values()]
    patterns = list(dict.fromkeys(pattern for table in tables for pattern in table))
    fields = [picture.middle_of(node) for node in shown if is_empty_entry(node)][:_MAX_FIELDS]
    return {
        **({"emptyFields": fields} if fields else {}),
        "pressKeys": _keys_for("KeyPress", patterns),
        "releaseKeys": _keys_for("KeyRelease", patterns),
        "clicks": any(kind in ("ButtonPress", "ButtonRelease") and key != "2" for kind, key in patterns)
        or any(node.kind in BUTTON_KINDS and is_enabled(node) for node in shown),
        "pointer": pointer.is_polled or any(kind.endswith(("Motion", "Enter")) for kind, _ in patterns),
        "focused": (focus is not None and focus is desk.field) or keyboard.takes_keys(reached),
    }


class TkToolkit:
    def __init__(self) -> None:
        display.paint = picture.paint

    def key(self, key: str, down: bool) -> None:
        display.queue(lambda: keyboard.send_key(key, down, pointer.place))

    def pointer(self, x: float, y: float) -> None:
        display.queue(partial(pointer.move, *picture.to_window(x, y)))

    def button(self, button: str, down: bool) -> None:
        display.queue(partial(pointer.button, "1" if button == "left" else "3", down))

    def stage(self, step: Json) -> None:
        """Moves a canvas item. A game that keeps its place in variables of its own puts it back in the next frame."""
        for drawing, placement in picture.canvases.items():
            for item in [item for item in drawing.items.values() if item.id == step["actor"]]:
                left, top, right, bottom = item.bounds()
                x, y = placement.points([(left + right) / 2, (top + bottom) / 2])
                shift = (step.get("x", x) - x, y - step.get("y", y))
                Canvas.move(drawing.node.widget, item.number, *shift)

    def describe(self) -> None:
        if display.needs_paint:
            picture.paint()
        if display.window_changed:
            picture.describe_window()
        if display.controls_changed:
            display.controls_changed = False
            changes.state("controls", _describe_controls())

    def repaint(self) -> None:
        picture.paint()

    def handle_events(self) -> None:
        display.handle_events()

    def drop_events(self) -> None:
        display.events.clear()
        pointer.held = frozenset()

    def close(self) -> None:
        while display.windows:
            Wm.destroy(display.windows[-1].widget)
