"""Structs as rows: one column to a field, with JSON for what is not a plain value."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from msgspec import inspect

from storage.connection import Db

T = TypeVar("T", bound=msgspec.Struct)

_PLAIN = (
    inspect.IntType,
    inspect.FloatType,
    inspect.StrType,
    inspect.LiteralType,
    inspect.NoneType,
)


class Rows(Generic[T]):
    """Reads and writes one table. `owner` is a column that the struct has no field for."""

    def __init__(self, table: str, kind: type[T], owner: str | None = None) -> None:
        self._table, self._kind = table, kind
        self._readers: list[tuple[int, Callable[[Any], Any]]] = []
        self._json: list[int] = []
        fields = msgspec.structs.fields(kind)
        for place, field in enumerate(fields):
            info = inspect.type_info(field.type)
            parts = info.types if isinstance(info, inspect.UnionType) else (info,)
            if any(isinstance(part, inspect.BoolType) for part in parts):
                self._readers.append((place, bool))
            elif not all(isinstance(part, _PLAIN) for part in parts):
                self._readers.append((place, msgspec.json.Decoder(field.type).decode))
                self._json.append(place)

        columns = [f'"{field.encode_name}"' for field in fields]
        self._width, self._columns = len(columns), ", ".join(columns)
        self._select = f"SELECT {self._columns} FROM {table} WHERE "
        self._numbered = fields[0].name == "id" and fields[0].type is int
        self._update = f"UPDATE {table} SET {' = ?, '.join(columns[1:])} = ? WHERE id = ?"
        columns += [owner] if owner else []
        places = ["?"] * len(columns)
        if self._numbered:
            # A restore moves any table's sequence on, to skip the numbers that it has forgotten.
            places[0] = (
                f"coalesce(?, (SELECT seq + 1 FROM sqlite_sequence WHERE name = '{table}'"
                f" AND seq >= (SELECT coalesce(max(id), 0) FROM {table})))"
            )
        self._into = f"INTO {table} ({', '.join(columns)}) VALUES ({', '.join(places)})"

    def all(self, db: Db, where: str = "1", *args: object) -> list[T]:
        return list(map(self._read, db.execute(self._select + where, args).fetchall()))

    def each(self, db: Db, where: str = "1", *args: object) -> Iterator[T]:
        """Reads as `all` does, without holding every row at once."""
        return map(self._read, db.execute(self._select + where, args))

    def one(self, db: Db, where: str, *args: object) -> T | None:
        row = db.execute(f"{self._select}{where} LIMIT 1", args).fetchone()
        return self._read(row) if row else None

    def where(self, where: str, *args: object) -> "Query":
        return Query(self, where, args)

    def add(self, db: Db, row: T, *owner: object) -> T:
        """Inserts a row. A numbered one, made with id 0, comes back with its number."""
        values = self._values(row)
        if self._numbered:
            values[0] = None
        cursor = db.execute(f"INSERT {self._into}", (*values, *owner))
        return msgspec.structs.replace(row, id=cursor.lastrowid) if self._numbered else row

    def save(self, db: Db, row: T, *owner: object) -> None:
        values = self._values(row)
        if self._numbered:
            db.execute(self._update, (*values[1:], values[0]))
        else:
            db.execute(f"INSERT OR REPLACE {self._into}", (*values, *owner))

    def save_all(self, db: Db, rows: Iterable[T], *owner: object) -> None:
        for row in rows:
            self.save(db, row, *owner)

    def delete(self, db: Db, where: str, *args: object) -> None:
        db.execute(f"DELETE FROM {self._table} WHERE {where}", args)

    def _read(self, row: tuple[Any, ...]) -> T:
        values = list(row[: self._width])
        for place, read in self._readers:
            if (value := row[place]) is not None:
                values[place] = read(value)
        return self._kind(*values)

    def _values(self, row: T) -> list[Any]:
        values = list(msgspec.structs.astuple(row))
        for place in self._json:
            if values[place] is not None:
                values[place] = msgspec.json.encode(values[place]).decode()
        return values


class Query(NamedTuple):
    rows: Rows[Any]
    where: str
    args: tuple[object, ...]


def together(db: Db, *queries: Query) -> list[list[Any]]:
    """Answers several queries with one statement, for the reads that every tap makes."""
    found: list[list[Any]] = [[] for _ in queries]
    statement = _union(*(each[:2] for each in queries))
    for row in db.execute(statement, [arg for each in queries for arg in each.args]).fetchall():
        found[row[-1]].append(queries[row[-1]].rows._read(row))
    return found


@cache
def _union(*queries: tuple[Rows[Any], str]) -> str:
    """Pads each query's rows to one width, and ends each row with its query's number."""
    widest = max(rows._width for rows, _ in queries)
    # SQLite may ignore the order of a subquery that has no limit.
    return " UNION ALL ".join(
        f"SELECT * FROM (SELECT {rows._columns}{', NULL' * (widest - rows._width)}, {number}"
        f" FROM {rows._table} WHERE {where} LIMIT -1)"
        for number, (rows, where) in enumerate(queries)
    )
