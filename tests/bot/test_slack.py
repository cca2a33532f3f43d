"""What is particular to Slack over Socket Mode."""

import asyncio

import pytest

from bot.slack.manifest import EVENTS, SCOPES, manifest
from storage import outbox
from tests.support import mishaps
from tests.support.slack_rules import NEEDS_SCOPE
from tests.support.table_play import sit_down

DAY = 86400


async def test_it_joins_a_public_channel_and_offers_the_reaction(slack):
    await slack.say("ann", "draw")
    assert slack.slack.channels["CTEA"].member
    assert slack.showing("Pick a card").raw.reactions == ["tea"]


@pytest.mark.parametrize("words", ["", "today", "  TODAY! ", "*exemptions*"])
async def test_bare_tea_and_today_show_the_exemptions(slack, words):
    assert "Nobody is safe" in await slack.say("ann", words)


@pytest.mark.parametrize(("command", "games"), [("draw", []), ("party", ["abandoned"])])
async def test_a_private_channel_that_it_is_not_in_blocks_nothing(slack, command, games):
    slack.slack.channels["CBOARD"].private = True
    await slack.say("ann", command, "board")
    word = slack.messages()[-1]
    assert word.to == "ann" and "called it off" in word.text and "/invite @teabot" in word.text
    assert slack.open_round() is None and slack.shared() == []
    assert [each["status"] for each in slack.export()["games"]] == games
    assert "You're in" in await slack.say("bo", "draw")


async def test_a_direct_message_opens_nothing_but_still_answers_questions(slack):
    slack.slack.channels["CDM"].name = "directmessage"
    for words in ("draw", "party", "fund pay 5"):
        assert "in a channel" in await slack.say("ann", words, "dm")
    assert "Nobody is safe" in await slack.say("ann", "today", "dm")
    assert slack.open_round() is None and slack.club["ledger"] == slack.export()["games"] == []


async def test_a_repeated_delivery_changes_nothing_even_after_a_restart(slack):
    await slack.say("ann", "draw")
    live = slack.showing("Pick a card")
    deliveries = [
        slack.slack.command("UANN", "CTEA", "fund pay 5"),
        slack.slack.mention("UANN", "CTEA", "party"),
        slack.slack.press("UBO", live.raw, live.controls["Pick a card"][0]),
    ]
    await slack.deliver(*deliveries * 2)
    await slack.say("bo", "leave")
    before = slack.export()
    assert (slack.club["fund"], len(before["games"])) == (500, 1)
    await slack.restart()
    await slack.deliver(*deliveries)
    assert slack.export() == before


@pytest.mark.parametrize("first_added", [True, False])
async def test_of_two_reactions_that_arrive_out_of_order_the_later_wins(slack, first_added):
    await slack.say("ann", "draw")
    live = slack.showing("Pick a card").raw
    earlier = slack.slack.reaction(slack.id("bo"), live, "tea", first_added)
    later = slack.slack.reaction(slack.id("bo"), live, "tea", not first_added)
    for envelope in (later, earlier, later):
        await slack.deliver(envelope)
    assert ("bo" in slack.club["other_rounds"][0]["players"]) is not first_added


async def test_a_private_reply_has_a_second_way_through(slack):
    await slack.say("ann", "draw")
    slack.slack.fail("response_url", 500)
    assert "You're in" in await slack.press("bo", "Pick a card")
    assert slack.slack.count("chat.postEphemeral") == 1


async def test_a_revoked_token_is_named_once_and_results_wait_for_a_good_one(slack, caplog):
    await slack.deal(ann="2C", bo="9C")
    teams, slack.slack.teams, slack.patient = slack.slack.teams, {}, False
    await slack.wait(1000)
    assert not slack.connection.connected and slack.slack.count("chat.postMessage") < 6
    assert caplog.text.count("SLACK_BOT_TOKEN") == 1 and slack.read(outbox.pending)

    slack.slack.teams, slack.patient = teams, True
    await slack.restart()
    assert len(slack.all_saying("makes the tea,")) == 1 and slack.connection.connected


@pytest.mark.parametrize("warn", [True, False])
async def test_a_dropped_socket_is_replaced(slack, warn):
    await slack.say("ann", "draw")
    await slack.slack.drop_socket(warn=warn)
    assert "You're in" in await slack.press("bo", "Pick a card")
    assert slack.slack.count("apps.connections.open") == 2


async def test_when_storage_stalls_it_acknowledges_anyway_and_answers_later(slack):
    await slack.say("ann", "draw")
    slack.connection.listeners.replies.ack_within = 0
    async with mishaps.stalled(slack.bot, slack.server):
        ack = await slack.slack.deliver(slack.slack.command(slack.id("bo"), "CTEA", "draw"))
        assert not ack.get("payload")
    await slack.flush()
    assert slack.messages()[-1].to == "bo" and "You're in" in slack.messages()[-1].text


async def test_the_club_takes_its_founders_zone_and_the_first_round_says_so(slack):
    slack.slack.users["UBO"] = {"tz": "Asia/Tokyo"}
    await slack.say("bo", "draw")
    await slack.play(ann="2C")
    assert "Asia/Tokyo" in slack.saying("is closed").text
    assert slack.club["zone"] == "Asia/Tokyo"


