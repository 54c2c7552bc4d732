"""Compiles the student's files once, for every playthrough to use."""

from __future__ import annotations
import __future__

import ast
import contextlib
import importlib
import itertools
import os
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any

from . import python_2, versions
from .patching import patch
from .places import is_students

PASSES_ON_ERRORS = True

#: A built-in that is called at the top of each `while` loop. Nothing else can tell where a pass ends in a loop
#: that never pauses.
LOOP_PASS = "__loop_pass__"
#: Another, at the top of each `except` block, for errors that the game hides. No more is added to the student's code.
CAUGHT = "__caught__"
#: From Python 3.14 an annotation may name a class that is defined later. pygame runs only on older versions.
_LAZY_ANNOTATIONS = 0 if versions.is_as_asked or sys.version_info >= (3, 14) else __future__.annotations.compiler_flag

#: In brackets that follow a comma or another bracket: a star, and one value with no deeper brackets than a call's.
_BRACKETED_STAR = re.compile(r"(?<=[(,]) *\((\*(?:[^(),]|\([^()]*\))+)\)")

#: Harmless to import ahead, so that each playthrough need not.
_COMMON_MODULES = set(
    """abc asyncio csv dataclasses datetime decimal fractions logging pathlib platform queue secrets statistics string
    subprocess textwrap threading""".split()
)

#: By path: what the file holds, its code, and the text that was compiled.
_compiled: dict[str, tuple[bytes, CodeType, str]] = {}
_loop_ids = itertools.count()
#: Every global and attribute that the game's code names, its whole numbers, and its one-letter strings in quotes.
names: set[str] = set()


def _call(name: str, arguments: list[ast.expr], at: ast.AST) -> ast.stmt:
    call = ast.Expr(ast.Call(ast.Name(name, ast.Load()), arguments, []))
    return ast.fix_missing_locations(ast.copy_location(call, at))


def _add_calls(statements: list[Any]) -> None:
    for statement in statements:
        for block in ("body", "orelse", "finalbody", "handlers", "cases"):
            _add_calls(getattr(statement, block, []))
        if isinstance(statement, ast.While):
            statement.body.insert(0, _call(LOOP_PASS, [ast.Constant(next(_loop_ids))], statement.test))
        elif isinstance(statement, ast.ExceptHandler):
            statement.body.insert(0, _call(CAUGHT, [], statement))


def _compile(text: str, file: str, is_python_2: bool) -> CodeType:
    tree: Any = text
    if is_python_2 or "while" in text or "except" in text:
        tree = compile(text, file, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
        _add_calls(tree.body)
    if is_python_2:
        python_2.keep_old_division(tree, text)
    code: CodeType = compile(tree, file, "exec", _LAZY_ANNOTATIONS, dont_inherit=True)
    return code


def _without_brackets_around_star(text: str, error: SyntaxError) -> str | None:
    """Up to version 3.8, Python took `f((*values))` for `f(*values)`."""
    if error.msg != "cannot use starred expression here":
        return None
    repaired = _BRACKETED_STAR.sub(r" \1 ", text)
    return repaired if repaired != text else None


def _compile_any_version(text: str, file: str) -> tuple[CodeType, str]:
    """The code, and the text that it was compiled from."""
    if not (versions.stands_for_older and python_2.has_old_import(text)):
        try:
            return _compile(text, file, is_python_2=False), text
        except SyntaxError as error:
            if repaired := _without_brackets_around_star(text, error):
                return _compile_any_version(repaired, file)
            if not (versions.stands_for_older and python_2.explains(error)):
                raise
    translated = python_2.translate(text)
    return _compile(translated, file, is_python_2=True), translated


def code_of(file: str) -> CodeType:
    with open(file, "rb") as stream:
        source = stream.read()
    if file not in _compiled or _compiled[file][0] != source:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            # It is UTF-8 by now, whatever coding its first line declares.
            text = source.decode("utf-8-sig", errors="replace")
            code, text = _compile_any_version(text, file)
            _compiled[file] = (source, code, text)
            for message in {str(warning.message) for warning in caught}:
                versions.note_warning(message, text)
    return _compiled[file][1]


def _names_in(code: CodeType) -> set[str]:
    names = {part for name in code.co_names for part in name.split(".")}
    names.update(repr(value) for value in code.co_consts if isinstance(value, str) and len(value) == 1)
    names.update(str(value) for value in code.co_consts if type(value) is int)
    return names.union(*(_names_in(inner) for inner in code.co_consts if isinstance(inner, CodeType)))


def syntax_nodes() -> Iterator[ast.AST]:
    """Of every file that has been compiled. They are parsed anew, so this is for rare questions."""
    for _, _, text in list(_compiled.values()):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(text)
        yield from ast.walk(tree)


def mentions(pattern: str) -> bool:
    """Whether the text of any compiled file matches a regular expression."""
    return any(re.search(pattern, text) for _, _, text in _compiled.values())


def defined_names() -> set[str]:
    """Every variable, attribute, function and class that the game's code assigns or imports anywhere."""
    defined = set()
    for node in syntax_nodes():
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            defined.add(node.name)
        elif isinstance(node, ast.alias):
            defined.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Store):
            defined.add(node.id if isinstance(node, ast.Name) else node.attr)
    return defined


def _constants_in(values: Iterable[object]) -> Iterator[object]:
    for value in values:
        inner = value.co_consts if isinstance(value, CodeType) else value
        yield from _constants_in(inner) if isinstance(inner, (tuple, frozenset)) else [inner]


def short_strings() -> set[str]:
    """The strings in the game's code that could name a key."""
    constants = (value for _, code, _ in _compiled.values() for value in _constants_in(code.co_consts))
    values = (value.decode("latin-1") if isinstance(value, bytes) else value for value in constants)
    return {value for value in values if isinstance(value, str) and len(value) <= len("right arrow")}


def star_imports() -> set[str]:
    return {
        node.module or "" for node in syntax_nodes() if isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
    }


def prepare(entry: str, files: list[str]) -> set[str]:
    """Compiles the entry file, which may raise, and whatever it seems to import. Gives the names of all the modules."""
    waiting = {file: os.path.basename(file)[:-3] for file in files if file.endswith(".py") and file != entry}
    own_modules = set(waiting.values())
    names.clear()
    names.update(_names_in(code_of(entry)), ["__init__"])
    while named := [file for file, module in waiting.items() if module in names]:
        for file in named:
            del waiting[file]
            # Its error is raised again if the game does import it.
            with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError, OSError):
                names.update(_names_in(code_of(file)))
    for module in sorted(names & _COMMON_MODULES - own_modules):
        importlib.import_module(module)
    return own_modules


def let_own_modules_shadow(folder: str) -> None:
    """A student's `token.py` must win over the standard module that only the driver had imported."""
    for file in os.listdir(folder):
        module = file.removesuffix(".py")
        if module != file and module not in ("turtle", "pygame", "tkinter", "random", "time", "math", "os", "sys"):
            sys.modules.pop(module, None)


def install() -> None:
    real_get_code = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        return code_of(loader.path) if is_students(loader.path) else real_get_code(loader, name)

    patch(SourceFileLoader, get_code=get_code)
