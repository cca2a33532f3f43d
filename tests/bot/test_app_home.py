"""Slack's App Home."""


async def open_home(slack, name):
    event = {"type": "app_home_opened", "user": slack.id(name), "tab": "home"}
    await slack.deliver(slack.slack.event(event))
    return at_home(slack, name)


def at_home(slack, name):
    home = slack.slack.homes[slack.id(name)]
    return home.text, [each["text"]["text"] for each in home.elements if "text" in each]


async def press(slack, name, label):
    await slack.deliver(slack.slack.press_at_home(slack.id(name), label))
    return at_home(slack, name)


async def test_it_is_the_same_view_as_a_bare_tea(slack):
    await slack.play(ann="2C", bo="QH")
    await slack.say("ann", "")
    assert await open_home(slack, "ann") == (slack.reply.raw.text, list(slack.reply.controls))


async def test_a_door_takes_its_place_and_has_a_way_back(slack):
    await slack.play(ann="2C", bo="9C")
    home = await open_home(slack, "bo")
    assert "Who is safe" not in (await press(slack, "bo", "Games"))[0]
    await press(slack, "bo", "Learn by playing")
    assert await press(slack, "bo", "Home") == home


async def test_it_is_kept_fresh_for_half_an_hour_and_only_when_it_changes(slack):
    await slack.play(ann="2C", bo="9C")
    await slack.wait(100)
    await open_home(slack, "bo")
    await slack.say("ann", "draw")
    await slack.wait(3)
    assert "Join the round" in at_home(slack, "bo")[1]

    published = slack.slack.count("views.publish")
    await slack.say("ann", "drink tea")
    await slack.wait(3)
    assert slack.slack.count("views.publish") == published

    await slack.wait(130)
    assert "Join the round" not in at_home(slack, "bo")[1]
    await slack.wait(1800)
    await slack.say("ann", "draw")
    await slack.wait(3)
    assert "Join the round" not in at_home(slack, "bo")[1]


async def test_a_page_that_is_open_is_not_swept_away(slack):
    await slack.play(ann="2C", bo="9C")
    await open_home(slack, "bo")
    games = await press(slack, "bo", "Games")
    await slack.say("ann", "propose rule Mugs")
    await slack.wait(3)
    assert at_home(slack, "bo") == games


async def test_a_newcomer_acts_in_the_last_public_channel_and_never_a_private_one(slack):
    await slack.play("kitchen", ann="2C", bo="9C")
    await slack.play("secret", ann=None, bo="9C", cy="3C")
    await slack.wait(100)
    await open_home(slack, "di")
    await press(slack, "di", "A round of tea")
    assert slack.open_round().channel == "CKITCHEN"


async def test_opening_it_founds_no_club(slack):
    assert "in a channel to begin" in (await open_home(slack, "bo"))[0]
    assert slack.export()["clubs"] == []
