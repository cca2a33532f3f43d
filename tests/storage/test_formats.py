"""Whatever a release stored opens whole in this one.

tests/fixtures has three files for each format, which never change: the console lines that made it
(with --seed 1), its database, and what that release exported from it.
"""

import csv
import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.chat.controls import seal
from bot.chat.request import Pressed
from bot.console.piped import last_instant
from bot.features.tables.games import PRESENTERS
from bot.hosting import spreadsheets
from storage import schema
from storage.connection import reading_any_format
from storage.folder import CONSOLE, make_private
from tests.scenarios.dialogue import talk
from tests.support.console_office import ConsoleOffice
from tests.support.exported import export
from tests.support.kitty import COMMON, balances
from tests.support.table_play import play_daily

FIXTURES = Path(__file__).parents[1] / "fixtures"
every_format = pytest.mark.parametrize("format", range(1, len(schema.migrations()) + 1))


def unpack(format, data):
    make_private(CONSOLE.path(data))
    return shutil.copyfile(FIXTURES / f"format-{format}.db", CONSOLE.path(data))


def only_fields_of(old, new):
    """A later release may export more."""
    if isinstance(old, dict):
        return {key: only_fields_of(old[key], new[key]) for key in old}
    if isinstance(old, list):
        return [only_fields_of(*pair) for pair in zip(old, new, strict=True)]
    return new


@pytest.mark.parametrize("format", [*range(1, len(schema.migrations()) + 1), "3-office"])
def test_it_exports_all_that_it_did(format, tmp_path):
    then = json.loads((FIXTURES / f"format-{format}.json").read_text("utf-8"))
    with reading_any_format(unpack(format, tmp_path)) as db:
        now = json.loads(json.dumps(export(db)))
    assert only_fields_of(then, now) == then


@every_format
async def test_its_round_vote_and_games_play_on_by_their_old_buttons(format, tmp_path):
    unpack(format, tmp_path)
    office = ConsoleOffice(tmp_path)
    office.clock.instant = last_instant(tmp_path)
    async with office:
        for name, label in [("bo", "Yes"), ("cy", "Yes"), ("di", "Pick a card"), ("di", "Join")]:
            await office.room.press_label(name, label)
        await office.say("cy", "biscuits bought 3")
        while any(each["status"] == "playing" for each in office.export()["games"]):
            for table, presenter in enumerate([PRESENTERS["party"], PRESENTERS["race"]], 1):
                if move := presenter.house_move(office.game(table).view(0), office.rng):
                    await office.room.ask("ann", Pressed(seal(CONSOLE, f"move:{table}:{move}")))
            await office.wait(8)
        await office.wait(600)
        stored = office.export()
    (club,) = stored["clubs"]
    assert club["rounds"][1]["players"] == ["bo", "ann", "cy", "di"]
    assert (club["rules"]["pack"]["lowest"], club["fund"], club["duties"][0]["amount"]) == (
        7,
        500,
        300,
    )
    assert [(each["status"], len(each["players"])) for each in stored["games"]] == [
        ("finished", 3),
        ("finished", 2),
        ("abandoned", 2),
    ]


async def test_release_2s_debts_net_and_its_entries_and_open_votes_carry_on(tmp_path):
    then = json.loads((FIXTURES / "format-2-kitty.json").read_text("utf-8"))["clubs"][0]
    unpack("2-kitty", tmp_path)
    office = ConsoleOffice(tmp_path)
    office.clock.instant = last_instant(tmp_path)
    async with office:
        await office.say("bo", "fund")
        assert len(then.pop("debts")) == 9 and only_fields_of(then, office.club) == then
        assert balances(office) == {"ann": -200, "bo": 200, "di": -400, COMMON: 900}
        assert office.club["members"] == ["ann", "bo", "cy", "ed"]
        said = await office.press("bo", "Statement")
        # The whip-round, Ann's payment, Bo's share of the milk, and the coffee.
        assert re.findall("balance (£.*)", said) == ["£2.00", "£3.00", "£5.00", "£6.00"]
        # Ed takes on the £2 that Di owed Bo, and Cy has paid Bo £2.
        await talk(office, "ann: fund undo 3\ned: {vote:1:yes}\nbo: {vote:2:yes}")
        assert balances(office) == {
            "ann": -100,
            "bo": 100,
            "cy": -100,
            "di": -100,
            "ed": -200,
            COMMON: 900,
        }
        await talk(office, "ann: {vote:3:yes} -> all: own money covers £9.00 -> all: £12.75 each")
        await talk(
            office, "cy: {repaid:-} -> haven't entered\nann: {repaid:-} -> ann paid in £1.00"
        )
        await talk(office, "cy: me erase\ncy: [Erase my data]")
        assert "'cy'" not in str(office.dump())


