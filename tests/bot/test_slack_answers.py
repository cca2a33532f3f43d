"""What Slack does that a hopeful reading of its docs would miss."""

import json

import pytest

from bot.chat.message import Bold, Code, Mention, When, say
from bot.chat.platform import SendFailure
from bot.config import Config
from bot.core.clock import ManualClock
from bot.slack import blocks
from bot.slack.socket_mode import SocketMode
from tests.conftest import offices
from tests.support import processes
from tests.support.remote import RemoteSlack
from tests.support.services import get, serving

pictured = offices("slack", pictures=True)


async def test_a_typed_command_is_always_answered(slack):
    await slack.say("ann", "draw")
    assert "You're in" in await slack.say("bo", "draw")
    assert "left" in await slack.say("bo", "leave")
    await slack.say("bo", "draw")
    (reply,) = await slack.deliver(slack.slack.mention("UBO", "CTEA", "leave"))
    assert "left" in reply.text


@pytest.mark.parametrize(("late_by", "raised"), [(60, True), (300, False)])
async def test_an_old_mention_raises_no_round(slack, late_by, raised):
    await slack.say("ann", "fund pay 5")
    mention = slack.slack.mention("UANN", "CTEA", "draw")
    await slack.wait(late_by)
    (reply,) = await slack.deliver(mention)
    assert bool(slack.open_round()) is raised is ("too late" not in reply.text)


@pytest.mark.parametrize(
    "error",
    [
        "accesslimited",
        "two_factor_setup_required",
        "team_access_not_granted",
        "message_limit_exceeded",
    ],
)
async def test_a_refusal_of_the_caller_holds_the_workspace_and_loses_nothing(slack, error, caplog):
    await slack.deal(ann="2C", bo="9C")
    slack.slack.fail("chat.postMessage", error, for_ever=True)
    slack.patient = False
    await slack.wait(400)
    assert slack.bot.held_servers() == 1 and error in caplog.records[-1].why
    slack.slack.script.clear()
    await slack.wait(60)
    assert slack.result_of(1).pings == {"ann"} and slack.bot.held_servers() == 0


async def test_health_fails_while_a_workspace_is_held(tmp_path, slack_api):
    settings = slack_api.settings | {"TEABOT_HEALTH_PORT": str(port := processes.free_port())}
    slack_api.fail("chat.postMessage", "accesslimited")
    async with serving(tmp_path, settings, ManualClock(0)):
        await slack_api.deliver(slack_api.command("UANN", "CTEA", "fund pay 5"))
        await slack_api.until(lambda: slack_api.count("chat.postMessage"))
        answers = [await get(port, "/health") for _ in range(20)]
    assert (answers[-1][0], json.loads(answers[-1][1])["held_servers"]) == (503, 1)


async def test_something_new_does_not_wait_out_a_long_hold(slack):
    await slack.deal(ann="2C", bo="9C")
    teams, slack.slack.teams, slack.patient = slack.slack.teams, {}, False
    await slack.wait(86400)
    slack.slack.teams = teams
    await slack.say("bo", "fund pay 5")
    await slack.wait(302)
    assert slack.saying("paid in") and slack.result_of(1)


def notification(message):
    return blocks.render(message, RemoteSlack.server, "", {})["text"]


def test_the_text_that_phones_show_has_every_line_in_plain_words_and_pings_first():
    message = say(
        (Bold("Biscuits"), " by ", When(0)),
        (Mention("U1", ping=True), " buys them"),
        headline="Tea",
        small=[Code("/tea sign")],
    )
    assert notification(message) == (
        "<@U1> buys them\nTea\nBiscuits by 01 Jan 00:00 UTC\n/tea sign"
    )


def test_no_ping_is_cut_from_a_long_text():
    text = notification(say(*(("é" * 300, Mention(f"U{n}", ping=True)) for n in range(20))))
    assert len(text.encode()) <= 4000 and all(f"<@U{n}>" in text for n in range(20))


async def test_the_whiteboards_reminder_is_a_post(slack):
    await slack.play(ann="2C", bo="9C")
    await slack.wait(3600)
    (reminder,) = [each for each in slack.slack.messages.values() if "blank" in each.first_text]
    assert (reminder.to, reminder.pinged) == (None, {"UANN"})


async def test_a_form_does_not_queue_behind_an_earlier_reply(slack):
    await slack.say("ann", "fund pay 5")
    await slack.say("ann", "me")
    panel, api = slack.reply, slack.slack
    release = api.hang("CTEA")
    await api.deliver(api.mention("UANN", "CTEA", "today"))
    await api.deliver(api.press("UANN", panel.raw, panel.controls["Set my usual"][0]))
    await api.until(lambda: api.modals, timeout=5)
    release.set()


async def test_a_form_that_does_not_open_says_so(slack):
    await slack.say("ann", "me")
    slack.slack.fail("views.open", "expired_trigger_id")
    assert "press the button again" in await slack.press("ann", "Set my usual")


async def test_retry_after_holds_uploads_too(pictured):
    await pictured.deal(ann="2C", bo="9C")
    pictured.slack.fail("files.getUploadURLExternal", 429)
    await pictured.wait(200)
    first, second = (
        at for name, at in pictured.slack.calls if name == "files.getUploadURLExternal"
    )
    assert second - first >= 7 and pictured.slack.kept_files()


async def test_posts_are_held_for_the_whole_workspace_once_two_channels_are_limited(slack):
    slack.slack.limited |= {"CA": 20, "CB": 20}
    slack.patient, start = False, slack.clock.now()
    for channel in "abc":
        await slack.say("ann", "party", channel)
    await slack.wait(19)
    assert slack.slack.count("chat.postMessage") == 2
    slack.slack.limited.clear()
    await slack.wait(5)
    assert [each.raw.posted_at - start for each in slack.all_saying("The lobby closes")] == [20] * 3


@pytest.mark.parametrize(
    ("error", "cause"),
    [(None, "is archived"), ("restricted_action_read_only_channel", "read-only")],
)
async def test_a_channel_that_no_invitation_would_mend_says_why(slack, error, cause):
    slack.slack.channels["CTEA"].archived = True
    slack.slack.fail("chat.postMessage", error)
    await slack.say("ann", "draw")
    assert cause in slack.messages()[-1].text and "/invite" not in slack.messages()[-1].text


async def test_a_socket_that_is_switched_off_says_so(slack):
    await slack.say("ann", "today")
    await slack.slack.drop_socket(warn=True, reason="link_disabled")
    with pytest.raises(SendFailure, match="Socket Mode is switched off"):
        await slack.connection.lost()


async def test_a_second_listener_is_named_but_not_a_refresh(slack, caplog):
    await slack.say("ann", "today")
    await slack.slack.drop_socket(warn=True)
    await slack.say("ann", "today")
    assert "another process" not in caplog.text
    second = SocketMode(slack.bot, Config(slack.data, slack.slack.settings))
    await second.start()
    await slack.say("ann", "today")
    await second.close()
    assert "another process is listening" in caplog.text


async def test_a_schedule_whose_thread_is_deleted_moves_to_the_channel_for_good(slack):
    await slack.say("ann", "fund pay 5")
    parent = slack.saying("paid in")
    await slack.deliver(slack.slack.mention("UANN", "CTEA", "schedule daily 10:30", parent.id))
    await slack.flush()
    await slack.delete(parent)
    await slack.wait_until("2027-03-02T10:30:10Z")
    assert slack.open_round().thread is slack.club["schedule_thread"] is None
    assert slack.showing("Pick a card").thread is None
