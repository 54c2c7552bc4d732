"""A stand-in for the database server in which a game keeps its high scores. It takes any statement, and has no rows."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from types import ModuleType

from .changes import changes
from .patching import Inert, ignore, patch

_AGGREGATE = re.compile(r"\s*select\s+(count|max|min|sum|avg)\s*\(", re.IGNORECASE)
_Row = tuple[int | None]


class Error(Exception):
    pass


class _Cursor(Inert):
    rowcount = lastrowid = 0
    _rows: tuple[_Row, ...] = ()
    nextset = ignore

    def execute(self, statement: str, *_values: object, **_options: object) -> None:
        """Even of an empty table, an aggregate such as `MAX(score)` gives one row."""
        found = _AGGREGATE.match(statement)
        self._rows = ((0 if found[1].lower() == "count" else None,),) if found else ()

    def fetchall(self, _size: int = 0) -> list[_Row]:
        return list(self._rows)

    def fetchone(self) -> _Row | None:
        return next(iter(self), None)

    def __iter__(self) -> Iterator[_Row]:
        return iter(self._rows)

    fetchmany = fetchall


class _Connection(Inert):
    cursor = _Cursor


def _connect(*_args: object, **_options: object) -> _Connection:
    changes.gap("The program uses a database server, and was given an empty database that keeps nothing.")
    return _Connection()


def _fill_client(module: ModuleType) -> None:
    errors = dict.fromkeys(("Error", "DatabaseError", "OperationalError", "ProgrammingError", "IntegrityError"), Error)
    patch(module, **errors, connect=_connect, __getattr__=Inert().__getattr__)


STAND_INS: dict[str, Callable[[ModuleType], None]] = {
    "mysql": ignore,
    **dict.fromkeys(("mysql.connector", "pymysql", "MySQLdb", "psycopg2"), _fill_client),
}
