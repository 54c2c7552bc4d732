"""`customtkinter`: the same widgets again, with other names for their colours, and sizes in pixels."""

from __future__ import annotations

from types import ModuleType
from typing import Any

from playmark_driver.patching import ignore, patch

from . import controls, fields, pillow_pictures, windows
from .canvas import Canvas
from .fonts import Font
from .images import PhotoImage
from .misc import Misc

_COLORS = {"bg_color": "bg", "fg_color": "bg", "text_color": "fg"}
_TEXT = {"text_color": "#dce4ee", "font": ("Roboto", -13)}
_FIELD = {**_TEXT, "fg_color": "#343638", "width": 140, "height": 28}
_CHOICE = {**_TEXT, "fg_color": "transparent", "width": 100, "height": 24}
#: Each class with its look in the dark theme.
_CLASSES: dict[str, tuple[type, dict[str, Any]]] = {
    "CTkToplevel": (windows.Toplevel, {"fg_color": "#242424"}),
    "CTkFrame": (controls.Frame, {"fg_color": "#2b2b2b", "width": 200, "height": 200}),
    "CTkLabel": (controls.Label, {**_TEXT, "fg_color": "transparent", "text": "CTkLabel", "height": 28}),
    "CTkButton": (controls.Button, {**_FIELD, "fg_color": "#1f6aa5", "text": "CTkButton"}),
    "CTkCheckBox": (controls.Checkbutton, _CHOICE),
    "CTkSwitch": (controls.Checkbutton, _CHOICE),
    "CTkRadioButton": (controls.Radiobutton, _CHOICE),
    "CTkEntry": (fields.Entry, _FIELD),
    "CTkTextbox": (fields.Text, {**_FIELD, "width": 200, "height": 200}),
    "CTkSlider": (fields.Scale, _FIELD),
    "CTkOptionMenu": (fields.Chooser, _FIELD),
    "CTkComboBox": (fields.Chooser, _FIELD),
}


class _Custom(Misc):
    _tk_look: dict[str, Any]
    _tk_image: object

    def _tk_configure(self, options: dict[str, Any]) -> None:
        node = self._tk_node
        given = {name: value for name, value in options.items() if value is not None}
        if not node.is_sized_in_pixels:
            given = {"bg": node.parent.options["bg"] if node.parent else "#242424", **self._tk_look, **given}
            node.is_sized_in_pixels = True
        if isinstance(given.get("font"), tuple) and len(given["font"]) > 1:
            given["font"] = (given["font"][0], -abs(int(given["font"][1])), *given["font"][2:])
        for name, plain in _COLORS.items():
            value = {**node.options, **given}.get(name, "transparent")
            if value != "transparent":
                # A pair is for the light and the dark theme.
                given[plain] = value[-1] if isinstance(value, (tuple, list)) else value
        # Unlike tkinter's own widgets, these keep their image alive.
        self._tk_image = given.get("image", vars(self).get("_tk_image"))
        node.configure(given)


class CTk(windows.Tk, _Custom):
    def __init__(self, fg_color: Any = None, **_options: object) -> None:
        windows.Tk.__init__(self)
        self._tk_look = {"width": 600, "height": 500}
        self._tk_node.title = "CTk"
        self._tk_configure({"fg_color": fg_color})


def _font(family: str | None = None, size: int | None = None, weight: str | None = None, **_options: object) -> Font:
    return Font(family=family or "Roboto", size=-abs(size or 13), weight=weight or "normal")


def _image(light_image: Any = None, dark_image: Any = None, size: tuple[int, int] = (20, 20)) -> PhotoImage:
    image = PhotoImage(width=size[0], height=size[1])
    photo = image._tk_photo
    photo.file_name, photo.is_blank = getattr(light_image or dark_image, "filename", "").rpartition("/")[2], False
    photo.shown_files = pillow_pictures.pictures_of(light_image or dark_image)
    return image


def fill(module: ModuleType, plain_names: dict[str, object]) -> None:
    """`plain_names` are tkinter's constants and variables, which customtkinter passes on."""
    names = {
        **plain_names,
        **{name: type(name, (base, _Custom), {"_tk_look": look}) for name, (base, look) in _CLASSES.items()},
        "CTk": CTk,
        "CTkCanvas": Canvas,
        "CTkFont": _font,
        "CTkImage": _image,
        **dict.fromkeys(
            ("set_appearance_mode", "set_default_color_theme", "deactivate_automatic_dpi_awareness"), ignore
        ),
        "get_appearance_mode": lambda: "Dark",
    }
    patch(module, **names, __all__=list(names))
