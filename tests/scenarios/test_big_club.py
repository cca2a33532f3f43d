"""Two hundred players with long orders. The stand-in and simcord refuse anything oversized."""

from bot.chat.request import Place, Request, Typed

SCRIPTS = ["<&>*_`", "紅茶", "شاي", "🫖", "चाय", "@~|"]


async def test_a_club_of_200_stays_inside_the_limits_and_nothing_is_out_of_reach(office):
    people = [f"{'长名字' * 5}{n}" for n in range(200)]

    async def quietly(name, text):
        """Straight to the core, to keep the set-up quick."""
        place = Place(office.channel("tea"))
        await office.bot.handle(
            Request(office.server, place, office.id(name), Typed(text), admin=True, name=name)
        )

    await office.play(ann="2C", bo="9C")
    await office.say("bo", "me away until tomorrow")
    await office.say("ann", "propose pack from 2, 4 decks, 8 jokers")
    for n, name in enumerate(people):
        await quietly(name, f"drink {n} {SCRIPTS[n % 6] * 200}"[:206])
        await quietly(name, "me ping")
    await office.say("ann", "draw 15m")
    if office.platform != "slack":
        assert set().union(*(each.pings for each in office.shared())) >= set(people)
    for name in people:
        await quietly(name, "draw")
    await office.flush()
    assert " and 181 more" in office.showing("Pick a card").text
    await office.wait(900)

    await office.press("ann", "Details")
    read = office.reply.text
    while "Next" in office.reply.controls:
        read += await office.press("ann", "Next", on=office.reply)
    assert all(f"\n1 × {n} " in read for n in range(200)) and read.count("(card ") >= 200

    holder = office.club["duties"][0]["holder"]
    await office.say(holder, "biscuits bought 49.99")
    await office.say("ann", "propose rule " + "<&>" * 100)
    await office.say("ann", "forfeit @bo " + "&" * 200 + " for " + "*" * 200)
    for words in (
        "exemptions",
        "board",
        "players",
        "fund",
        "biscuits",
        "stats",
        "records",
        "history",
        "rules",
    ):
        assert await office.say(holder, words)
    await office.press(holder, "Share")
    await office.say(holder, "fund")
    await office.press(holder, "Members")
    await office.press(holder, "Back")
    await office.press(holder, "Settle up")
    await office.press(holder, "They've all paid me")
    await office.wait(86400)
    assert office.club["debts"] == []
    assert not [each.text for each in office.messages() if "(cut short)" in each.text]
