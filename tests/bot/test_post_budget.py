"""A message is posted at most twice, and pings once."""

import asyncio
from itertools import count

import pytest

from storage import outbox
from tests.support.processes import free_port
from tests.support.remote import connected, given_up, on_both, open_a_round_of_two, run_for
from tests.support.table_play import board_of, sit_down

HOUR = 3600


async def result_meets(slack, *failures, for_ever=False):
    """Returns the round's deadline, which has just passed."""
    await slack.deal(ann="2C", bo="9C")
    slack.slack.fail("chat.postMessage", *failures, for_ever=for_ever)
    slack.patient, closes_at = False, slack.open_round().closes_at
    await slack.wait(closes_at - slack.clock.now())
    return closes_at


async def test_a_slow_answer_is_waited_for(slack):
    slack.slack.late_by = 29
    await result_meets(slack, "late", for_ever=True)
    await slack.wait(200)
    assert [each.pings for each in slack.all_saying("makes the tea,")] == [{"ann"}]


@pytest.mark.parametrize(
    "failure",
    ["late", "drop-after", "internal_error-after", "fatal_error-after", "tea_spilt-after"],
)
async def test_an_unknown_outcome_is_repeated_once_a_minute_later_and_then_given_up(
    slack, failure, caplog
):
    before, closes_at = given_up("slack"), await result_meets(slack, failure, for_ever=True)
    for _ in range(3):
        await slack.restart(outage=25)
        await slack.wait(25)
    await slack.wait(HOUR)
    first, second = slack.all_saying("makes the tea,")
    assert (first.pings, second.pings) == ({"ann"}, set()) and "ann makes" in second.text
    assert 60 <= second.raw.posted_at - closes_at <= 75
    logged = [each.key for each in caplog.records if "given up" in each.message]
    assert logged == ["result:1", "unsigned:1"]
    assert given_up("slack") == before + 2 and not slack.read(outbox.pending)


@pytest.mark.parametrize(
    ("failures", "delay", "pings"),
    [
        ((429,), 7, {"ann"}),
        ((503, 503, "service_unavailable"), 7, {"ann"}),
        ((500,), 60, set()),
        (("drop", 503, 429), 74, set()),
    ],
)
async def test_only_a_post_that_may_have_shown_is_charged(slack, failures, delay, pings):
    closes_at = await result_meets(slack, *failures)
    await slack.wait(120)
    (result,) = slack.all_saying("makes the tea,")
    assert result.pings == pings and delay <= result.raw.posted_at - closes_at < delay + 1


async def test_a_post_that_never_connected_keeps_its_ping(slack):
    await slack.deal(ann="2C", bo="9C")
    client, slack.patient = slack.connection._platform.client, False
    address, client.base_url = client.base_url, f"http://127.0.0.1:{free_port()}/api/"
    await slack.wait(200)
    client.base_url = address
    await slack.wait(30)
    assert [each.pings for each in slack.all_saying("makes the tea,")] == [{"ann"}]


async def test_a_post_in_doubt_holds_up_no_other(slack):
    closes_at = await result_meets(slack, 500)
    await slack.say("bo", "party")
    await slack.wait(2)
    assert slack.saying("The lobby closes").raw.posted_at - closes_at < 2


async def test_whoever_asked_hears_of_a_post_that_is_given_up_in_doubt(slack):
    slack.slack.fail("chat.postMessage", 500, 500)
    await slack.say("ann", "party")
    assert (
        "can't tell whether" in slack.messages()[-1].text
        and slack.export()["games"][0]["status"] == "waiting"
    )


@pytest.mark.parametrize("platform", ["discord"])
async def test_discord_ignores_a_prompt_repeat_so_that_keeps_its_ping(remote, tmp_path):
    async with connected(remote, tmp_path) as bot:
        await open_a_round_of_two(remote, bot)
        remote.api.fail("post", 502)
        remote.api.fail("post", "drop", after=True)
        await run_for(bot, 120)
    (result,) = remote.ever_posted("makes the tea")
    assert len(result.pinged) >= 1


@on_both
async def test_a_message_that_can_never_be_edited_is_replaced_once(remote, platform, tmp_path):
    refusal = {"slack": ["edit_window_closed"], "discord": [403, 50013]}[platform]
    remote.api.fail(remote.EDIT, *refusal, for_ever=True)
    for life, user in enumerate(range(1, 4)):
        async with connected(remote, tmp_path, at=life * 10) as bot:
            await remote.say(user, 1, f"draw 15m <@{remote.person(9)}>" if life == 0 else "draw")
            await run_for(bot, 5)
            await remote.say(user + 3, 1, "draw")
            await run_for(bot, 5)
    old, new = remote.ever_posted("wants tea")
    assert (old.pinged, new.pinged) == ({remote.person(9)}, set())
    assert old.deleted and not new.deleted


async def test_a_post_that_lands_outside_its_deleted_thread_pings_once(slack):
    await slack.play(ann="2C", bo="9C")
    result = slack.result_of(1)
    await slack.delete(result)
    await slack.press("ann", "Tea's ready", on=result)
    told = [each for each in slack.slack.messages.values() if "thanks to" in each.first_text]
    assert [(each.pinged, each.deleted) for each in told] == [({"UBO"}, True), (set(), False)]


