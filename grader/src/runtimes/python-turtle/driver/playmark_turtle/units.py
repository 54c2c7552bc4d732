"""The units of a scene. After `setworldcoordinates` they are the game's own, but x still points right and y up."""

from __future__ import annotations

from typing import Any

from playmark_driver.changes import changes


def pixels_in_unit(screen: Any) -> tuple[float, float]:
    return (1.0, 1.0) if changes.in_pixels else (abs(screen.xscale), abs(screen.yscale))


def to_scene(screen: Any, x: float, y: float) -> tuple[float, float]:
    if screen.xscale == screen.yscale == 1:
        return x, y
    across, up = pixels_in_unit(screen)
    return x * (screen.xscale / across), y * (screen.yscale / up)


def to_world(screen: Any, x: float, y: float) -> tuple[float, float]:
    across, up = to_scene(screen, 1, 1)
    return x / across, y / up