async def test_release_2s_chores_carry_on_with_their_dealers_schedules_and_buttons(tmp_path):
    then = json.loads((FIXTURES / "format-2-chores.json").read_text("utf-8"))["clubs"][0]
    unpack("2-chores", tmp_path)
    office = ConsoleOffice(tmp_path)
    office.clock.instant = last_instant(tmp_path)
    async with office:
        await office.wait(0)
        assert only_fields_of(then, office.club) == then
        (dealer,) = then["chores"][0]["dealers"]
        await office.room.press_label(dealer, "Can't today")
        await office.room.press_label("ed", "Pick a card")
        await office.wait(4 * 86400)
        bins, post, minutes = office.club["chores"]
        # Whoever could not do it still had their turn in that cycle.
        assert sorted(each["loser"] for each in bins["rounds"][1:5]) == ["ann", "bo", "cy", "di"]
        assert (post["maker"], post["rounds"][0]["players"]) == ("bo", ["bo", "cy", "ed"])
        assert [each["day"] for each in minutes["rounds"]] == ["2027-05-21"]


async def test_a_leaderboard_that_release_1_left_unsent_is_posted(tmp_path):
    body = {"lines": [["Who made the tea"]], "chart": {"title": "Lost", "bars": []}}
    with closing(sqlite3.connect(unpack(1, tmp_path))) as db, db:
        db.execute(
            "INSERT INTO outbox VALUES (NULL, 'said:1', 'tea', NULL, NULL, ?, ?, 'ann',"
            " 0, 0, 1, 1, 1, NULL, NULL)",
            (json.dumps(body), now := last_instant(tmp_path)),
        )
    office = ConsoleOffice(tmp_path)
    office.clock.instant = now
    async with office:
        await office.wait(0)
        assert office.saying("Who made the tea")


def test_release_2s_purchases_and_whip_rounds_have_their_shares_in_the_spreadsheet(tmp_path):
    with reading_any_format(unpack("2-kitty", tmp_path)) as db:
        sheet = spreadsheets.write(export(db), tmp_path)[1]
    rows = csv.DictReader(sheet.read_text("utf-8-sig").splitlines())
    each = "ann {0}.00; bo {0}.00; cy {0}.00; di {0}.00".format
    assert [row["shares"] for row in rows] == ["", each(2), each(1), "", each(1), ""]


async def test_release_2s_daily_games_finish_on_their_old_deal_and_keep_their_streaks(tmp_path):
    then = json.loads((FIXTURES / "format-2-daily.json").read_text("utf-8"))["games"]
    with reading_any_format(unpack("2-daily", tmp_path)) as db:
        now = json.loads(json.dumps(export(db)))["games"]
    assert only_fields_of(then, now) == then
    assert [type(each["par"]) for each in now] == [int] * 11 + [type(None)]
    office = ConsoleOffice(tmp_path)
    office.clock.instant = last_instant(tmp_path)
    async with office:
        deck = office.game(12).deck
        await talk(
            office, "bo: party daily\nbo: [Draw] -> You drew\nann: party daily -> Streak: 6 days"
        )
        await talk(office, "ann: [Review] -> Turn 1: You drew\ndi: party daily -> same deal")
        assert office.game(13).deck[: len(deck)] == deck
        assert "Streak: 4 days" in (await play_daily(office, "bo"))[-1]
        assert office.game(12).deck == deck[: len(office.game(12).deck)]
        await talk(
            office, "bo: [Review] -> ✗\ncy: stats daily -> all: over 5 days. Streak 4, best 4"
        )


async def test_release_3s_kitty_rota_and_daily_party_carry_on(tmp_path):
    unpack("3-office", tmp_path)
    office = ConsoleOffice(tmp_path)
    office.clock.instant = last_instant(tmp_path)
    async with office:
        await office.room.press_label("bo", "Yes")
        assert balances(office) == {"bo": 1200, "di": -400, "former:1": -400}
        await talk(office, "di: draw -> marked you as having left\nann: party daily -> Streak: 2")
        assert "Par is 28" in (await play_daily(office, "bo"))[-1]
        await office.wait(2 * 86400)
        turns = [each["turns"][0]["player"] for each in office.club["chores"][0]["rounds"]]
        # Cy was at home on the Thursday, and so is first in line on the Friday.
        assert turns[:2] == ["bo", "ann"] and turns[2] != "cy" and turns[3] == "cy"
