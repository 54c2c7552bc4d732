"""Lets Python 3.10 run a program that was written for Python 2, which can't be installed."""

from __future__ import annotations

import ast
import builtins
import re
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

from .changes import changes
from .patching import patch, stand_in

_DIVIDE = "__divide_as_python_2__"
_RENAMED_MODULES = {
    "Tkinter": "tkinter",
    "Tkconstants": "tkinter.constants",
    "tkFileDialog": "tkinter.filedialog",
    "tkFont": "tkinter.font",
    "tkMessageBox": "tkinter.messagebox",
    "tkSimpleDialog": "tkinter.simpledialog",
    "ttk": "tkinter.ttk",
}
#: A program for both versions has such an import in a `try` block, and so not at the margin.
_OLD_IMPORT = re.compile(r"^(import|from)\b.*\bTkinter\b", re.M)
_NEW_DIVISION = re.compile(r"^from __future__ import .*\bdivision\b", re.M)
_INDENT = re.compile(r"^[ \t]+", re.M)


def _note() -> None:
    changes.gap("The program is written for Python 2, and was run on Python 3, where some things work in another way.")


def _old_built_in(name: str) -> Any:
    def call(*args: object) -> object:
        _note()
        return getattr(builtins, name)(*args)

    return call


def _fill_renamed(new_name: str, module: ModuleType) -> None:
    _note()
    renamed = import_module(new_name)
    patch(module, **{name: value for name, value in vars(renamed).items() if not name.startswith("_")})
    patch(module, __getattr__=partial(getattr, renamed))


def _divide(dividend: Any, divisor: Any) -> Any:
    if hasattr(dividend, "__div__"):
        return dividend.__div__(divisor)
    return dividend // divisor if isinstance(dividend, int) and isinstance(divisor, int) else dividend / divisor


class _OldDivision(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.op, ast.Div):
            return node
        return ast.copy_location(ast.Call(ast.Name(_DIVIDE, ast.Load()), [node.left, node.right], []), node)


def has_old_import(source: str) -> bool:
    return _OLD_IMPORT.search(source) is not None


def keep_old_division(tree: ast.Module, source: str) -> None:
    """In Python 2, `/` between whole numbers gives a whole number."""
    if not _NEW_DIVISION.search(source):
        ast.fix_missing_locations(_OldDivision().visit(tree))


def explains(error: SyntaxError) -> bool:
    return "Missing parentheses in call to" in str(error)


def translate(source: str) -> str:
    """The source in Python 3's syntax, with its lines where they were. One that Python 2 would refuse stays as it is."""
    fixers = [f"lib2to3.fixes.fix_{name}" for name in ("print", "except", "ne", "raise", "dict", "has_key")]
    # Python 2 lets tabs and spaces mix.
    spaced = _INDENT.sub(lambda indent: indent[0].expandtabs(), source)
    try:
        converted = import_module("lib2to3.refactor").RefactoringTool(fixers).refactor_string(spaced + "\n", "")
    except Exception:
        return source
    _note()
    return str(converted)


def install() -> None:
    patch(builtins, xrange=_old_built_in("range"), raw_input=_old_built_in("input"), **{_DIVIDE: _divide})
    for old_name, new_name in _RENAMED_MODULES.items():
        stand_in(old_name, partial(_fill_renamed, new_name))
