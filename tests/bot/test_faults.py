"""Breaking it on purpose."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from bot.chat.controls import seal
from bot.chat.request import Place, Request, Typed
from bot.core.flood import BURST
from bot.framework.context import MOST_UNPOSTED
from storage.folder import Server, with_journals
from storage.wake_index import FILE_NAME
from tests.support import mishaps
from tests.support.command_lines import Barrage
from tests.support.kills import Ordeal
from tests.support.table_play import sit_down

DAY = 86400
unix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs fork or setrlimit")


@unix_only
@pytest.mark.parametrize("platform", ["slack", "discord"])
async def test_kills_lose_nothing_and_double_nothing(tmp_path, platform):
    figures = await Ordeal(tmp_path, 1, platform).run(kills=5)
    assert all(figures[each] for each in ("rounds", "payments", "table moves"))


async def test_generated_lines_and_forged_controls_break_nothing(office):
    tally = await Barrage(office, seed=1).run(
        {"console": 600, "slack": 300, "discord": 60}[office.platform]
    )
    assert 0.2 < tally["refused"] / (tally["lines"] + tally["presses"]) < 0.8


async def test_a_control_from_another_server_or_a_garbled_one_changes_nothing(office):
    await office.say("ann", "draw")
    live, before = office.showing("Pick a card"), office.dump()
    forged = [seal(office.server, each) for each in ("join", "join:x", "join:1:1", "fly:1")]
    for id in [seal(Server(office.platform, "2"), "join:1"), "join:1", "x" * 100, *forged]:
        assert "don't recognise" in await office.press_id("bo", live, id)
    assert office.dump() == before


async def test_a_locked_file_refuses_cleanly_and_its_timers_fire_when_it_is_free(office):
    await office.deal(ann="2C", bo="9C")
    before, office.patient = office.dump(), False
    with mishaps.locked(office):
        assert "locked by another program" in await office.say("cy", "draw")
        await office.wait(130)
    assert office.dump() == before
    office.patient = True
    await office.wait(10)
    assert len(office.all_saying("makes the tea,")) == 1


@unix_only
async def test_a_full_disk_refuses_cleanly_and_loses_nothing(office):
    await office.deal(ann="2C", bo="9C")
    before, office.patient = office.dump(), False
    with mishaps.disk_full():
        reply = await office.say("ann", "fund pay 5")
        await office.wait(130)
    assert "disk is full" in reply and office.dump() == before
    office.patient = True
    await office.wait(10)
    await office.say("ann", "fund pay 7")
    assert office.club["fund"] == 700 and len(office.all_saying("makes the tea,")) == 1


@mishaps.needs_root
async def test_a_wrong_owner_is_named_and_the_bot_goes_on_once_it_is_mended(chat, caplog):
    await chat.say("ann", "fund pay 5")
    await chat.restart(outage=5)
    await chat.bot.pool.close()
    mishaps.give_away(chat.data)
    os.chown(path := chat.server.path(chat.data), 0, 0)
    path.chmod(0o644)
    chat.patient = False
    with mishaps.as_the_service():
        refused = await chat.say("ann", "fund pay 1")
        os.seteuid(0), mishaps.give_away(chat.data), os.seteuid(mishaps.NOBODY)
        await chat.say("ann", "fund pay 2")
    assert "not allowed to write" in refused and chat.club["fund"] == 700
    why = f"{path}: {path.name} belongs to root, and teabot is running as nobody"
    assert [each.why for each in caplog.records if each.message == "storage failed"] == [why]


async def test_a_corrupt_file_takes_out_only_its_own_server_and_is_named(chat, caplog):
    await chat.deal(ann="2C", bo="9C")
    await chat.stop()
    path, neighbour = chat.server.path(chat.data), Server(chat.platform, "2")
    shutil.copy(path, neighbour.path(chat.data))
    path.write_bytes(spoilt := b"crumbs" * 100 + path.read_bytes()[600:])
    chat.patient = False
    await chat.start()
    await chat.wait(130)
    assert "teabot doctor" in await chat.say("ann", "draw")
    reply = await chat.bot.handle(Request(neighbour, Place("1"), "1", Typed("drink tea")))
    assert reply.lines == (("On the kitchen board: tea",),)
    assert path.read_bytes() == spoilt
    assert sum(str(path) in getattr(each, "why", "") for each in caplog.records) == 1


@pytest.mark.parametrize("left", [None, b"crumbs" * 1000])
async def test_timers_outlive_a_lost_or_corrupt_wake_index(console, left):
    await console.deal(ann="2C", bo="9C")
    await console.stop()
    for path in with_journals(console.data / FILE_NAME):
        path.unlink(missing_ok=True)
    if left:
        (console.data / FILE_NAME).write_bytes(left)
    await console.start()
    await console.wait(120)
    assert console.saying("ann makes the tea")


@pytest.mark.parametrize("from_the_start", [False, True])
async def test_a_locked_wake_index_fails_no_tap_and_loses_no_timer(
    office, from_the_start, monkeypatch
):
    monkeypatch.setattr("storage.wake_index._WAIT_AT_THE_START", 0)
    monkeypatch.setattr("storage.wake_index._WAIT_IN_A_TAP", 0)
    await office.say("ann", "drink tea")
    await office.restart()
    await office.wait(120)
    if from_the_start:
        await office.stop()
    with closing(sqlite3.connect(office.data / FILE_NAME)) as other_program:
        if from_the_start:
            other_program.execute("PRAGMA locking_mode = EXCLUSIVE")
        other_program.execute("BEGIN EXCLUSIVE")
        if from_the_start:
            await office.start()
        assert "You're in" in await office.say("ann", "draw")
        await office.say("bo", "draw")
    await office.restart(outage=600)
    assert office.saying("makes the tea,")


async def test_one_person_flooding_is_slowed_and_nobody_else_is(chat):
    await chat.say("ann", "draw")
    live, chat.patient = chat.showing("Pick a card"), False
    await chat.together([("bo", live, "Pick a card")] * BURST)
    assert "Steady on" in await chat.say("bo", "leave")
    assert "You're in" in await chat.press("cy", "Pick a card", on=live)
    await chat.wait(1)
    await chat.say("bo", "leave")
    assert chat.club["other_rounds"][0]["players"] == ["ann", "cy"]


async def test_a_flood_of_announcements_is_bounded_and_holds_up_no_result(chat):
    await chat.deal(ann="2C", bo="9C")
    chat.patient = False
    replies = [await chat.say("cy", "fund pay 1p") for _ in range(MOST_UNPOSTED + 5)]
    assert "waiting to be posted" in replies[-1]
    await chat.say("ann", "reveal")
    await chat.wait(1.1)
    assert chat.saying("ann makes the tea")
    await chat.wait(60)
    paid = sum("in the book" in each for each in replies)
    assert len(chat.all_saying("cy paid in")) == chat.club["fund"] == paid


async def test_a_file_grows_only_with_its_history(office):
    def rows():
        count = "SELECT count(*) FROM {}".format
        tables = ("outbox", "deliveries", "timers")
        return office.read(lambda db: [db.execute(count(each)).fetchone()[0] for each in tables])

    await office.play(ann="2C", bo="QH")
    await office.say("ann", "propose rule No oat milk")
    await sit_down(office, "party", "ann", "bo")
    assert rows()[0] >= 5 and rows()[2] > 3
    await office.wait(24 * DAY)
    await office.say("ann", "drink tea")
    await office.wait(60)
    assert rows() == [0, office.platform != "console", 0]
