"""A server's file: its migrations, what is refused, and the ledger's guards."""

import sqlite3
import stat
from contextlib import closing

import pytest

from games.tea_game.fund import TIN, Posting, transfer
from storage import backup, clubs, ledger, notes, schema
from storage.connection import in_transaction, open_db, reading_any_format
from storage.errors import Unusable
from storage.folder import Server
from storage.pool import Pool

SERVER = Server("slack", "T1")


@pytest.fixture
def path(tmp_path):
    return SERVER.path(tmp_path)


@pytest.fixture
async def pool(tmp_path):
    pool = Pool(tmp_path)
    await pool.run(SERVER, lambda db: notes.put(db, "kept", "yes"))
    yield pool
    await pool.close()


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


async def test_a_new_file_is_durable_strict_and_private(pool, path):
    def settings(db):
        names = ("journal_mode", "synchronous", "fullfsync", "foreign_keys", "user_version")
        loose = "SELECT name FROM pragma_table_list WHERE NOT strict AND name NOT LIKE 'sqlite%'"
        pragmas = [db.execute(f"PRAGMA {name}").fetchone()[0] for name in names]
        return pragmas, db.execute(loose).fetchall()

    assert await pool.run(SERVER, settings) == (["wal", 2, 1, 1, len(schema.migrations())], [])
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert stat.S_IMODE(path.parent.stat().st_mode) == 0o700


async def test_a_transaction_that_is_not_durable_leaves_the_next_one_durable(pool):
    def after_a_failure(db):
        with pytest.raises(ZeroDivisionError):
            in_transaction(db, lambda db: [notes.put(db, "kept", "no"), 1 / 0], durable=False)
        return db.execute("PRAGMA synchronous").fetchone()[0], notes.get(db, "kept")

    assert await pool.run(SERVER, after_a_failure) == (2, "yes")


async def test_a_migration_that_fails_leaves_the_format_before_it(pool, path, monkeypatch):
    good, bad = "CREATE TABLE kettles (id INTEGER) STRICT;", "DELETE FROM notes; NONSENSE;"
    released = schema.migrations()
    monkeypatch.setattr(schema, "migrations", lambda: (*released, good, bad))

    def migrate(db):
        with pytest.raises(sqlite3.OperationalError):
            schema.migrate(db, path)
        return db.execute("PRAGMA user_version").fetchone()[0], notes.get(db, "kept")

    assert await pool.run(SERVER, migrate) == (len(released) + 1, "yes")


async def test_an_older_file_is_read_as_the_newest_format_without_being_changed(
    pool, path, monkeypatch
):
    await pool.close()
    later = (*schema.migrations(), "UPDATE notes SET value = 'migrated';")
    monkeypatch.setattr(schema, "migrations", lambda: later)
    before = path.read_bytes()
    with reading_any_format(path) as db:
        assert notes.get(db, "kept") == "migrated"
    assert path.read_bytes() == before

    with closing(open_db(path)) as db:
        assert notes.get(db, "kept") == "migrated"


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer teabot"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "not a teabot database"),
        (lambda path: path.write_bytes(b"the shopping list" * 500), "corrupt"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "corrupt"),
    ],
)
async def test_a_file_that_cannot_be_used_is_named_and_left_untouched(pool, path, spoil, why):
    await pool.close()
    spoil(path)
    before = path.read_bytes()
    for _ in range(2):
        with pytest.raises(Unusable, match=f"T1.db.*{why}"):
            await pool.run(SERVER, lambda db: notes.put(db, "kept", "no"))
    with pytest.raises(Unusable, match=why):
        backup.check(path)
    assert path.read_bytes() == before
    assert pool.open_files == 0


@pytest.mark.parametrize("id", ["../T1", "", "a/b", "T1.db", "x" * 65])
def test_a_server_id_cannot_name_another_path(tmp_path, id):
    with pytest.raises(ValueError, match="not a server id"):
        Server("slack", id).path(tmp_path)


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE ledger SET amount = 1",
        "UPDATE ledger SET decimals = 0",
        "DELETE FROM ledger",
        "UPDATE postings SET amount = 1",
        "DELETE FROM postings",
    ],
)
async def test_the_ledger_is_append_only_and_takes_only_what_balances(pool, sql):
    def tamper(db):
        club = clubs.CLUBS.add(db, clubs.Club(0, None, 0, "UTC"))
        entry = ledger.Entry(0, club.id, 0, "ann", "paid in", 500, "GBP", 2)
        ledger.append(db, entry, transfer("ann", TIN, 500))
        with pytest.raises(ValueError, match="balance"):
            ledger.append(db, entry, [Posting("fund", 500)])
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            db.execute(sql)
        return ledger.book(db, club.id).tin

    assert await pool.run(SERVER, tamper) == 500
