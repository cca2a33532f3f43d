"""What Discord does that a hopeful reading of its docs would miss."""

import discord as discord_py
import pytest

from bot.chat.message import say
from bot.chat.request import Place
from tests.conftest import offices
from tests.support import mishaps
from tests.support.discord_stand_in import GUILD
from tests.support.remote import connected, run_for
from tests.support.table_play import board_of, sit_down

pictured = offices("discord", pictures=True)
over_http = pytest.mark.parametrize("platform", ["discord"])


@pytest.mark.parametrize(
    ("command", "option", "typed", "given"),
    [
        ("fund pay", "amount", "5", {}),
        ("draw", "wait", "5m", {}),
        ("settings", "value", "mondays 9:15", {"name": "schedule"}),
        ("settings", "value", "x" * 97, {"name": "schedule"}),
    ],
)
async def test_an_autocomplete_label_does_what_its_value_does(
    discord, command, option, typed, given
):
    ann, room = discord.member("ann"), discord.room("tea")
    first, *_ = await ann.autocomplete(room, f"tea {command}", option, typed, **given)
    assert first["value"] == typed and len(first["name"]) <= 100
    assert ("→" in first["name"]) is (len(typed) < 90)
    heard, handle = [], discord.bot.handle
    discord.bot.handle = lambda request: heard.append(request.act.options) or handle(request)
    await ann.slash(room, f"tea {command}", **given, **{option: first["name"]})
    assert heard == [given | {option: typed}]


async def in_a_thread(office, channel="tea"):
    """Makes "post" the name of a thread there."""
    await office.say("ann", "party house 1", channel)
    await office.press("ann", "Start")
    office.thread("post", thread := board_of(office, 1).thread)
    return thread


async def test_a_schedule_a_chore_and_a_reminder_stay_in_their_thread(discord):
    thread = await in_a_thread(discord)
    await discord.say("ann", "schedule daily 10:30", "post")
    assert "in a thread of" in await discord.say("ann", "settings")
    await discord.say("ann", "chore crew dishes @ann @bo", "post")
    await discord.say("ann", "chore schedule dishes daily 10:30", "post")
    await discord.play("post", ann="2C", bo="QH")
    before = len(discord.shared())
    await discord.restart()
    await discord.wait_until("2027-03-03T10:30:10Z")
    later = discord.shared()[before:]
    assert discord.open_round().thread == thread and {each.thread for each in later} == {thread}
    assert all(any(words in each.text for each in later) for words in ("dishes", "iscuits"))


@pytest.mark.parametrize("code", [160006, 160007, 200001])
async def test_a_game_whose_thread_is_refused_plays_in_the_channel(discord, code):
    discord.env.inject_error("POST", "/channels/*/messages/*/threads", status=400, code=code)
    await sit_down(discord, "party", "ann", "bo")
    assert board_of(discord, 1).thread is None and discord.saying("being played here")


async def test_a_thread_of_a_read_only_channel_gets_its_picture(pictured):
    await in_a_thread(pictured)
    channel = pictured.env.bot.get_channel(int(pictured.channel("tea")))
    with pictured.env.time_context():
        denied = discord_py.PermissionOverwrite(send_messages=False)
        await channel.set_permissions(channel.guild.me, overwrite=denied)
    await pictured.env.settle()
    assert not channel.permissions_for(channel.guild.me).attach_files
    assert (await pictured.play("post", ann="2C", bo="9C")).picture


@over_http
async def test_a_webhook_that_answers_404_is_forgotten(remote, tmp_path):
    async with connected(remote, tmp_path) as bot:
        await remote.say(1, 1, "draw")
        await run_for(bot, 1)
        remote.api.fail("webhook", 404, 10015, for_ever=True)
        platform, place = bot._platforms["discord"], (remote.channel(1), None)
        panel = say("Your cards", panel="round:1")
        for _ in range(10):
            assert not await platform.whisper(GUILD, Place(*place), remote.person(1), panel)
    # Once for the panel, and once for a new message.
    assert sum(name.startswith("webhooks") for name, _ in remote.api.calls) == 2


@over_http
async def test_a_form_that_is_too_late_to_open_says_so(remote, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.discord.client.ANSWER_WITHIN", 0)
    async with connected(remote, tmp_path) as bot:
        async with mishaps.stalled(bot, remote.server):
            await remote.tap(1, 1, "usual")
        await remote.api.until(lambda: remote.api.private)
    assert "press the button again" in remote.api.private[-1][1]


@over_http
@pytest.mark.parametrize(
    ("named", "why"), [("<@900>", "user900 is a bot"), ("<@&77>", "That is a role")]
)
async def test_a_bot_or_a_role_is_refused_by_what_it_is(remote, tmp_path, named, why):
    remote.api.bots = {"900"}
    async with connected(remote, tmp_path) as bot:
        for command, options in [
            ("chore crew", {"name": "dishes", "people": f"<@101> {named}"}),
            ("draw", {"invite": named}),
        ]:
            assert why in await remote.api.deliver(remote.api.invocation(1, command, options))
        await run_for(bot, 5)
    assert remote.shared() == []


async def test_a_bot_that_is_picked_from_the_list_is_refused(discord):
    ann, robot = (
        discord.member("ann"),
        discord.guild.add_member(discord.env.create_user("r2", bot=True)),
    )
    reply = await ann.slash(discord.room("tea"), "tea stats", player=robot)
    assert "r2 is a bot" in repr(reply.response._message.components)
