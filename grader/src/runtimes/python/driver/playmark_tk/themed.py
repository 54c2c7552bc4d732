"""`tkinter.ttk`: the same widgets, which take their colours and fonts from a style."""

from __future__ import annotations

from types import ModuleType
from typing import Any

from playmark_driver.patching import ignore, patch

from . import controls, fields
from .misc import Widget
from .options import padding

_styles: dict[str, dict[str, Any]] = {}
_FROM_STYLE = ("background", "foreground", "font")


class Style:
    def __init__(self, master: object = None) -> None:
        pass

    def configure(self, style: str, **options: Any) -> None:
        _styles.setdefault(style, {}).update(options)

    def theme_names(self) -> tuple[str, ...]:
        return ("clam", "alt", "default", "classic")

    theme_use = map = layout = ignore


class _Themed(Widget):
    def _tk_configure(self, options: dict[str, Any]) -> None:
        node = self._tk_node
        if "style" in options or "style" not in node.options:
            name = options.get("style") or f"T{node.kind}"
            style = {**_styles.get(".", {}), **_styles.get(name.rpartition(".")[2], {}), **_styles.get(name, {})}
            options = {**{key: style[key] for key in _FROM_STYLE if key in style}, **options, "style": name}
        if options.get("padding"):
            options = {"padx": padding(options["padding"])[0], "pady": padding(options["padding"])[1], **options}
        node.configure(options)

    def state(self, statespec: Any = ()) -> tuple[str, ...]:
        for word in {"disabled", "!disabled"}.intersection(statespec):
            self._tk_node.configure({"state": "normal" if word[0] == "!" else word})
        return () if controls.is_enabled(self._tk_node) else ("disabled",)

    def instate(self, statespec: Any) -> bool:
        return all((word.lstrip("!") in _Themed.state(self)) != word.startswith("!") for word in statespec)


def fill(module: ModuleType) -> None:
    plain: dict[str, type] = {
        **{name: getattr(controls, name) for name in "Frame LabelFrame Label Scrollbar".split()},
        **{name: getattr(controls, name) for name in controls.BUTTON_KINDS},
        **{name: getattr(fields, name) for name in "Entry Scale Spinbox OptionMenu".split()},
        "Labelframe": controls.LabelFrame,
        "Separator": controls.Frame,
        "Combobox": fields.Chooser,
    }
    names = {name: type(name, (base, _Themed), {}) for name, base in plain.items()}
    patch(module, **names, Style=Style, __all__=[*names, "Style"])