async def test_a_game_whose_thread_keeps_vanishing_moves_to_the_channel(chat):
    lobby = await sit_down(chat, "party 1d", "ann", "bo")
    if chat.platform == "slack":
        chat.slack.fail("response_url", 404, for_ever=True)
        chat.slack.fail("chat.update", "thread_not_found")
        chat.slack.fail("chat.postMessage", "thread_not_found", None, "thread_not_found")
    else:
        gone = {"status": 404, "code": 10003, "times": None}
        chat.env.inject_error("*", f"/channels/{lobby.id}/messages*", **gone)
        chat.env.inject_error("POST", "/channels/*/messages/*/threads", status=404, code=10008)
    await chat.press("ann", "Look at A and B")
    assert board_of(chat, 1).thread is None and "Waiting for bo" in board_of(chat, 1).text


@on_both
async def test_no_send_starts_while_shutting_down(remote, tmp_path):
    async with connected(remote, tmp_path) as bot:
        release = remote.api.hang(remote.channel(1))
        for _ in range(2):
            await remote.say(1, 1, "party")
        await remote.api.until(lambda: remote.api.count(remote.POST))
        closing = asyncio.create_task(bot.close())
        await asyncio.sleep(0)
        bot.clock.now = count(10).__next__
        release.set()
        await closing
    assert len(remote.ever_posted("The lobby closes")) == 1
    async with connected(remote, tmp_path, at=1000) as bot:
        await run_for(bot, 5)
    assert len(remote.ever_posted("The lobby closes")) == 2


@pytest.mark.parametrize("platform", ["slack"])
async def test_a_post_that_a_shutdown_cuts_short_counts_as_unknown(remote, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.core.bot.PATIENCE", 0)
    async with connected(remote, tmp_path) as bot:
        remote.api.hang(remote.channel(1))
        await remote.say(1, 1, "party")
        await remote.api.until(lambda: remote.api.count(remote.POST))
        await bot.close()
    monkeypatch.undo()
    async with connected(remote, tmp_path, at=1) as bot:
        await run_for(bot, 58)
        assert remote.api.count(remote.POST) == 1
        await run_for(bot, 2)
        assert remote.saying("The lobby closes")


@pytest.mark.parametrize("failure", [503, 429, "invalid_auth"])
async def test_trouble_that_lasts_is_tried_ever_less_often_and_then_given_up(slack, failure):
    before = given_up("slack")
    await result_meets(slack, failure, for_ever=True)
    await slack.wait(12 * HOUR)
    calls = slack.slack.count("chat.postMessage")
    await slack.wait(12 * HOUR)
    assert calls < 100 and slack.slack.count("chat.postMessage") - calls <= 13
    slack.clock.instant += 14 * 24 * HOUR
    await slack.wait(0)
    assert given_up("slack") > before and not slack.read(outbox.pending)


async def test_a_long_wait_ends_once_another_call_gets_through(slack):
    await result_meets(slack, 503, for_ever=True)
    await slack.wait(12 * HOUR)
    slack.slack.script.clear()
    await slack.say("bo", "fund pay 5")
    await slack.wait(20)
    assert slack.result_of(1).pings == {"ann"}


async def round_whose_answer_is_lost(remote, bot):
    if remote.server.platform == "slack":
        remote.api.channels[remote.channel(1)].member = True
        remote.api.fail(remote.POST, "drop-after")
    else:
        remote.api.fail(remote.POST, "drop", after=True)
    await remote.say(1, 1, "draw 15m")
    await bot.tasks.finish()


@on_both
async def test_a_press_on_a_stray_copy_counts_and_removes_that_copy(remote, tmp_path):
    async with connected(remote, tmp_path) as bot:
        await round_whose_answer_is_lost(remote, bot)
    # By then Discord has forgotten the nonce.
    async with connected(remote, tmp_path, at=200) as bot:
        await run_for(bot, 5)
        stray, kept = remote.saying("wants tea")
        await remote.press_first(2, kept)
        await run_for(bot, 5)
        assert not stray.deleted
        await remote.press_first(3, stray)
        await run_for(bot, 5)
    assert remote.saying("wants tea") == [kept] and players_in(kept) == 3


@on_both
async def test_a_press_on_a_post_in_doubt_saves_it_from_being_repeated(remote, tmp_path):
    async with connected(remote, tmp_path) as bot:
        await round_whose_answer_is_lost(remote, bot)
        await remote.press_first(2, *remote.saying("wants tea"))
        await run_for(bot, 200)
    (live,) = remote.ever_posted("wants tea")
    assert players_in(live) == 2 and remote.api.count(remote.POST) == 1


@on_both
@pytest.mark.parametrize("status", [502, 503])
async def test_an_outage_does_not_spend_the_last_post(remote, tmp_path, status):
    async with connected(remote, tmp_path) as bot:
        await open_a_round_of_two(remote, bot)
        remote.api.outage = status
        await run_for(bot, 400)
        remote.api.outage = None
        await run_for(bot, 60)
    assert len(remote.ever_posted("makes the tea")) == 1


async def test_a_stray_copy_of_a_message_that_has_since_been_removed_is_removed_too(slack):
    await slack.play(ann="2C", bo="9C")
    slack.slack.fail("chat.postMessage", "drop-after")
    await slack.wait(400)
    stray, kept = slack.all_saying("still blank")
    await slack.wait(HOUR)
    assert kept.raw.deleted and not stray.raw.deleted
    await slack.press("ann", "Sign the whiteboard", on=stray)
    assert stray.raw.deleted and "signed" in slack.result_of(1).text


def players_in(round):
    return len(round.text.split("In: ")[1].splitlines()[0].split(", "))
