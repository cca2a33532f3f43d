"""The declaration of what each column holds, held to the real schema."""

from contextlib import closing

import pytest

from storage.columns import COLUMNS, ClubId, holding
from storage.connection import open_db


@pytest.fixture
def db(tmp_path):
    with closing(open_db(tmp_path / "server.db")) as db:
        yield db


def of_each_table(db, select, pragmas):
    query = f"SELECT t.name, {select} FROM sqlite_schema t, {pragmas} AND t.name NOT LIKE 'sqlite%'"
    return set(db.execute(query))


def test_every_column_says_what_it_holds(db):
    declared = {(table, name) for table, columns in COLUMNS.items() for name in columns}
    assert declared == of_each_table(db, "c.name", "pragma_table_xinfo(t.name) c WHERE 1")


def test_every_reference_to_a_club_says_how_it_is_merged(db):
    keys = "pragma_foreign_key_list(t.name) k WHERE k.[table] = 'clubs'"
    declared = {(table, name) for table, name, _ in holding(ClubId)}
    assert declared == of_each_table(db, "k.[from]", keys)


def test_nothing_that_is_unique_within_a_club_is_simply_moved(db):
    indexes = "pragma_index_list(t.name) i, pragma_index_info(i.name) c WHERE i.[unique]"
    unique = of_each_table(db, "c.name", indexes)
    moved = {(table, name) for table, name, kind in holding(ClubId) if kind.merge == "moved"}
    assert ("rounds", "club") in unique and moved & unique == set()


def test_each_table_comes_after_those_that_it_refers_to(db):
    order = list(COLUMNS)
    references = of_each_table(db, "k.[table]", "pragma_foreign_key_list(t.name) k WHERE 1")
    assert [pair for pair in references if order.index(pair[0]) < order.index(pair[1])] == []
