"""The methods of `turtle` that run as they are, and that the driver must know of."""

from __future__ import annotations

import turtle as turtle_module
from collections.abc import Callable
from typing import Any

from playmark_driver.patching import ignore, patch
from playmark_tk.desk import desk
from playmark_tk.display import display
from playmark_tk.errors import note_gap
from playmark_tk.picture import picture

from .actors import actors
from .units import pixels_in_unit

PASSES_ON_ERRORS = True

_real: Any = turtle_module


def _wrap(owner: type, name: str, around: Callable[..., Any]) -> None:
    """`around` gets the real method first. Aliases, such as `clearscreen`, are wrapped too."""
    real = vars(owner)[name]

    def method(self: object, *args: object, **options: object) -> Any:
        return around(real, self, *args, **options)

    method.__name__, method.__doc__ = name, real.__doc__
    patch(owner, **{alias: method for alias, value in vars(owner).items() if value is real})


def _without_frame(real: Callable[..., Any], screen: Any, *args: object, **options: object) -> Any:
    """For a method that ends in an `update` which the game did not ask for."""
    screen.updates_by_itself = True
    try:
        return real(screen, *args, **options)
    finally:
        vars(screen).pop("updates_by_itself", None)


def _tracer(real: Callable[..., Any], screen: Any, *args: object, **options: object) -> Any:
    # What was done with the tracer on is on the screen. What follows may not be.
    if display.needs_paint:
        picture.paint()
    return _without_frame(real, screen, *args, **options)


def _set_world(real: Callable[..., Any], screen: Any, *args: object, **options: object) -> None:
    actors.touch_all()
    _without_frame(real, screen, *args, **options)


def _make_screen(real: Callable[..., Any], screen: Any, cv: Any) -> None:
    real(screen, cv)
    canvas = screen.recorded_canvas = (cv._canvas if isinstance(cv, _real.ScrolledCanvas) else cv)._tk_drawing
    screen.recorded_items, canvas.is_centered = canvas.items, True
    if desk.turtle_canvas and not desk.turtle_canvas.is_destroyed and desk.turtle_canvas is not canvas.node:
        note_gap("turtles on a second canvas")
        return
    actors.forget_all()
    canvas.turtle_items_at = actors.items_at
    desk.turtle_canvas, picture.has_own_canvas_size = canvas.node, False
    picture.scale = lambda: pixels_in_unit(screen)


def _make_scrolled_canvas(real: Callable[..., Any], frame: Any, *args: object, **options: object) -> None:
    """The canvas fills its frame, with no border and no scroll bars, so the view is the size that the game asked for."""
    real(frame, *args, **options)
    frame._rootwindow.unbind("<Configure>")
    frame._canvas.configure(borderwidth=0, highlightthickness=0)
    frame._canvas.grid(padx=0, pady=0)
    frame.hscroll.grid_forget()
    frame.vscroll.grid_forget()
    # turtle calls `update` after all that it does, so its widgets always have their sizes.
    frame._tk_node.window.has_been_drawn = True


def _open_window(real: Callable[..., Any], screen: Any) -> None:
    is_new = _real._Screen._canvas is None
    real(screen)
    if is_new:
        screen._root._tk_node.is_sized = False


def _resize(real: Callable[..., Any], screen: Any, width: Any = None, height: Any = None, bg: Any = None) -> Any:
    picture.has_own_canvas_size |= width is not None or height is not None
    return real(screen, width, height, bg)


def _clear_screen(real: Callable[..., Any], screen: Any) -> None:
    if screen.recorded_canvas.node is desk.turtle_canvas:
        actors.forget_all()
    real(screen)


def _register_shape(real: Callable[..., Any], screen: Any, *args: object, **options: object) -> None:
    real(screen, *args, **options)
    actors.touch_all()


def _make_turtle(real: Callable[..., Any], turtle: Any, *args: object, **options: object) -> None:
    actors.add(turtle)
    real(turtle, *args, **options)


def _undo_goto(real: Callable[..., Any], turtle: Any, entry: Any) -> None:
    speed, turtle._speed = turtle._speed, 0
    actors.add(turtle).drawn_line = (0, 0)
    real(turtle, entry)
    turtle._speed = speed


def _clone(real: Callable[..., Any], turtle: Any) -> Any:
    return actors.add(real(turtle)).turtle


def install() -> None:
    raw, base, screen = _real.RawTurtle, _real.TurtleScreenBase, _real.TurtleScreen
    picture.draw_actors = actors.draw_fresh
    patch(_real.ScrolledCanvas, adjustScrolls=ignore)
    _wrap(_real.ScrolledCanvas, "__init__", _make_scrolled_canvas)
    _wrap(raw, "clone", _clone)
    _wrap(raw, "__init__", _make_turtle)
    _wrap(raw, "_undogoto", _undo_goto)
    _wrap(base, "__init__", _make_screen)
    _wrap(base, "_resize", _resize)
    _wrap(screen, "clear", _clear_screen)
    _wrap(screen, "tracer", _tracer)
    _wrap(screen, "setworldcoordinates", _set_world)
    _wrap(screen, "register_shape", _register_shape)
    _wrap(_real._Screen, "__init__", _open_window)
    _wrap(_real._Screen, "setup", _without_frame)
