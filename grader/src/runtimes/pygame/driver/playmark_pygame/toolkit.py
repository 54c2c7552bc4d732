"""Joins pygame to the shared driver."""

from __future__ import annotations

from playmark_driver.changes import changes
from playmark_driver.wire import Json

from .events import events
from .keys import describe_controls
from .mouse import mouse
from .screen import screen


class PygameToolkit:
    def key(self, key: str, down: bool) -> None:
        events.queue_key(key, down)

    def pointer(self, x: float, y: float) -> None:
        if screen.surface:
            events.queue(mouse.motion_to(round(x), round(screen.surface.get_height() - y)))

    def button(self, button: str, down: bool) -> None:
        if screen.surface:
            events.queue(mouse.button_event(button, down))

    def stage(self, step: Json) -> None:
        screen.stage(step)

    def describe(self) -> None:
        screen.paint()
        screen.describe_window()
        if screen.is_open:
            changes.state("controls", describe_controls())

    def repaint(self) -> None:
        screen.paint()

    def handle_events(self) -> None:
        """Events wait until the game asks for them."""

    def drop_events(self) -> None:
        events.coming.clear()
        mouse.forget_unpumped()

    def close(self) -> None:
        screen.close()
