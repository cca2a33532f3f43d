"""What is particular to Discord."""

import asyncio

import discord as discord_py
import pytest
from yarl import URL

from bot.chat.controls import seal
from bot.config import Config
from bot.core.bot import Bot
from bot.core.clock import ManualClock
from bot.discord.components import escape
from bot.discord.gateway import PERMISSIONS, Gateway, invite_link
from bot.framework.registry import COMMANDS
from storage.folder import Server
from tests.support import mishaps
from tests.support.discord_stand_in import APPLICATION, GUILD, TOKEN
from tests.support.table_play import board_of, sit_down

DAY = 86400
POST = "POST", "/channels/*/messages"


def requests(office, method, ending):
    return [
        each
        for each in office.env.http_requests
        if each.method == method and each.path.endswith(ending)
    ]


def nodes(node):
    yield node
    for below in [*node.get("options", ()), *node.get("choices", ())]:
        yield from nodes(below)


async def test_the_tree_has_every_command_within_discords_limits_and_is_synced_only_once(discord):
    await discord.restart()
    (sync,) = requests(discord, "PUT", "/commands")
    tea, home = sync.json
    assert (home["name"], home["options"]) == ("teabot", [])
    assert sum(each.get("type") == 1 for each in nodes(tea)) - 1 == len(COMMANDS)
    assert len(tea["options"]) <= 25
    # Discord counts the longest translation of each.
    longest = [
        max(map(len, [each.get(field, ""), *(each.get(f"{field}_localizations") or {}).values()]))
        for each in nodes(tea)
        for field in ("name", "description", "value")
    ]
    assert sum(longest) <= 8000
    assert set(tea["description_localizations"]) == {"de", "es-ES", "es-419", "fr", "pt-BR"}
    assert not any(each.get("name_localizations") for each in nodes(tea))
    draw = next(each for each in tea["options"] if each["name"] == "draw")
    assert [each["type"] for each in draw["options"]] == [3, 4, 3, 3]


async def test_it_needs_no_privileged_intent(discord):
    intents = discord.env.bot.intents
    assert not (intents.members or intents.presences or intents.message_content)


@pytest.mark.parametrize(
    ("command", "option", "typed", "given", "offered"),
    [
        ("tea settings", "value", "lond", {"name": "zone"}, ["Europe/London"]),
        ("tea draw", "wait", "1", {}, ["1m", "10m", "15m"]),
        ("tea propose switch", "value", "", {"name": "red-queens"}, ["hearts", "both"]),
    ],
)
async def test_autocomplete(discord, command, option, typed, given, offered):
    ann, room = discord.member("ann"), discord.room("tea")
    choices = await ann.autocomplete(room, command, option, typed, **given)
    assert [each["value"] for each in choices] == offered


@pytest.mark.parametrize(
    ("command", "permission", "named"),
    [
        ("draw", "send_messages", "Send Messages"),
        ("party", "create_public_threads", "Create Public Threads"),
        ("race", "send_messages_in_threads", "Send Messages in Threads"),
    ],
)
async def test_a_missing_permission_is_named_and_opens_nothing(discord, command, permission, named):
    denied = discord_py.PermissionOverwrite(**{permission: False})
    discord.room("lobby", overwrites={discord.env.bot.user: denied})
    assert named in await discord.say("ann", command, "lobby")
    assert discord.open_round() is None and discord.export()["games"] == discord.shared() == []


async def test_a_403_is_never_retried_and_frees_the_club(discord):
    discord.env.inject_error(*POST, status=403, code=50013)
    await discord.say("ann", "draw")
    await discord.wait(600)
    assert len(requests(discord, "POST", "/messages")) == 1 and discord.open_round() is None
    word = discord.messages()[-1]
    assert word.to == "ann" and "called it off" in word.text and "Send Messages" in word.text


async def test_a_429_is_waited_out(discord):
    discord.env.inject_error(*POST, status=429)
    asked_at = discord.clock.now()
    await discord.say("ann", "draw")
    assert len(requests(discord, "POST", "/messages")) == 2 and discord.showing("Pick a card")
    assert discord.clock.now() - asked_at >= 5


async def test_it_is_not_offered_in_a_direct_message(discord):
    assert discord.env.create_user("di").available_commands() == ()
    assert "tea draw" in discord.member("ann").available_commands(discord.room("tea"))


async def test_a_retried_post_repeats_its_nonce_even_after_a_restart(discord):
    await discord.deal(ann="2C", bo="9C")
    discord.env.inject_error(*POST, status=503, times=2)
    discord.patient = False
    await discord.wait(discord.open_round().closes_at - discord.clock.now())
    discord.patient = True
    await discord.restart()
    live, *tries = (each.json for each in requests(discord, "POST", "/messages"))
    assert len(tries) == 3 and all(each["enforce_nonce"] for each in tries)
    (nonce,) = {each["nonce"] for each in tries}
    assert len(nonce) <= 25 and nonce != live["nonce"]
    assert len(discord.all_saying("makes the tea,")) == 1


@pytest.mark.parametrize("code", [30046, 50083], ids=["too old", "archived"])
async def test_a_board_that_cannot_be_edited_is_posted_afresh(discord, code):
    await sit_down(discord, "party", "ann", "bo")
    old = board_of(discord, 1)
    discord.env.inject_error("PATCH", f"/channels/*/messages/{old.id}", status=400, code=code)
    await discord.press("ann", "Look at A and B")
    new = board_of(discord, 1)
    assert new.id != old.id and new.thread == old.thread and "Waiting for bo." in new.text


