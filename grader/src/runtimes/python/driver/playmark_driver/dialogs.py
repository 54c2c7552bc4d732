"""`tkinter.simpledialog` and `tkinter.messagebox`, which games in any library open."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from importlib import import_module
from types import ModuleType
from typing import Any

from .changes import changes
from .pacing import pacing
from .patching import Inert, patch, stand_in
from .timeline import timeline
from .wire import Json, clip, number


def _ask(kind: str, prompt: object, **limits: float) -> str | None:
    program: Json = {"state": "waiting", "for": kind, "prompt": clip(str(prompt), 2000), **limits}
    # A dialog takes all keys and clicks for itself.
    answer = timeline.ask(program, timeline.toolkit.drop_events)
    timeline.toolkit.drop_events()
    pacing.waited()
    return answer


def _ask_number(convert: Callable[[str], float], prompt: object, options: dict[str, Any]) -> float | None:
    given = {"min": options.get("minvalue"), "max": options.get("maxvalue")}
    limits = {name: number(value) for name, value in given.items() if value is not None}
    # Like the real one, it stays open until it has a number in range.
    while (answer := _ask("number-dialog", prompt, **limits)) is not None:
        try:
            value = convert(answer or str(options.get("initialvalue")))
        except ValueError:
            continue
        if limits.get("min", value) <= value <= limits.get("max", value):
            return value
    return None


def _entry_box(convert: Callable[[str], float] | None, on_close: Callable[[Any], None]) -> Callable[..., object]:
    def ask(title: object, prompt: object, **options: Any) -> object:
        answer = _ask_number(convert, prompt or title, options) if convert else _ask("dialog", prompt or title)
        on_close(options.get("parent"))
        return answer

    return ask


def _message_box(yes: object, no: object, cancelled: object) -> Callable[..., object]:
    def show(title: object = None, message: object = None, **_options: object) -> object:
        answer = _ask("dialog", message or title or "")
        if answer is None:
            return cancelled
        return no if answer.strip().lower() in ("n", "no", "cancel") else yes

    return show


def _uncovered(name: str) -> Any:
    if name.startswith("_"):
        raise AttributeError(name)
    changes.gap(f"The program uses the dialog {name}, which Playmark's stand-in for Tk does not cover.")
    return Inert


def _fill_simple_dialog(module: ModuleType, entry_boxes: Mapping[str, object]) -> None:
    # The real one imports all of tkinter, and games reach `messagebox` through it.
    tkinter = import_module("tkinter")
    names = {name: getattr(tkinter, name) for name in (*tkinter.__all__, "messagebox")}
    patch(module, **names, **entry_boxes, __getattr__=_uncovered)


def install(on_close: Callable[[Any], None]) -> None:
    """`on_close` is given the parent of each entry box that closes."""
    kinds: dict[str, Callable[[str], float] | None] = {"askstring": None, "askinteger": int, "askfloat": float}
    entry_boxes = {name: _entry_box(convert, on_close) for name, convert in kinds.items()}
    message_boxes: dict[str, object] = {
        **dict.fromkeys(("showinfo", "showwarning", "showerror"), _message_box("ok", "ok", "ok")),
        **dict.fromkeys(("askyesno", "askokcancel", "askretrycancel"), _message_box(True, False, False)),
        **{name.upper(): name for name in ("yes", "no", "ok", "cancel", "info", "warning", "error", "question")},
        "askyesnocancel": _message_box(True, False, None),
        "askquestion": _message_box("yes", "no", "no"),
    }
    stand_in("tkinter.simpledialog", lambda module: _fill_simple_dialog(module, entry_boxes))
    stand_in("tkinter.messagebox", lambda module: patch(module, **message_boxes, __getattr__=_uncovered))
