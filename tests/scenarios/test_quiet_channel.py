"""What a round leaves behind, and how little it says."""

import re

DRINKS = {
    "ann": "tea, milk",
    "bo": "black coffee",
    "cy": "green tea",
    "di": "tea, milk",
    "ed": "tea",
}


def words_in(text):
    """A time counts as four, as the platforms write it."""
    text = re.sub(r"<t:\S+>", "Thu 4 Mar 10:02", text).replace(" UTC", "")
    return sum(any(map(str.isalnum, word)) for word in text.split())


async def test_thirty_rounds_leave_sixty_posts_and_no_long_hex(office):
    for name, drink in DRINKS.items():
        await office.say(name, f"drink {drink}")
    for round in range(30):
        await office.say("ann", "draw 30s")
        live = office.showing("Pick a card")
        await office.together([(name, live, "Pick a card") for name in list(DRINKS)[1:]])
        await office.wait(30)
        result = office.saying("makes the tea")
        if round % 4 and "Sign the whiteboard" in result.controls:
            await office.say(office.club["rounds"][-1]["loser"], "sign")
        for duty in (each for each in office.club["duties"] if not each["bought_at"]):
            await office.say(duty["holder"], "biscuits bought")
        await office.wait(7200)
    assert len(office.shared()) == 60
    assert not any(
        re.search("[0-9a-f]{20}", re.sub("<.*?>", "", each.text)) for each in office.shared()
    )


async def test_a_reminder_that_cannot_be_private_removes_itself(discord):
    await discord.play(ann="2C", bo="9C")
    await discord.restart()
    await discord.wait(310)
    assert discord.saying("still blank").pings == {"ann"}
    await discord.wait(600)
    assert len(discord.shared()) == 2


async def test_a_person_has_one_panel_for_a_round(office):
    await office.say("ann", "draw cocoa")
    for choice in ("Coffee", "Tea"):
        await office.press("ann", "Drink", choice, on=office.reply)
    (panel,) = (each for each in office.messages() if each.to == "ann")
    assert "Your order: Tea" in panel.text


async def test_a_press_that_the_channel_shows_gets_no_reply(office):
    await office.say("bo", "drink tea")
    await office.say("ann", "draw")
    assert await office.press("bo", "Pick a card") == ""


async def test_a_form_takes_one_line_of_text(office):
    await office.say("bo", "me")
    assert "@everyone *rooibos*" in (
        await office.press("bo", "Set my usual", "@everyone *rooibos*")
    ).replace("∗", "*")
    assert office.export()["people"][0]["drink"] == "@everyone *rooibos*"


async def test_it_says_once_what_it_is_for_when_it_is_invited(slack):
    joined = {
        "type": "member_joined_channel",
        "user": "U0TEABOT",
        "channel": "CTEA",
        "inviter": "UANN",
    }
    for _ in range(2):
        await slack.deliver(slack.slack.event(joined))
        await slack.flush()
    (hello,) = slack.shared()
    assert len(hello.text.splitlines()) == 3 and "A round of tea" in hello.controls


async def test_it_says_what_it_is_for_on_joining_a_server(discord):
    await discord.env.bot.on_guild_join(discord.env.bot.get_guild(discord.guild.id))
    await discord.flush()
    assert "I settle who makes the tea" in discord.shared()[0].text


async def test_the_app_homes_buttons_act_where_the_person_last_played(slack):
    await slack.play("kitchen", ann="2C", bo="9C")
    await slack.deliver(
        slack.slack.event({"type": "app_home_opened", "user": "UANN", "tab": "home"})
    )
    for label in ("Sign the whiteboard", "A round of tea"):
        await slack.deliver(slack.slack.press_at_home("UANN", label))
    assert slack.club["exemptions"][0]["signed"] and slack.open_round().channel == "CKITCHEN"
