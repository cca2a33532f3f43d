"""Babel changes its mind about a currency's decimals, and no stored amount may follow it."""

import csv
import sqlite3
from contextlib import closing

import babel.numbers
import pytest

from bot.hosting import spreadsheets
from storage.connection import open_db
from tests.scenarios.dialogue import talk
from tests.storage.test_formats import unpack
from tests.support.exported import export


@pytest.fixture
def forint(monkeypatch):
    """Babel 2.17 gives the forint two decimals, and 2.19 none."""
    usual = babel.numbers.get_currency_precision

    def give(decimals, version="2.19.0"):
        monkeypatch.setattr(babel, "__version__", version)
        monkeypatch.setattr(
            babel.numbers,
            "get_currency_precision",
            lambda code: decimals if code == "HUF" else usual(code),
        )

    return give


@pytest.mark.parametrize(
    ("before", "after", "total", "cell"), [(2, 0, "HUF60.00", "50.00"), (0, 2, "HUF60", "50")]
)
async def test_50_forints_stay_50(office, forint, tmp_path, before, after, total, cell):
    forint(before)
    await talk(office, "ann: settings currency HUF\nann: fund pay 50")
    forint(after)
    await office.restart(outage=5)
    await office.say("bo", "fund pay 10")
    assert f"holds {total}." in await office.say("bo", "fund")
    assert (office.club["decimals"], office.club["fund"]) == (before, 60 * 10**before)
    ledger = spreadsheets.write(office.read(export), tmp_path / "sheets")[1]
    assert next(csv.DictReader(ledger.read_text("utf-8-sig").splitlines()))["amount"] == cell


async def test_a_second_club_counts_a_currency_as_the_first_does_so_they_can_merge(chat, forint):
    forint(2)
    await chat.say("ann", "club split", "annexe")
    await talk(chat, "ann: settings currency HUF\nann: fund pay 50")
    forint(0)
    for line in ("settings currency HUF", "fund pay 10", "club merge"):
        await chat.say("ann", line, "annexe")
    await chat.press("ann", "Merge it")
    assert "holds HUF60.00" in await chat.say("ann", "fund")


async def test_undoing_a_change_of_currency_brings_its_decimals_back(office, forint):
    forint(2)
    await talk(office, "ann: settings currency HUF\nann: settings currency EUR")
    forint(0)
    await office.press("ann", "Undo")
    assert (office.club["currency"], office.club["decimals"]) == ("HUF", 2)


@pytest.mark.parametrize(
    ("version", "it_says", "kept"), [("2.17.0", 2, 2), ("2.19.0", 0, 0), ("2.25.0", 3, 0)]
)
def test_an_older_file_keeps_the_decimals_that_its_release_used(
    tmp_path, forint, version, it_says, kept
):
    with closing(sqlite3.connect(path := unpack(2, tmp_path))) as db:
        db.executescript(
            "UPDATE clubs SET currency = 'HUF'; DROP TRIGGER ledger_keeps_amounts;"
            "UPDATE ledger SET currency = 'KWD'"
        )
    forint(it_says, version)
    with closing(open_db(path)) as db:
        (club,) = export(db)["clubs"]
    assert (club["decimals"], club["ledger"][0]["decimals"]) == (kept, 3)


@pytest.mark.parametrize(
    ("written", "kept"),
    [("HUF{}.00", 2), ("{},00\u00a0Ft", 2), ("HUF{}00", 0), ("HUF{}7", 1)],
)
def test_an_announcement_outranks_a_babel_that_was_upgraded_too(tmp_path, forint, written, kept):
    with closing(sqlite3.connect(path := unpack(2, tmp_path))) as db, db:
        db.executescript("DROP TRIGGER ledger_keeps_amounts; UPDATE ledger SET currency = 'HUF'")
        db.execute("UPDATE outbox SET body = replace(body, '£5.00', ?)", (written.format(5),))
    forint(1)
    with closing(open_db(path)) as db:
        assert export(db)["clubs"][0]["ledger"][0]["decimals"] == kept
