"""Erasing and merging, checked against every column of a file that a real office has filled."""

import asyncio
import re
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from games.tea_game.players import Player
from storage import columns, people
from storage.folder import CONSOLE
from tests.support import tour
from tests.support.console_office import ConsoleOffice

EVERYONE = ("bo", "cy", "di", "ed", "fay", "gus", "hal", "ann")
# A bar or an objection outlives an erasure.
HELD_AGAINST_THEM = {"people.id", "players.id"}
# The tour leaves nobody in these.
ONLY_ZOE_FILLS = {"rounds.invited", "rota.player", "chores.crew", "names.id", "deliveries.id"}


def tables(db):
    query = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return [name for (name,) in db.execute(query)]


def holding(office, *words):
    """Returns each column that holds any of these words, with a value that does."""
    pattern, found = re.compile(rf"\b({'|'.join(words)})\b"), {}

    def search(db):
        for table in tables(db):
            rows = db.execute(f"SELECT * FROM {table}")
            for row in rows:
                for (column, *_), value in zip(rows.description, row, strict=True):
                    if pattern.search(str(value)):
                        found[f"{table}.{column}"] = value

    office.read(search)
    return found


def declared(*kinds):
    """Returns the columns of exactly these kinds."""
    return {
        f"{table}.{name}" for table, name, kind in columns.holding(object) if type(kind) in kinds
    }


async def erase(office, name):
    await office.say(name, "me erase")
    await office.press(name, "Erase my data")


@pytest.fixture(scope="module")
def toured(tmp_path_factory):
    """The file and the time, after each stop of the tour."""
    folder, stops = tmp_path_factory.mktemp("toured"), []

    async def play():
        async with ConsoleOffice(folder / "data") as office:
            for stop in tour.STOPS:
                await stop(office)
                with closing(sqlite3.connect(path := folder / f"{stop.__name__}.db")) as copy:
                    office.read(lambda db, copy=copy: db.backup(copy))
                stops.append((path, office.clock.now()))

    asyncio.run(play())
    return stops


@asynccontextmanager
async def reopened(stop, folder):
    file, now = stop
    path = CONSOLE.path(folder / file.stem)
    path.parent.mkdir(parents=True)
    shutil.copyfile(file, path)
    office = ConsoleOffice(folder / file.stem)
    office.clock.instant = now
    async with office:
        yield office


async def test_at_any_stop_of_the_tour_erasing_leaves_nobodys_id(toured, tmp_path):
    tried = set()
    for stop in toured:
        async with reopened(stop, tmp_path) as office:
            for name in EVERYONE:
                tried |= set(holding(office, name))
                held = office.read(
                    lambda db, name=name: (
                        people.person(db, name).barred or people.player(db, 1, name).objected_to
                    )
                )
                await erase(office, name)
                left = holding(office, name)
                assert set(left) <= (HELD_AGAINST_THEM if held else set()), (stop, name, left)
    # tests/bot/test_sending_pictures.py erases people from uploads, and
    # tests/storage/test_formats.py from the debts of release 2.
    elsewhere = ONLY_ZOE_FILLS | {"uploads.people", "postings.owed_to"}
    assert declared(columns.Person, columns.People, columns.Within) - tried <= elsewhere


async def zoe_leaves_her_mark(office):
    """She types her word wherever the bot takes words, and leaves things under way."""
    await office.play(ann="2C", bo="9S", cy="KC")
    await tour.lines(office, "zoe: drink zebra tea; zoe: [Add my cup]; 900; zoe: draw; zoe: leave")
    await office.play(zoe="9C", bo="2S", cy="KD", di="8S")
    await tour.lines(
        office,
        """
        zoe: [I'll make it]; zoe: me away until 3 June; zoe: back; zoe: fund pay £2 zebra coins
        zoe: fund spend £70 zebra urn; ann: [Yes]; ann: forfeit @zoe zebra song because zebra noises
        """,
    )
    vote = office.showing("Yes")
    for voter in ("bo", "cy", "di"):
        await office.press(voter, "Yes", on=vote)
    await tour.lines(
        office,
        """
        zoe: propose rule No zebra mugs; zoe: [Withdraw]; zoe: propose rule More zebra mugs
        zoe: forfeit @bo zebra dance because zebra jokes; zoe: fund spend £80 zebra pot
        600; zoe: chore crew bins @zoe @bo; ann: chore draw bins @zoe
        bo: chore draw bins; ann: party; zoe: [Join]; ann: [Start]; ann: race
        """,
    )
    await office.react("zoe", "🍵", office.showing("Join"))
    await office.say("ann", "fund")
    await office.press("ann", "Treasurer", {"player": "zoe", "how": "zebra bank"})
    await office.say("di", "draw @zoe")


async def test_erasing_leaves_neither_an_id_nor_a_word_in_any_column(office):
    await zoe_leaves_her_mark(office)
    hers = office.id("zoe"), "zoe", "Zoe", "zebra"
    tried = set(holding(office, *hers))
    # The console keeps no display names, and only Slack puts an id in a delivery's.
    unfilled = {"slack": set(), "discord": {"deliveries.id"}}
    unfilled["console"] = {"deliveries.id", "names.id", "names.name"}
    assert (declared(columns.Words) | ONLY_ZOE_FILLS) - tried == unfilled[office.platform]

    await erase(office, "zoe")
    assert holding(office, *hers) == {}


