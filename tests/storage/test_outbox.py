"""The outbox keeps each message's newest state, and old rows are pruned."""

from contextlib import closing

import pytest

from storage import deliveries, outbox, uploads
from storage.connection import open_db
from storage.outbox import OutboxEntry, Posts
from storage.uploads import Upload

DAY = 86400


@pytest.fixture
def db(tmp_path):
    with closing(open_db(tmp_path / "server.db")) as db:
        yield db


def put(db, body, now, key="note", **more):
    return outbox.put(db, OutboxEntry(0, key, "tea", "thread", None, body, now, **more))


def posted(db, key="note", **more):
    put(db, "first", 1, key, **more)
    outbox.delivered(db, outbox.find(db, key), f"{key}-ref", 2)
    return outbox.find(db, key)


def waiting(db, *fields):
    return [tuple(getattr(each, field) for field in fields) for each in outbox.pending(db)]


def test_a_message_has_been_behind_since_its_first_unsent_change(db):
    posted(db)
    assert not put(db, "first", 3) and not outbox.any_pending(db)
    assert not put(db, "second", 4) and not put(db, "third", 5)
    assert waiting(db, "body", "changed_at", "ref") == [("third", 4, "note-ref")]


def test_a_delivery_ends_the_wait_unless_the_message_has_changed_or_is_not_whole(db):
    assert put(db, "first", 1, posts=Posts(1, unanswered=True, not_before=9))
    sent = outbox.find(db, "note")
    put(db, "second", 2)
    outbox.delivered(db, sent, "ref", 3)
    assert waiting(db, "changed_at", "vital", "posts") == [(3, True, Posts(1))]
    outbox.delivered(db, outbox.find(db, "note"), "ref", 4, whole=False)
    assert waiting(db, "changed_at", "vital") == [(4, False)]
    outbox.delivered(db, outbox.find(db, "note"), "ref", 5)
    assert outbox.pending(db) == [] and outbox.at(db, "thread", "ref").body == "second"


@pytest.mark.parametrize("change", [outbox.remove, outbox.renew])
def test_a_post_that_arrives_after_it_was_removed_or_renewed_is_taken_down(db, change):
    put(db, "first", 1)
    sent = outbox.find(db, "note")
    change(db, "note", 2)
    assert outbox.still_unposted(db, sent) is None
    outbox.delivered(db, sent, "late", 3)
    assert waiting(db, "body", "ref", "channel", "thread")[-1] == (None, "late", "tea", "thread")


def test_a_removal_is_given_up_after_its_time(db):
    posted(db)
    outbox.remove(db, "note", 5, tidy_by=65)
    assert waiting(db, "ref", "changed_at", "expires_at") == [("note-ref", 5, 65)]


def test_a_renewed_message_starts_afresh_and_its_old_copy_goes_after_it(db):
    entry = posted(db, posts=Posts(1))
    outbox.set_picture(db, entry.id, "digest", 2)
    outbox.renew(db, "note", 5, tidy_by=65)
    assert waiting(db, "ref", "edition", "changed_at", "under", "expires_at") == [
        (None, 2, 5, None, None),
        ("note-ref", 1, 5, "note", 65),
    ]
    assert waiting(db, "picture", "picture_tries", "posts")[0] == (None, 0, Posts())


@pytest.mark.parametrize("take_down", [True, False])
def test_a_repost_after_a_fault_still_counts_what_was_spent(db, take_down):
    entry = posted(db, posts=Posts(2, left_at=1, given_up=True, mark=7))
    outbox.repost(db, entry, 5, take_down=take_down)
    assert waiting(db, "posts")[0] == (Posts(2, given_up=True),)
    assert waiting(db, "under", "changed_at")[1:] == [("note", 5)] * take_down


@pytest.mark.parametrize(("count", "stray"), [(1, False), (2, True)])
def test_a_removed_message_that_was_posted_twice_has_a_stray_for_a_fortnight(db, count, stray):
    posted(db, posts=Posts(count, mark=7))
    outbox.remove(db, "note", 5)
    outbox.prune(db, 5 + 14 * DAY)
    assert outbox.is_stray(db, "tea", 7) is stray
    outbox.prune(db, 6 + 14 * DAY)
    assert not outbox.is_stray(db, "tea", 7)


def test_a_message_that_no_longer_changes_is_forgotten_after_a_fortnight(db):
    posted(db)
    posted(db, "board", live=True)
    for now, kept in [(2 + 14 * DAY, ["note", "board"]), (3 + 14 * DAY, ["board"])]:
        outbox.prune(db, now)
        assert [each.key for each in outbox.posted(db)] == kept


def test_an_edit_that_was_put_off_is_hurried_by_a_new_change(db):
    posted(db)
    outbox.touch(db, "note", 3)
    outbox.put_off(db, "note", 900)
    assert waiting(db, "changed_at", "patience") == [(3, 900)]
    outbox.touch(db, "note", 4)
    assert waiting(db, "changed_at", "patience") == [(4, 0)]


def test_a_file_is_deleted_once_no_message_shows_or_awaits_it(db):
    shown = posted(db)
    put(db, "unsent", 1, "next")
    for ref, entry in [("shown", shown), ("spare", shown), ("awaited", outbox.find(db, "next"))]:
        uploads.UPLOADS.save(db, Upload(ref, entry.id, ref, ("bo",)))
    uploads.mark(db, "shown", sent=True)
    uploads.discard_unused(db, 5)
    assert uploads.sent_with(db, shown.id).ref == "shown"
    uploads.discard_all_but(db, shown.id, "newer", 6)
    uploads.discard_showing(db, "bo", 7)
    assert waiting(db, "ref", "changed_at")[1:] == [("spare", 5), ("shown", 6), ("awaited", 7)]


def test_a_delivery_is_remembered_for_a_day(db):
    deliveries.note(db, "event", 10, 100)
    for now, kept in [(100 + DAY, [("event", 10)]), (101 + DAY, [])]:
        deliveries.prune(db, now)
        assert db.execute("SELECT id, stamp FROM deliveries").fetchall() == kept
