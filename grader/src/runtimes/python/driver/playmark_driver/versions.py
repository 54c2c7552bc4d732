"""Knows whether this is the Python that the assignment was written for."""

from __future__ import annotations

import ast
import os
import sys
import time
from importlib import import_module
from typing import Any

from . import python_2
from .changes import changes
from .patching import after_import, patch

_running = sys.version_info[:2]
_wanted_name = os.environ.get("PLAYMARK_PYTHON_WANTED", "")
_wanted = tuple(int(part) for part in _wanted_name.split(".")[:2] if part.isdigit())
#: True when the rubric names a version and this is it.
is_as_asked = _wanted == _running
#: Python 3.10 is the oldest that can be tried. Unless it is the course's own, it stands for those before it too.
stands_for_older = _running <= (3, 10) and not is_as_asked


def _restore_abstract_classes(module: Any) -> None:
    abstract = import_module("collections.abc")
    patch(module, **{name: getattr(abstract, name) for name in abstract.__all__})


def install() -> None:
    if not stands_for_older:
        return
    python_2.install()
    after_import("collections", _restore_abstract_classes)
    after_import("threading", lambda module: patch(module.Thread, isAlive=lambda thread: thread.is_alive()))
    patch(time, clock=lambda: time.perf_counter())


def _is_shared_literal(node: ast.AST) -> bool:
    """Every version keeps just one copy of a small number, and of a string that could be a name."""
    value = node.value if isinstance(node, ast.Constant) else None
    return value in range(257) if isinstance(value, int) else isinstance(value, str) and value.isidentifier()


def _compares_only_literals(text: str) -> bool:
    """Whether each `is` with a literal looks at a variable that is only ever given literals."""
    nodes = list(ast.walk(ast.parse(text)))
    assignments = [node for node in nodes if isinstance(node, ast.Assign) and _is_shared_literal(node.value)]
    given_literals = {target for node in assignments for target in node.targets}
    stores = (node for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    computed = {node.id for node in stores if node not in given_literals}
    computed.update(node.arg for node in nodes if isinstance(node, ast.arg))
    return all(
        isinstance(node.left, ast.Name) and node.left.id not in computed and _is_shared_literal(node.comparators[0])
        for node in nodes
        if isinstance(node, ast.Compare) and any(isinstance(op, (ast.Is, ast.IsNot)) for op in node.ops)
        if ast.unparse(node.comparators[0]) not in ("None", "True", "False")
    )


def note_warning(message: str, text: str) -> None:
    """`is` with a literal gives no error to try on other versions. It just has another result on some."""
    if message.startswith(('"is" with', '"is not" with')) and not is_as_asked and not _compares_only_literals(text):
        wanted = f"the assignment is for {_wanted_name}" if _wanted else "the rubric names no version"
        changes.gap(
            "Comparing with a literal by `is` depends on Python's version. "
            f"This ran on {_running[0]}.{_running[1]}, and {wanted}."
        )