async def test_an_admin_of_another_workspace_is_no_admin_here(slack):
    slack.slack.users["UBO"] = {"is_admin": True, "team_id": "T0GUESTS"}
    await slack.deliver(slack.slack.command("UBO", "CTEA", "draw", "T0GUESTS"))
    assert "Only a server admin" in await slack.say("bo", "cancel")
    assert [path.name for path in slack.data.glob("slack/*.db")] == ["T0OFFICE.db"]


@pytest.mark.parametrize("reinstalled", [False, True])
async def test_thirty_days_after_an_uninstall_the_file_is_deleted(slack, reinstalled):
    await slack.play(ann="2C", bo="9C")
    await slack.wait(DAY)
    await slack.deliver(slack.slack.event({"type": "app_uninstalled"}))
    if not reinstalled:
        slack.slack.teams.clear()
    await slack.wait(29 * DAY)
    assert len(slack.club["rounds"]) == 1
    await slack.wait(DAY)
    assert any(slack.data.glob("slack/*")) is reinstalled


def test_the_manifest_asks_only_for_what_is_used():
    for_events = {"commands", "reactions:read", "app_mentions:read"}
    assert {*SCOPES, "usergroups:read"} == {*NEEDS_SCOPE.values(), *for_events}
    socket, http = manifest(), manifest("https://tea.example/")
    assert socket["features"]["slash_commands"][0]["should_escape"]
    assert socket["settings"]["socket_mode_enabled"] and "https:" not in str(socket)
    assert not http["settings"]["socket_mode_enabled"]
    assert http["settings"]["event_subscriptions"] == {
        "bot_events": list(EVENTS),
        "request_url": "https://tea.example/slack/events",
    }


@pytest.mark.parametrize(
    "error",
    ["update_failed", "team_added_to_org", "org_login_required", "external_channel_migrating"],
)
async def test_an_error_that_passes_is_tried_again(slack, error):
    slack.slack.fail("chat.postMessage", error)
    slack.slack.fail("chat.update", error)
    await slack.say("ann", "draw")
    await slack.say("bo", "draw")
    (live,) = slack.shared()
    assert "ann, bo" in live.text and slack.slack.count("chat.update") == 2


async def test_a_hundred_who_join_by_reaction_are_named_and_only_the_loser_is_pinged(slack):
    await slack.play(ann="2C", bo="9C")
    await slack.say("ann", "propose pack double")
    await slack.press("bo", "Yes")
    await slack.say("ann", "draw")
    live = slack.showing("Pick a card").raw
    await slack.deliver(*(slack.slack.reaction(slack.id(f"p{n}"), live, "tea") for n in range(100)))
    await slack.wait(600)
    round, result = slack.club["rounds"][-1], slack.saying("makes the tea,")
    assert len(round["players"]) == 101
    assert result.pings == {round["loser"], *round["biscuits"]}
    assert "someone" not in result.text and "UP" not in result.text


async def test_a_name_is_remembered_across_a_restart_and_erased_with_its_owner(slack):
    slack.slack.users["UBO"] = {"profile": {"display_name": "Boadicea"}}
    await slack.deal(ann="2C", bo="9C")
    await slack.restart()
    slack.slack.fail("users.info", *[503] * 9)
    await slack.wait(120)
    assert "Boadicea" in slack.saying("makes the tea,").text
    await slack.say("bo", "me erase")
    await slack.press("bo", "Erase my data")
    assert "Boadicea" not in str(slack.dump())


async def test_a_seat_is_committed_before_its_acknowledgement_and_named_later(slack):
    await slack.say("ann", "party")
    slack.slack.users[slack.id("zed")] = {"profile": {"display_name": "Zedekiah"}}
    # users.info names no channel.
    slack.slack.hanging[None] = answered = asyncio.Event()
    await slack.slack.deliver(slack.slack.reaction("UZED", slack.showing("Join").raw, "tea"))
    seated = slack.export()["games"][0]["players"]
    answered.set()
    await slack.wait(5)
    assert seated == ["ann", "zed"]
    await slack.more("ann", slack.showing("Join"))
    assert "Remove Zedekiah" in str(slack.reply.controls)


async def test_someone_from_another_workspace_is_told_to_mention_the_bot(slack):
    await slack.deal(ann="2C")
    live = slack.showing("Pick a card")
    await slack.wait(120)
    press = slack.slack.press("UVISITOR", live.raw, live.controls["Pick a card"][0])
    press["payload"]["user"]["team_id"] = "T0GUESTS"
    (reply,) = await slack.deliver(press)
    assert "@teabot draw" in reply.text and "/tea" not in reply.text


async def test_a_private_channel_is_not_linked_though_its_id_and_name_look_public(slack):
    await slack.deliver(slack.slack.mention("UANN", "CSECRET", "draw"))
    await slack.flush()
    assert "closes" in await slack.say("bo", "draw") and "CSECRET" not in repr(slack.reply.raw)


async def test_a_hand_is_dealt_to_its_tables_thread_and_not_to_the_last_place_pressed(slack):
    await sit_down(slack, "race", "ann", "bo")
    notice = slack.showing("IT'S TEA TIME!")
    await slack.press("ann", "IT'S TEA TIME!", on=notice)
    await slack.say("ann", "today", "kitchen")
    await slack.press("bo", "IT'S TEA TIME!", on=notice)
    hand = slack.showing("Draw one", "ann").raw
    assert (hand.channel, hand.thread) == ("CTEA", notice.thread)
