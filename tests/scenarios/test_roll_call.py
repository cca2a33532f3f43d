"""Asking the platform who has gone and who is a bot, before anyone is billed or named."""

import pytest

from tests.scenarios.dialogue import talk
from tests.support.kitty import balances


@pytest.mark.parametrize(("typed", "owes"), [("fund spend £6 milk", -300), ("fund whip 2", -200)])
async def test_someone_who_left_discord_without_a_word_is_not_billed(discord, typed, owes):
    await discord.play(ann="2C", bo="9C", cy="KC")
    await discord.wait(86400)
    discord.env.backend.remove_member(discord.guild.id, int(discord.id("bo")))
    await discord.say("ann", typed)
    assert "bo" not in balances(discord) and balances(discord)["cy"] == owes


@pytest.mark.parametrize("robot", ["r2", "slackbot"])
async def test_a_slack_bot_can_be_neither_typed_nor_picked(slack, robot):
    slack.slack.users["UR2"] = {"is_bot": True}
    await slack.play(ann="2C", bo="9C")
    before = slack.dump()
    for line in ("chore crew bins @bo", "players add", "draw", "chore draw bins"):
        assert "is a bot" in await slack.say("ann", f"{line} @{robot}")
    await slack.say("ann", "fund")
    entered = {"amount": "2", "sharers": ["bo", robot]}
    assert "is a bot" in await slack.press("ann", "Note a purchase", entered)
    assert slack.dump() == before


async def test_a_platform_that_will_not_say_holds_nothing_up(slack):
    await slack.play(ann="2C", bo="9C")
    await slack.wait(8 * 86400)
    slack.slack.fail("users.info", "internal_error", for_ever=True)
    await talk(slack, "bo: fund spend £6 milk\nbo: chore crew bins @zed -> The crew for")
    assert balances(slack) == {"ann": -300, "bo": 300}
