"""What a round leaves behind, and how little it says."""

import re
from collections import Counter

import pytest
from discord import PermissionOverwrite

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


def top_level(office):
    return [each for each in office.shared() if not each.thread]


async def test_a_working_week_has_only_rounds_results_draws_and_one_post_for_notices(office):
    await office.say("ann", "chore crew dishwasher @ann @bo @cy")
    await office.say("ann", "chore schedule dishwasher daily 17:00")
    for day in range(5):
        await office.play(ann="2C", bo="QH", cy="9C")
        for line in ("fund spend £3 milk", f"settings window {day + 3}m"):
            await office.say("ann", line)
        await office.say("cy", "fund")
        await office.press("cy", "I've paid")
        await office.press("ann", "Yes")
        await office.wait(4 * 3600)
        await office.play(ann=None, bo=None, cy=None)
        await office.wait(20 * 3600 - 600)
    notices = office.saying("Club notices")
    kinds = Counter(each.text[0] for each in top_level(office))
    assert kinds == {"📌": 1, "🍵": 20, "🃏": 5}
    assert {each.thread for each in office.all_saying("spent £3.00")} == {notices.id}
    assert len(office.all_saying("was paid")) == 5 and office.all_saying("biscuits are due")


async def test_after_a_fortnight_notices_start_a_new_thread(office):
    for _ in range(2):
        await office.say("ann", "fund pay 1")
        await office.wait(15 * 86400)
        await office.say("ann", "drink tea")
        await office.wait(120)
    assert [each.id for each in top_level(office)] == [
        each.thread for each in office.all_saying("paid in")
    ]


async def test_notices_outlive_the_deletion_of_their_thread(chat):
    await chat.say("ann", "fund pay 1")
    if chat.platform == "discord":
        chat.env.backend.delete_channel(int(chat.shared()[0].id))
    await chat.delete(chat.shared()[0])
    await chat.say("ann", "fund pay 2")
    assert chat.saying("paid in £2.00").thread == chat.saying("Club notices").id


async def test_where_discord_allows_no_thread_a_notice_and_a_reminder_go_beside(discord):
    forbidden = PermissionOverwrite(create_public_threads=False)
    discord.room("flat", overwrites={discord.guild.default_role: forbidden})
    await discord.play("flat", ann="2C", bo="QH")
    await discord.say("ann", "fund pay 1", "flat")
    await discord.wait(86400 + 60)
    assert discord.all_saying("paid in") and discord.all_saying("biscuits are due")
    assert top_level(discord) == discord.shared() and not discord.all_saying("Club notices")


@pytest.mark.parametrize(
    ("line", "label", "words"),
    [("today", "Share", "Who is safe"), ("rules", "Post it as a picture", "How to play")],
)
async def test_the_same_thing_is_shared_once(office, line, label, words):
    for name in ("ann", "ann", "bo"):
        await office.say(name, line)
        said = await office.press(name, label)
        await office.restart()
    assert len(office.all_saying(words)) == 1 and "in the channel already" in said


async def test_what_has_changed_is_shared_again(office):
    for _ in range(2):
        await office.play(ann="2C", bo="9C")
        for line in ("stats", "stats", "today"):
            await office.say("bo", line)
        await office.press("bo", "Share")
        await office.say("ann", "sign")
    assert [len(office.all_saying(each)) for each in ("Who made", "Who is safe")] == [2, 2]
