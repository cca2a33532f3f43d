"""A picture goes with its message if it can, and its trouble costs only the picture."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.chat.message import Mention, say
from bot.chat.request import Place
from bot.core import picture_making
from bot.pictures.drawing import DrawingFailed
from storage import outbox, uploads
from storage.connection import reading_any_format
from tests.conftest import offices
from tests.support.remote import connected, given_up, on_both, open_a_round_of_two, run_for

slack, discord = offices("slack", pictures=True), offices("discord", pictures=True)
HOUR, DAY = 3600, 86400


async def result_after(office, seconds):
    """Returns the only result, and how long after its deadline it was posted."""
    closes_at, office.patient = office.open_round().closes_at, False
    await office.wait(closes_at + seconds - office.clock.now())
    (result,) = office.all_saying("makes the tea,")
    assert result.pings == {"ann"}
    return result, getattr(result.raw, "posted_at", 0) - closes_at


@pytest.mark.parametrize(
    ("scan", "delay", "in_message"), [(1, 2.05, True), (2, 2.05, True), (20, 2.05, False)]
)
async def test_a_result_waits_for_slacks_scan_or_its_picture_goes_in_the_thread(
    slack, scan, delay, in_message
):
    slack.slack.scan_time = scan
    await slack.deal(ann="2C", bo="9C")
    result, waited = await result_after(slack, 30)
    (file,) = slack.slack.kept_files()
    assert waited == pytest.approx(delay, abs=0.01) and bool(result.picture) is in_message
    assert file.shared_in == (None if in_message else ("CTEA", result.id))


async def test_nothing_waits_behind_a_result_that_waits_for_its_picture(slack):
    await slack.deal(ann="2C", bo="9C")
    slack.patient, closes_at = False, slack.open_round().closes_at
    await slack.wait(closes_at - slack.clock.now())
    await slack.say("bo", "party")
    assert slack.saying("The lobby closes").raw.posted_at == closes_at
    assert (
        not slack.all_saying("makes the tea,") and "Pick a card" not in slack.shared()[0].controls
    )


@on_both
async def test_a_slow_drawing_follows_its_text(remote, platform, tmp_path, monkeypatch):
    real, drawn = picture_making.draw, asyncio.Event()

    async def slowly(picture):
        await drawn.wait()
        return await real(picture)

    monkeypatch.setattr(picture_making, "draw", slowly)
    async with connected(remote, tmp_path, pictures=True) as bot:
        for user in (1, 2):
            await remote.say(user, 1, "draw")
        await run_for(bot, 119)
        edits = remote.api.count(remote.EDIT)
        bot.clock.instant = 120
        bot.clock.ring()
        await remote.api.until(lambda: remote.api.count(remote.EDIT) > edits)
        assert not remote.saying("makes the tea")
        bot.clock.instant = 123
        bot.clock.ring()
        await remote.api.until(lambda: remote.saying("makes the tea"))
        drawn.set()
        await run_for(bot, 60)
    (result,) = remote.ever_posted("makes the tea")
    if platform == "slack":
        assert [each.shared_in for each in remote.api.kept_files()] == [("C1", result.ts)]
    else:
        assert result.body["attachments"] and remote.api.count("edit") == edits + 2
    assert remote.api.faults == []


@pytest.mark.parametrize(
    "step", ["files.getUploadURLExternal", "upload", "files.completeUploadExternal"]
)
async def test_a_picture_outlasts_failed_uploads_and_a_restart(slack, step):
    await slack.deal(ann="2C", bo="9C")
    slack.slack.fail(step, 503, 503, 503)
    result, waited = await result_after(slack, 1)
    await slack.restart(outage=5)
    await slack.wait(120)
    assert waited == 0 and [each.shared_in for each in slack.slack.kept_files()] == [
        ("CTEA", result.id)
    ]


async def test_what_is_unsent_goes_out_at_a_start_that_begins_with_a_late_picture(slack):
    await slack.deal(ann="2C", bo="9C")
    slack.slack.fail("files.getUploadURLExternal", 503, for_ever=True)
    await result_after(slack, 5)
    slack.slack.fail("chat.postMessage", 503)
    await slack.say("bo", "party")
    assert not slack.all_saying("The lobby closes")
    await slack.restart(outage=60)
    assert slack.all_saying("The lobby closes")


async def test_a_share_whose_answer_is_lost_is_not_repeated(slack):
    await slack.deal(ann="2C", bo="9C")
    slack.slack.fail("files.completeUploadExternal", "drop-after", for_ever=True)
    await result_after(slack, HOUR)
    assert [bool(each.shared_in) for each in slack.slack.kept_files()] == [True]


@pytest.mark.parametrize(
    ("call", "refusal"),
    [("chat.postMessage", "blocked_file_type"), ("files.getUploadURLExternal", "missing_scope")],
)
async def test_a_refused_picture_is_given_up_and_the_text_keeps_its_ping(slack, call, refusal):
    await slack.deal(ann="2C", bo="9C")
    slack.slack.fail(call, refusal)
    before, (result, waited) = given_up("slack", "picture"), await result_after(slack, HOUR)
    assert result.picture is None and waited < 3 and given_up("slack", "picture") == before + 1
    assert slack.slack.count("files.getUploadURLExternal") == 1 and not slack.slack.kept_files()


@pytest.mark.parametrize("refusal", ["posting_to_channel_denied", "file_not_found", 500])
async def test_an_edit_that_fails_with_its_picture_goes_without(slack, refusal):
    await slack.play(ann="2C", bo="9C")
    slack.slack.fail("chat.update", *[refusal] * (3 if refusal == 500 else 1))
    await slack.say("ann", "sign")
    await slack.wait(HOUR)
    (result,) = slack.all_saying("makes the tea,")
    assert "signed" in result.text and not (result.picture or slack.slack.kept_files())


@on_both
async def test_a_result_that_can_never_be_edited_is_posted_once(remote, platform, tmp_path):
    refusal = {"slack": ["edit_window_closed"], "discord": [400, 50035]}[platform]
    async with connected(remote, tmp_path, pictures=True) as bot:
        await open_a_round_of_two(remote, bot)
        await run_for(bot, 200)
        remote.api.fail(remote.EDIT, *refusal, for_ever=True)
        edits = remote.api.count(remote.EDIT)
        for user in (1, 2):
            await remote.say(user, 1, "sign")
        await run_for(bot, 60)
        # With its picture, and then without.
        assert remote.api.count(remote.EDIT) == edits + 2
        await run_for(bot, HOUR)
    assert len(remote.ever_posted("makes the tea")) == 1


async def test_a_picture_that_cannot_be_drawn_is_given_up_in_the_end(discord, monkeypatch):
    async def broken(picture):
        raise DrawingFailed("the process that draws pictures ended")

    monkeypatch.setattr(picture_making, "draw", broken)
    await discord.deal(ann="2C", bo="9C")
    before, (result, _) = given_up("discord", "picture"), await result_after(discord, 100)
    assert not any(each.path.endswith(result.id) for each in discord.env.http_requests)
    await discord.wait(HOUR)
    assert given_up("discord", "picture") == before + 1 and discord.result_of(1).picture is None


async def test_erasure_deletes_slacks_files_however_old(slack):
    await slack.play(ann="2C", bo="9C", cy="KC")
    await slack.wait(DAY)
    await slack.play(ann="3C", bo="2C")
    await slack.wait(20 * DAY)
    await slack.say("ann", "drink tea")
    await slack.wait(60)
    theirs, other = slack.slack.kept_files()
    slack.slack.fail("files.delete", 503, "missing_scope", "tea_spilt")
    slack.patient = False
    await slack.say("cy", "me erase")
    await slack.press("cy", "Erase my data")
    await slack.wait(HOUR)
    assert theirs.deleted and slack.slack.kept_files() == [other] and "UCY" not in str(slack.dump())


async def test_a_file_that_someone_has_deleted_counts_as_deleted(slack, caplog):
    await slack.play(ann="2C", bo="9C")
    await slack.wait(HOUR)
    slack.slack.kept_files()[0].deleted = True
    await slack.say("bo", "me erase")
    await slack.press("bo", "Erase my data")
    assert slack.slack.count("files.delete") == 1 and "not deleted" not in caplog.text
    assert not slack.slack.kept_files() and not slack.read(outbox.pending)


def test_the_files_that_release_2_knew_can_be_deleted(tmp_path):
    path = shutil.copy(Path(__file__).parents[1] / "fixtures/format-2.db", tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE outbox SET picture = '0123456789abcdef:F0AB' WHERE key = 'result:1'")
    with reading_any_format(Path(path)) as db:
        (upload,) = uploads.UPLOADS.all(db)
    assert (upload.ref, upload.digest, upload.sent) == ("F0AB", "0123456789abcdef", True)
    assert {"ann", "bo"} <= set(upload.people)


async def test_on_discord_a_ping_is_plain_content_and_an_edit_keeps_its_highlight(discord):
    result = await discord.play(ann="2C", bo="9C")
    assert f"<@{discord.id('ann')}> makes the tea" in result.raw.content and result.picture
    await discord.press("ann", "Sign the whiteboard")
    edit = [each.json for each in discord.env.http_requests if each.path.endswith(result.id)][-1]
    assert list(map(str, edit["allowed_mentions"]["users"])) == [discord.id("ann")]
    assert not discord.result_of(1).raw.content and discord.result_of(1).picture


async def test_on_discord_a_ping_too_long_for_plain_content_is_completed_by_an_edit(discord):
    await discord.say("ann", "drink tea")
    long = say(*["very good tea " * 5] * 35, Mention(discord.id("ann"), ping=True))
    place = Place(discord.channel("tea"))
    await discord.bot._runtimes[discord.server].transact(
        lambda ctx: ctx.show("said:1", long, place)
    )
    await discord.wait(10)
    (result,) = discord.shared()
    post = [each.json for each in discord.env.http_requests if each.path.endswith("/messages")][-1]
    assert post["content"].startswith("<@") and "cut short" in post["content"]
    assert result.pings and len(result.text) > 2000 and "cut short" not in result.text
