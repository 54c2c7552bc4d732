"""Gives numpy and Pillow back the names that their older releases had, for a game that uses one."""

from __future__ import annotations

import builtins
import re
import sys
from types import ModuleType

from . import sources
from .patching import patch

#: Pillow keeps no record of the resampling filters that its release 10 renamed.
_PILLOW_FILTERS = {"ANTIALIAS": "LANCZOS", "LINEAR": "BILINEAR", "CUBIC": "BICUBIC"}


def _of_numpy(numpy: ModuleType) -> dict[str, object]:
    """numpy lists its aliases of built-in types, and tells what to use for each name that its release 2 dropped."""
    old = {name: getattr(builtins, name) for name in getattr(numpy, "__former_attrs__", ())}
    for name, advice in getattr(numpy, "__expired_attributes__", {}).items():
        if renamed := re.fullmatch(r"Use `np\.(\w+)` instead\.", advice):
            old[name] = getattr(numpy, renamed[1])
    return old


def _of_pillow(image: ModuleType) -> dict[str, object]:
    return {old: getattr(image, new) for old, new in _PILLOW_FILTERS.items()}


def restore() -> None:
    for name, find_old in (("numpy", _of_numpy), ("PIL.Image", _of_pillow)):
        if module := sys.modules.get(name):
            patch(module, **{old: value for old, value in find_old(module).items() if old in sources.names})