async def test_a_repeated_interaction_changes_nothing(discord):
    await discord.say("ann", "draw")
    await discord.press("bo", "Pick a card")
    joining = discord.last_interaction
    await discord.say("bo", "leave")
    discord.env.backend.emit("INTERACTION_CREATE", joining)
    await discord.env.settle()
    assert discord.club["other_rounds"][0]["players"] == ["ann"]


async def test_when_storage_stalls_it_defers_and_answers_later(tmp_path, discord_api, monkeypatch):
    monkeypatch.setattr("bot.discord.client.ANSWER_WITHIN", 0)
    bot = Bot(tmp_path, ManualClock(0))
    gateway = Gateway(bot, Config(tmp_path, {"DISCORD_TOKEN": TOKEN}))
    await gateway.start()
    await discord_api.identified.get()
    async with mishaps.stalled(bot, Server("discord", GUILD)):
        asking = asyncio.create_task(discord_api.command(1, "draw"))
        await discord_api.deferred.wait()
    reply = await asking
    await bot.close(), await gateway.close()
    assert "You're in" in reply


@pytest.mark.parametrize("while_down", [False, True])
async def test_thirty_days_after_it_is_removed_the_file_is_deleted(discord, while_down):
    await discord.play(ann="2C", bo="9C")
    await discord.wait(DAY)
    if while_down:
        discord.env.bot.on_guild_remove = lambda _: asyncio.sleep(0)
    discord.env.backend.remove_guild(discord.guild.id)
    await discord.env.settle()
    await discord.restart()
    await discord.wait(29 * DAY)
    assert len(discord.club["rounds"]) == 1
    await discord.wait(DAY)
    assert not any(discord.data.glob("discord/*"))


def test_the_invite_link_asks_for_the_least(tmp_path):
    link = URL(invite_link(Config(tmp_path, {"DISCORD_TOKEN": f"Bot {TOKEN}"}))).query
    assert (link["client_id"], link["scope"]) == (APPLICATION, "bot applications.commands")
    assert int(link["permissions"]) == PERMISSIONS.value
    assert not PERMISSIONS & discord_py.Permissions.elevated() and not PERMISSIONS.mention_everyone


async def test_it_is_installed_on_servers_only_and_a_change_of_that_is_synced(discord):
    (sync,) = requests(discord, "PUT", "/commands")
    tea, home = sync.json
    assert all((each["integration_types"], each["contexts"]) == ([0], [0]) for each in sync.json)
    http, app = discord.env.bot.http, discord.env.bot.application_id
    await http.bulk_upsert_global_commands(app, [])
    await http.bulk_upsert_global_commands(app, [home, tea])
    await discord.restart()
    assert len(requests(discord, "PUT", "/commands")) == 3, "their order does not matter"
    await http.bulk_upsert_global_commands(app, [tea | {"integration_types": [0, 1]}, home])
    await discord.restart()
    assert len(requests(discord, "PUT", "/commands")) == 5


async def test_people_are_written_by_name_unless_they_are_pinged(discord):
    result = (await discord.play(ann="2C", bo="9C")).raw
    assert f"<@{discord.id('ann')}>" in repr(result) and discord.id("bo") not in repr(result)


async def test_hints_are_in_discords_syntax(discord):
    assert (
        "/tea help command:me" in await discord.say("ann", "help")
        and "Type /teabot" in discord.reply.text
    )
    assert "/tea biscuits list" in await discord.say("ann", "biscuits bought")


@pytest.mark.parametrize(
    ("typed", "escaped"),
    [("1. tea", "1\\. tea"), ("discord.gg/tea", "discord\u200b.gg/tea"), ("# tea", "\\# tea")],
)
def test_lists_headings_and_invites_stay_text(typed, escaped):
    assert escape(typed) == escaped


async def test_a_game_plays_in_a_channel_that_has_no_threads(discord):
    discord.env.inject_error("POST", "/channels/*/messages/*/threads", status=400, code=50024)
    await sit_down(discord, "party", "ann", "bo")
    assert board_of(discord, 1).thread is None and discord.saying("being played here")


async def test_in_a_private_thread_it_asks_to_be_mentioned(discord):
    await sit_down(discord, "party", "ann", "bo")
    discord.thread("inside", board_of(discord, 1).thread)
    discord.env.inject_error(*POST, status=403, code=50001)
    await discord.say("cy", "draw", "inside")
    assert "Mention me here" in discord.messages()[-1].text and discord.open_round() is None


async def test_voice_chat_user_installs_and_follow_ups_over_real_http(tmp_path, discord_api):
    bot = Bot(tmp_path, ManualClock(0))
    gateway = Gateway(bot, Config(tmp_path, {"DISCORD_TOKEN": TOKEN}))
    await gateway.start()
    theirs = discord_api.invocation(1, "draw") | {"authorizing_integration_owners": {"1": "1"}}
    assert "haven't been added" in await discord_api.deliver(theirs)

    in_voice = discord_api.invocation(1, "party", {"house": 1}, "77")
    in_voice["channel"] |= {"type": 2, "bitrate": 8000, "user_limit": 0}
    await discord_api.deliver(in_voice)
    await discord_api.deliver(discord_api.press(1, seal(Server("discord", GUILD), "start:1"), "77"))
    await bot.clock.run_to(2, bot.tasks.finish)
    assert discord_api.count("thread") == 0 and discord_api.count("post") == 2

    discord_api.fail("post", 403, 50013)
    slow = discord_api.invocation(2, "draw")
    acknowledge = discord_api.hang(slow["id"])
    await discord_api.send(slow)
    await discord_api.until(lambda: discord_api.count("post") == 3)
    acknowledge.set()
    await discord_api.until(lambda: "called it off" in discord_api.private[-1][1])
    await bot.close(), await gateway.close()
