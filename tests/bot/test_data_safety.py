"""Damaged files, restores, erasure's leftovers and the export."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.config import Config
from bot.hosting import backups, doctor, restoring
from bot.slack.installations import Installations
from storage import erasure, notes, tables, timers
from storage.connection import in_transaction, reading
from storage.errors import Unusable
from storage.export import as_json, lazily
from storage.folder import INSTALLATIONS, with_journals
from tests.support import mishaps
from tests.support.exported import export
from tests.support.table_play import board_of, sit_down


async def restore(office, backup):
    await office.wait(2)
    await office.stop()
    restoring.restore(backup, office.data, None)
    await office.start()
    await office.wait(0)


def bytes_on_disk(office):
    return b"".join(each.read_bytes() for each in office.server.path(office.data).parent.iterdir())


async def test_a_file_cut_to_nothing_is_named_and_not_started_afresh(console, tmp_path, capsys):
    await console.say("ann", "fund pay 5")
    await console.stop()
    (path := console.server.path(console.data)).write_bytes(b"")
    assert list(doctor.examine(Config(console.data), tmp_path / ".env")) == ["server files"]
    assert "console.db: it is empty" in capsys.readouterr().out
    copied, (trouble,) = backups.back_up(console.data, tmp_path / "copy")
    assert (copied, trouble.path) == (0, path)
    with pytest.raises(Unusable):
        await console.start()
    assert path.read_bytes() == b""
    path.unlink()
    await console.bot.close(), await console.start()


@pytest.mark.parametrize("spoil", [lambda _: b"", lambda raw: raw[:4096] + b"crumbs" * 2000])
async def test_corrupt_installations_are_neither_backed_up_nor_restored(tmp_path, spoil):
    await Installations(data := tmp_path / "data", {}).load()
    copy = tmp_path / "copy"
    assert backups.back_up(data, copy) == (1, [])
    for path in (data / INSTALLATIONS, copy / INSTALLATIONS):
        path.write_bytes(spoil(path.read_bytes()))
    assert backups.back_up(data, tmp_path / "again")[0] == 0
    with pytest.raises(Unusable):
        restoring.restore(copy, data, None)


async def test_after_a_restore_an_old_button_cannot_reach_a_new_vote(office, tmp_path):
    await office.play(ann="2C", bo="9C", cy="KC")
    backups.back_up(office.data, tmp_path / "copy")
    await office.say("ann", "propose rule No oat milk")
    old = office.showing("Yes")
    await restore(office, tmp_path / "copy")
    await office.say("ann", "forfeit @bo biscuits for peeking")
    assert "has ended" in await office.press("cy", "Yes", on=old)
    assert office.club["forfeits"] == []


async def test_a_restored_round_whose_secret_was_shown_is_shuffled_again(office, tmp_path):
    await office.deal(ann="2C", bo="9C")
    shown = office.open_round().secret
    backups.back_up(office.data, tmp_path / "copy")
    await office.say("ann", "reveal")
    await restore(office, tmp_path / "copy")
    assert office.open_round().secret != shown


async def test_an_erased_person_leaves_a_queued_chart(slack):
    await slack.play(ann="2C", zebedee="9C")
    slack.slack.limited["CTEA"], slack.patient = 100, False
    await slack.say("ann", "stats")
    await slack.say("zebedee", "me erase")
    await slack.press("zebedee", "Erase my data")
    assert "zebedee" not in str(slack.dump()).lower() and "Who made" in str(slack.dump())


async def test_the_journal_is_scrubbed_once_a_reader_lets_go(console):
    await console.say("zebedee", "drink rooibos")
    await console.say("zebedee", "me erase")
    with reading(console.server.path(console.data)) as reader:
        reader.execute("SELECT * FROM people").fetchall()
        await console.press("zebedee", "Erase my data")
        await console.wait(1)
    await console.wait(60)
    assert b"rooibos" not in bytes_on_disk(console)


async def erase_from_a_large_file(office, hardship):
    """Returns the size of the file's journal afterwards."""
    await office.say("zebedee", "drink rooibos")
    await office.bot.pool.run(office.server, lambda db: notes.put(db, "bulk", "x" * 4_000_000))
    await office.restart(outage=5)
    await office.say("zebedee", "me erase")
    with hardship:
        await office.press("zebedee", "Erase my data")
        await office.wait(1)
    return with_journals(office.server.path(office.data))[0].stat().st_size


async def test_a_file_is_not_rewritten_until_there_is_room(console, caplog):
    await erase_from_a_large_file(console, mishaps.free_space(10_000_000))
    assert "lacks room" in caplog.text and console.read(timers.first).kind == erasure.SCRUB
    await console.wait(60)
    assert console.read(timers.first) is None and b"rooibos" not in bytes_on_disk(console)


async def test_a_rewrite_that_runs_out_of_room_gives_it_back(console):
    # The temporary copy fits. The journal, which has a header for each page, does not.
    assert await erase_from_a_large_file(console, mishaps.writes_fail(past=4_150_000)) < 50_000
    assert console.read(timers.first).kind == erasure.SCRUB


async def test_a_game_saved_by_a_newer_release_is_left_as_it_is(office):
    await sit_down(office, "party", "ann", "bo")
    newer = "UPDATE snapshots SET format = 99"
    await office.bot.pool.run(
        office.server, lambda db: in_transaction(db, lambda db: db.execute(newer))
    )
    before = office.read(lambda db: tables.snapshot(db, 1))
    assert "newer teabot" in await office.press("ann", "My cards", on=board_of(office, 1))
    await office.wait(600)
    assert office.read(lambda db: tables.snapshot(db, 1)) == before


async def test_the_export_starts_before_it_has_read_the_rounds(console):
    for _ in range(3):
        await console.play(ann=None, bo=None, cy=None)
    with closing(sqlite3.connect(console.server.path(console.data))) as db:
        asked = []
        db.set_trace_callback(asked.append)
        pieces, text = as_json(lazily(db)), ""
        while '"number": 1' not in text:
            text += next(pieces)
        assert sum("FROM entrants WHERE round = " in each for each in asked) <= 2
        assert text + "".join(pieces) == json.dumps(export(db))


async def test_help_leads_to_what_is_kept_and_to_the_hosts_policy(office):
    await office.restart(privacy_url="https://tea.example/privacy")
    await office.say("bo", "help")
    words = await office.press("bo", "Privacy")
    assert "erases yours" in words and "https://tea.example/privacy" in words