async def test_erasing_takes_their_id_out_of_buttons_that_are_posted_or_not_yet(console):
    await console.play(ann="2C", bo="9S", cy="KC", di="8S")
    await tour.lines(console, "bo: [I'll make it]; di: [I'll make it]; cy: me erase")
    erasing = console.reply
    await erase(console, "bo")
    assert holding(console, "bo") == {}

    # The sender cannot run between the two, as the file takes them in the order of asking.
    offer = await console.find("cy", "I'll make it")
    await console.together([("cy", offer, "I'll make it"), ("cy", erasing, "Erase my data")])
    assert holding(console, "cy") == {}
    await console.restart()
    await console.press("ann", "Yes")
    assert console.club["rounds"][0]["made_by"] == "di"


async def test_erasing_keeps_only_a_bar_an_objection_and_what_the_club_has_passed(console):
    await console.play(ann="2C", bo="9S", cy="KC", di="8S")
    await tour.lines(
        console,
        """
        bo: drink cocoa; bo: me ping on; bo: me; bo: [Declare silent h]; bo: me away until 3 June
        bo: back; bo: me away 5 June; bo: me days mon tue; bo: propose rule Mugs are washed
        all: agree; cy: fund pay £1 coppers; bo: wfh; bo: chore crew bins @cy
        bo: me language de; ann: players bar @bo
        """,
    )
    held = "UPDATE players SET standing = 'held out', objected_to = 1, odd_pennies = 1 WHERE id = ?"
    await console.bot.pool.run(CONSOLE, lambda db: db.execute(held, ("bo",)))
    await tour.lines(console, "ann: players erase @bo; ann: [Erase their data]")
    assert console.read(lambda db: (people.person(db, "bo"), people.player(db, 1, "bo"))) == (
        people.Person("bo", barred=True),
        Player("bo", "held out", objected_to=True),
    )
    assert set(holding(console, "bo")) == HELD_AGAINST_THEM
    assert "Mugs are washed" in await console.say("ann", "rules")
    assert "ledger.note" in holding(console, "coppers")


async def test_merging_leaves_nothing_under_the_old_club_and_loses_no_history(toured, tmp_path):
    def census(db):
        counts = {
            each: db.execute(f"SELECT count(*) FROM {each}").fetchone()[0] for each in tables(db)
        }
        sums = ("sum(amount) FROM balances WHERE account = 'balance'", "sum(drawn) FROM jokers")
        return counts, [db.execute(f"SELECT {each}").fetchone()[0] for each in sums]

    def under_the_old_club(db):
        pointers = [
            (table, column, "1")
            for table in tables(db)
            for _, _, to, column, *_ in db.execute(f"PRAGMA foreign_key_list({table})")
            if to == "clubs"
        ]
        pointers += [("timers", "subject", "kind = 'schedule'"), ("clubs", "id", "1")]
        found = {
            f"{table}.{column}"
            for table, column, where in pointers
            if db.execute(f"SELECT 1 FROM {table} WHERE {column} = 1 AND {where}").fetchone()
        }
        return found | {
            name for (name,) in db.execute("SELECT name FROM notes WHERE name LIKE '% 1'")
        }

    async def give_it_to(channel):
        move = "UPDATE clubs SET channel = ? WHERE id = 1"
        await office.bot.pool.run(CONSOLE, lambda db: db.execute(move, (channel,)))

    async with reopened(toured[-1], tmp_path) as office:
        await office.wait(4 * tour.DAY)
        await office.play(ann="JOKER", cy="2C", di="9S")
        await tour.lines(office, "ann: chore crew bins @cy; ann: set window 4m; ann: fund pay 3")
        await office.say("ann", "schedule daily 16:00")
        # The console has one channel, so the toured club stands aside while a main one is founded.
        await give_it_to("upstairs")
        await office.play(ann="JOKER", cy="2C", di="9S")
        await office.say("ann", "fund pay 2")
        await give_it_to("tea")
        assert office.read(under_the_old_club) >= declared(columns.ClubId)
        counts, sums = office.read(census)

        await tour.lines(office, "ann: club merge; ann: [Merge it]")
        assert office.read(under_the_old_club) == set()
        after, sums_after = office.read(census)
    # Where both clubs had a row for one thing, one is left.
    folded = {
        "players",
        "exemptions",
        "records",
        "jokers",
        "balances",
        "members",
        "clubs",
        "timers",
    }
    shrunk = {table for table in counts if after[table] < counts[table]}
    assert (shrunk - folded, sums_after) == ({"before_round", "notes"}, sums)


@pytest.mark.parametrize(
    ("main", "upstairs", "merged"),
    [
        (["bins"], ["bins", "bins 2"], ["bins", "bins 3", "bins 2"]),
        (["bins", "bins 2"], ["bins 2", "bins"], ["bins", "bins 2", "bins 2 2", "bins 3"]),
        (["Bins!"], ["ｂｉｎｓ"], ["Bins!", "ｂｉｎｓ 2"]),
        (["b" * 40], ["b" * 40], ["b" * 40, "b" * 38 + " 2"]),
    ],
)
async def test_after_a_merge_each_chore_answers_to_a_name_of_its_own(slack, main, upstairs, merged):
    await slack.say("ann", "split", "upstairs")
    for channel, names in (("tea", main), ("upstairs", upstairs)):
        for name in names:
            await slack.say("ann", "chore", channel)
            await slack.press("ann", "Start a chore", {"name": name, "crew": ["ann", "bo"]})
    await slack.say("ann", "merge", "upstairs")
    await slack.press("ann", "Merge it")
    assert [each["name"] for each in slack.club["chores"]] == merged
    for name in merged:
        await slack.say("ann", f"chore draw {name}")
    assert [len(each["rounds"]) for each in slack.club["chores"]] == [1] * len(merged)
