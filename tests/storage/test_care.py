"""Looking after files: copying, restoring, finding them, and saying what is wrong."""

import sqlite3
import stat
from contextlib import closing

import pytest

from storage import backup, erasure, names, notes, rewinding, timers, undoing
from storage.connection import open_db
from storage.errors import Busy, DiskFull, DiskTrouble, Unusable, diagnose
from storage.folder import Server, shard_of
from storage.ownership import Ownership, Share, claimed, shares_of
from storage.survey import survey

SERVER = Server("slack", "T1")


@pytest.fixture
def path(tmp_path):
    open_db(path := SERVER.path(tmp_path)).close()
    return path


@pytest.fixture
def db(path):
    with closing(open_db(path)) as db:
        yield db


@pytest.mark.parametrize(
    ("code", "trouble", "why"),
    [
        (sqlite3.SQLITE_BUSY_SNAPSHOT, Busy, "another program has it locked"),
        (sqlite3.SQLITE_LOCKED, Busy, "another program has it locked"),
        (sqlite3.SQLITE_NOTADB, Unusable, "it is corrupt (oh). Restore it from a backup"),
        (sqlite3.SQLITE_FULL, DiskFull, "its disk is full"),
        (sqlite3.SQLITE_IOERR_FSYNC, DiskTrouble, "oh"),
    ],
)
def test_an_error_is_put_as_trouble_with_a_file(tmp_path, code, trouble, why):
    error = sqlite3.OperationalError("oh")
    assert diagnose(tmp_path, error) is error
    error.sqlite_errorcode = code
    found = diagnose(tmp_path, error)
    assert (type(found), found.path, str(found)) == (trouble, tmp_path, f"{tmp_path}: {why}")


def test_a_copy_that_fails_blames_the_right_file_and_leaves_nothing(path, tmp_path):
    (target := tmp_path / "backup" / "taken.db").mkdir(parents=True)
    with pytest.raises(DiskTrouble) as caught:
        backup.copy(path, target)
    assert str(caught.value) == f"{target}: Is a directory"
    path.write_bytes(b"not a database" * 99)
    with pytest.raises(Unusable) as caught:
        backup.copy(path, target.with_name("free.db"))
    assert caught.value.path == path and list(target.parent.iterdir()) == [target]


def test_a_row_that_refers_to_a_missing_one_is_corruption(path):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO jokers VALUES (9, '2027-03-02', 'bo', 1)")
    with pytest.raises(Unusable, match=r"\(a row refers to one that is missing\)") as caught:
        backup.check(path)
    assert caught.value.path == path


def test_a_restore_sets_the_old_file_aside_and_gives_no_number_twice(path, tmp_path):
    backup.copy(path, copied := tmp_path / "backup.db")
    with closing(open_db(path)) as db:
        notes.put(db, "since", "yes")
        db.execute("INSERT INTO sqlite_sequence VALUES ('ledger', 1999)")
    with backup.restoring(copied, path, aside := tmp_path / "aside" / "old.db") as staged:
        rewinding.make_safe(staged, path, [])
    with closing(open_db(path)) as db, closing(open_db(aside)) as old:
        assert (notes.get(db, "since"), notes.get(old, "since")) == (None, "yes")
        last = dict(db.execute("SELECT name, seq FROM sqlite_sequence"))
    assert (last.pop("ledger"), last.pop("house_rules")) == (3000, 2000)
    assert set(last) == {"rounds", "duties", "votes", "games", "outbox"}
    assert all(10**12 < each < 10**13 for each in last.values())
    assert [stat.S_IMODE(each.stat().st_mode) for each in (aside.parent, path)] == [0o700, 0o600]


def test_a_survey_finds_an_unknown_platforms_servers_and_names_what_is_stray(path, tmp_path):
    for name in ("matrix/R1.db", "old/T1.db", "My copies/R2.db", "loose.db"):
        backup.copy(path, tmp_path / name)
    (tmp_path / "notes").mkdir()
    for name in ("notes/todo.db", "slack/T2.db", "slack/T1 copy.db", "wake-index.db"):
        (tmp_path / name).write_text("not a database" * 99)
    assert survey(tmp_path, ["slack"]) == (
        [SERVER, Server("slack", "T2"), Server("matrix", "R1")],
        [tmp_path / name for name in ("My copies", "loose.db", "notes", "old")],
    )


def test_a_shard_has_its_own_servers_and_leaves_its_claim(tmp_path):
    shares = shares_of("discord", 4, [1])
    assert (
        shares_of("discord", None, None) == shares_of("discord", 4, []) == [Share("discord", 0, 1)]
    )
    servers = [Server("discord", str(number << 22)) for number in (5, 6)]
    assert [shard_of(each, 4) for each in servers] == [1, 2]
    others = [Server("slack", servers[0].id), Server("discord", "copy")]
    assert list(filter(shares[0].has, servers + others)) == servers[:1]
    with Ownership(tmp_path, shares):
        assert claimed(tmp_path) == [Share("discord", 1, 4)]


def test_a_name_is_written_when_it_changes_or_is_confirmed_a_day_later(db):
    for name, at, kept in [
        ("bo.handle", names.UNCHECKED, ("bo.handle", 0)),
        ("Bo", 1, ("Bo", 1)),
        ("bo.handle", names.UNCHECKED, ("Bo", 1)),
        ("Bo", 86401, ("Bo", 1)),
        ("Bo", 86402, ("Bo", 86402)),
    ]:
        names.learn(db, "U1", name, at)
        assert names.of(db, ["U1", "U2"]) == [names.Name("U1", *kept)]


def test_erasures_are_numbered_and_share_a_scrub_a_minute(db):
    assert [erasure.erase(db, each) for each in ("bo", "cy")] == ["former:1", "former:2"]
    assert erasure.next_scrub(db, 1000) == 1000
    erasure.note_scrub(db, 1000)
    assert [erasure.next_scrub(db, now) for now in (1010, 1100, 500)] == [1060, 1100, 560]


def test_only_the_latest_change_can_be_undone_and_only_once(db):
    first, second = (undoing.keep(db, "window", {"window": 120}, now) for now in (1, 2))
    taken = [undoing.take(db, "window", change) for change in (first, second, second)]
    assert taken == [None, {"window": 120}, None]


def test_a_timer_is_replaced_by_its_next_and_cancelled_alone(db):
    for timer in [("close", 1, 5), ("close", 2, 7), ("vote", 1, 8), ("close", 1, 9)]:
        timers.put(db, timers.Timer(*timer))
    timers.cancel(db, "close", 2)
    assert (timers.first(db).due, timers.find(db, "close", 1).due) == (8, 9)
