"""One channel's trouble stays its own."""

import asyncio
import json

import pytest

from bot.chat.request import Place, Request, Typed
from bot.core.clock import ManualClock
from bot.core.flood import HEAVY_BURST
from bot.framework import registry
from bot.hosting import health
from storage import outbox
from storage.connection import in_transaction
from tests.support import processes
from tests.support.remote import connected, on_both, open_a_round_of_two, run_for
from tests.support.services import get, serving
from tests.support.table_play import board_of, sit_down


async def straight_to_the_core(office, name, text):
    place = Place(office.channel("tea"))
    request = Request(office.server, place, office.id(name), Typed(text), admin=True, name=name)
    return await office.bot.handle(request)


@on_both
@pytest.mark.parametrize("trouble", ["hangs", "is limited"])
async def test_a_channel_in_trouble_holds_up_no_other(remote, tmp_path, trouble):
    api = remote.api
    async with connected(remote, tmp_path):
        if trouble == "hangs":
            api.hang(remote.channel(1))
        else:
            api.limited[remote.channel(1)] = 600
        await remote.say(1, 1, "fund pay 5")
        await api.until(lambda: api.count("post") + api.count("chat.postMessage"))
        await remote.say(2, 2, "draw")
        await api.until(lambda: remote.saying("wants tea", 2), timeout=5)
        assert remote.saying("paid in") == []


@on_both
async def test_a_limited_channel_is_served_in_order_once_its_wait_is_over(remote, tmp_path):
    async with connected(remote, tmp_path) as bot:
        remote.api.limited[remote.channel(1)] = 20
        for pounds in (1, 2, 3):
            await remote.say(1, 1, f"fund pay {pounds}")
        await run_for(bot, 1)
        remote.api.limited.clear()
        await run_for(bot, 15)
        assert remote.saying("paid in") == []
        await run_for(bot, 10)
        assert [each.text.split("holds £")[1][0] for each in remote.saying("paid in")] == list(
            "136"
        )


async def test_twenty_parties_do_not_delay_a_round_in_a_quiet_channel(slack):
    slack.patient = False
    for table in range(1, 21):
        await slack.say(f"a{table}", "party 12s", f"games{'abcd'[table % 4]}")
        await slack.wait(1.1)
        lobby = slack.showing("Join")
        await slack.press(f"b{table}", "Join", on=lobby)
        await slack.press(f"a{table}", "Start", on=lobby)
    for _ in range(12):
        await slack.wait(11)
        # Or two missed turns would hand each seat to the house.
        await slack.bot.pool.run(
            slack.server,
            lambda db: in_transaction(db, lambda db: db.execute("UPDATE seats SET missed = 0")),
        )
    assert len(slack.read(outbox.pending)) < 200
    asked_at = slack.clock.now()
    await slack.say("ann", "draw", "quiet")
    assert slack.showing("Pick a card").raw.posted_at == asked_at

    # Nor do its edits wait behind those of lobbies.
    for table in range(1, 11):
        await slack.say(f"c{table}", "party", f"games{'abcd'[table % 4]}")
        await slack.wait(2)
        await slack.press(f"d{table}", "Join")
    await slack.say("bo", "draw", "quiet")
    await slack.wait(13)
    assert "In: ann, bo" in slack.showing("Pick a card").text


async def test_calls_to_a_round_neither_delay_its_result_nor_outlive_it(slack):
    await slack.say("ann", "drink tea")

    def subscribe(db):
        rows = [(f"UP{n}",) for n in range(2000)]
        db.executemany(
            "INSERT INTO players VALUES (1, ?, 'guest', 0, 0, 0, NULL, NULL, 0, 1)", rows
        )

    await slack.bot.pool.run(slack.server, lambda db: in_transaction(db, subscribe))
    slack.patient = False
    await slack.say("ann", "draw 30s")
    await slack.say("bo", "draw")
    closes_at = slack.open_round().closes_at
    await slack.wait(90)
    calls = [each.posted_at for each in slack.slack.messages.values() if "tea?" in each.text]
    assert len(calls) > 20 and max(calls) < closes_at
    assert slack.saying("makes the tea,").raw.posted_at - closes_at < 1.1


@pytest.mark.tracebacks
async def test_a_live_message_that_cannot_be_drawn_blocks_nothing(office, monkeypatch, caplog):
    await office.say("ann", "draw")
    monkeypatch.setitem(registry.REDRAWS, "round", lambda *_: 1 / 0)
    await office.say("bo", "draw")
    await office.say("cy", "fund pay 5")
    assert office.saying("paid in") and "ZeroDivisionError" in caplog.text
    await office.wait(120)
    assert office.saying("makes the tea,")


@pytest.mark.parametrize("platform", ["discord"])
async def test_a_game_plays_in_its_channel_when_discord_allows_no_more_threads(remote, tmp_path):
    remote.api.limits["thread"] = (1, 300)
    async with connected(remote, tmp_path) as bot:
        for table in (1, 2):
            await remote.say(table, 1, "party house 1")
            await remote.tap(table, 1, f"start:{table}")
            await run_for(bot, 3)
        await remote.say(3, 1, "draw")
        await run_for(bot, 1)
    assert len(remote.api.threads) == 1 and remote.api.faults == []
    assert len(remote.saying("Choose two", 1)) == len(remote.saying("wants tea", 1)) == 1


@pytest.mark.parametrize("platform", ["discord"])
@pytest.mark.parametrize(("status", "code"), [(429, 30046), (403, 50013)])
async def test_a_message_that_discord_will_not_edit_is_replaced_and_not_doubled(
    remote, tmp_path, status, code
):
    async with connected(remote, tmp_path) as bot:
        await remote.say(1, 1, "draw")
        await run_for(bot, 2)
        (old,) = remote.shared()
        remote.api.fail("edit", status, code, retry_after=3600)
        await remote.say(2, 1, "draw")
        await run_for(bot, 5)
    (new,) = remote.shared()
    assert new is not old and "user102" in new.text


@pytest.mark.parametrize("platform", ["discord"])
async def test_sending_carries_on_after_a_global_429(remote, tmp_path):
    async with connected(remote, tmp_path) as bot:
        remote.api.fail("post", 429, retry_after=0.01, **{"global": True})
        await remote.say(1, 1, "draw")
        await run_for(bot, 2)
    assert len(remote.saying("wants tea")) == 1


async def time_passes_until(clock, happened):
    """Returns the seconds that it took. The clock stands still while a connection is being made."""
    waiting, start = asyncio.ensure_future(happened), clock.now()
    while not (await asyncio.wait([waiting], timeout=0.2))[0]:
        clock.instant = max(clock.now(), min(clock.next_alarm, clock.now() + 10))
        clock.ring()
    waiting.result()
    return clock.now() - start


@on_both
@pytest.mark.tracebacks
async def test_failed_handshakes_are_tried_again_with_a_new_address(remote, platform, tmp_path):
    for _ in range(3 if platform == "slack" else 1):
        remote.api.fail("socket", 503)
    async with serving(tmp_path, remote.settings, clock := ManualClock(0)):
        assert await time_passes_until(clock, remote.api.connected.wait()) <= 30
        await remote.say(1, 1, "draw")
        await remote.api.until(lambda: remote.saying("wants tea"))
    assert remote.api.faults == []


@pytest.mark.parametrize("platform", ["discord"])
async def test_a_pending_timer_uses_the_new_client_after_a_503_at_the_start(remote, tmp_path):
    async with connected(remote, tmp_path) as bot:
        await open_a_round_of_two(remote, bot)
    remote.api.fail("gateway/bot", 503)
    async with serving(tmp_path, remote.settings, clock := ManualClock(119)):
        shown = remote.api.until(lambda: remote.saying("makes the tea,"))
        assert await time_passes_until(clock, shown) <= 30


@pytest.mark.parametrize("platform", ["slack"])
async def test_health_fails_while_a_message_is_overdue_or_the_socket_is_down(remote, tmp_path):
    settings = remote.settings | {"TEABOT_HEALTH_PORT": str(port := processes.free_port())}
    async with serving(tmp_path, settings, clock := ManualClock(0)):
        release = remote.api.hang(remote.channel(1))
        await remote.say(1, 1, "fund pay 5")
        await remote.api.until(lambda: remote.api.count("chat.postMessage"))
        assert (await get(port, "/health"))[0] == 200
        clock.instant = health.OVERDUE
        status, body = await get(port, "/health")
        assert (status, json.loads(body)["oldest_unsent_seconds"]) == (503, health.OVERDUE)
        assert f"oldest_unsent_seconds {health.OVERDUE}.0" in (await get(port, "/metrics"))[1]
        release.set()
        remote.api.fail("socket", 503)
        await remote.api.drop_socket()
        await remote.api.until(lambda: remote.api.count("apps.connections.open") == 2)
        assert json.loads((await get(port, "/health"))[1])["platforms"] == {"slack": False}


@pytest.mark.parametrize("words", ["stats me", "me erase"])
async def test_one_person_gets_only_a_few_costly_requests_a_minute(chat, words):
    await chat.play(ann="2C", bo="9C")
    chat.patient, replies = False, []
    await chat.say("bo", "me erase")
    question = chat.reply
    for _ in range(HEAVY_BURST + 1):
        erasing = words == "me erase"
        deed = chat.press("bo", "Erase my data", on=question) if erasing else chat.say("bo", words)
        replies.append(await deed)
    assert ["a minute each" in each for each in replies] == [False] * HEAVY_BURST + [True]
    assert "Made 2 cups" in await chat.say("ann", "stats me")


async def test_a_colleague_waits_behind_one_of_a_persons_requests_and_not_all(console):
    await console.say("ann", "draw")
    order = []

    async def ask(name, text):
        await straight_to_the_core(console, name, text)
        order.append(name)

    await asyncio.gather(*(ask("bo", f"drink tea {n}") for n in range(30)), ask("cy", "draw"))
    assert order.index("cy") <= 1


async def test_a_game_plays_in_a_slack_channel_that_has_no_threads(slack):
    slack.slack.channels["CTEA"].threads = False
    await sit_down(slack, "party", "ann", "bo")
    assert board_of(slack, 1).thread is None and slack.saying("being played here")
    await slack.press("ann", "Look at A and B")
    assert slack.reply.thread is None and slack.game().to_look == [1]
