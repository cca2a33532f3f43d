"""Schedules, pings, records, stats, history and erasure."""

import json
import re

from bot.hosting.verify import report


async def test_a_scheduled_round_plays_if_joined_and_removes_itself_if_not(office):
    await office.say("ann", "settings zone Europe/Paris")
    await office.say("ann", "schedule weekdays 11:30 and 3pm")
    await office.wait_until("2027-03-02T10:30:01Z")
    for name in ("bo", "cy"):
        await office.press(name, "Pick a card")
    await office.wait_until("2027-03-02T14:00:01Z")
    assert "Nobody is in yet" in office.showing("Pick a card").text
    await office.wait(120)
    assert office.all_saying("Nobody is in") == office.all_saying("abandoned") == []
    assert [each["raised_at"] for each in office.club["rounds"]] == ["2027-03-02T10:30:00Z"]


async def test_a_scheduled_round_missed_in_an_outage_is_skipped(office):
    await office.say("ann", "schedule daily 10:30")
    await office.restart(outage=1830)
    assert office.open_round() is None
    await office.wait_until("2027-03-03T10:30:01Z")
    assert office.open_round()


async def test_pings_are_opt_in_and_keep_to_office_days_and_time_away(office):
    for name in ("bo", "cy", "di"):
        await office.say(name, "me ping on")
    await office.say("cy", "me days mon wed-fri")
    assert "Back on Wed 3 Mar 2027" in await office.say("di", "me away until 3 March")
    await office.say("ed", "drink tea")
    await office.say("ann", "draw")
    assert office.showing("Pick a card").pings == {"bo"}
    await office.wait(86400)
    await office.say("ann", "draw")
    assert office.showing("Pick a card").pings == {"bo", "cy", "di"}


async def test_a_record_that_falls_gets_a_fanfare_after_the_first_ten_rounds(office):
    for card in ("2C", *["3C"] * 9):
        assert "🏆" not in (await office.play(ann=card, bo="9C")).text
        await office.wait(90)
    await office.play(ann="2C", bo="9C", ed="JOKER")
    await office.wait(90)
    result = await office.play(cy="KS", bo="AC", di="JOKER")
    assert "The highest card ever to lose here! It beats the 2007 mark" in result.text
    assert "2 Jokers in a day, a record" in await office.more("bo", result)
    records = await office.say("bo", "records")
    assert "K♠, drawn by cy on Tue 2 Mar 2027 (round 12), against A♣, Joker" in records
    assert "4 September 2007" in records


async def test_stats_set_losses_beside_chance(office):
    await office.play(ann="2C", bo="9C")
    await office.wait(8 * 86400)
    await office.play(ann="2C", bo="QH", cy="JOKER", di="AS")
    await office.wait(90)
    await office.play(ann="9C", bo="3C")
    ann = await office.say("cy", "stats @ann")
    assert (
        "Made 6 cups in 2 rounds, and drank 3." in ann
        and "lost 2 on the cards, where chance predicts 1.2" in ann
    )
    assert "1 survived in a row now. The longest are 2 lost and 1 survived" in ann
    assert "Made 4 cups in 1 round, and drank 2." in await office.say("cy", "stats @ann week")

    await office.say("cy", "stats")
    board = office.saying("Who made the tea")
    assert "#2 bo: made 2 cups, drank 3" in board.text
    assert "#2 bo: made 2 cups, drank 3; lost 1 (" in await office.force("cy", "stats:tea-all")
    assert board.pings == set()


async def test_history_is_paged_and_a_round_can_be_verified_from_what_it_shows(office):
    for _ in range(11):
        await office.say("ann", "draw 30s")
        for name in ("bo", "cy"):
            await office.press(name, "Pick a card")
        await office.wait(100)
    assert re.findall(r"Round (\d+),", await office.say("di", "history")) == list(
        map(str, range(11, 1, -1))
    )
    assert re.findall(r"Round (\d+),", await office.press("di", "Older")) == ["1"]
    assert "has played 11" in await office.say("di", "history 12")

    shown = await office.say("di", "history 4")
    secret, hash = re.search(r"teabot verify (\S+) (\w+)", shown).groups()
    assert f"seal: {hash[:8]}" in office.saying("Round 4 is closed").text
    matches, lines = report(secret, hash, 0)
    fan = dict(re.findall(r"(\d+) (\w+)", "\n".join(lines[4:])))
    positions = re.findall(r"\(card (\d+)\)", shown)[:3]
    assert matches and [fan[at] for at in positions] == list(
        office.club["rounds"][3]["draws"][0].values()
    )
    assert not report(secret, hash[::-1], 0)[0]


async def test_erasing_a_player_leaves_no_trace_and_the_books_balance(office):
    await office.say("zebedee", "drink rooibos")
    await office.play(ann="2C", zebedee="QH", cy="9C")
    await office.say("zebedee", "biscuits bought 3")
    await office.wait(90)
    await office.play(ann="QH", zebedee="2C")
    await office.say("ann", "biscuits bought 4")
    await office.say("zebedee", "fund pay 5")
    await office.say("ann", "forfeit @zebedee round for hoarding")
    await office.say("ann", "propose rule Mugs are washed")
    await office.say("ann", "party house 1")
    await office.react("zebedee", "🍵", office.showing("Join"))
    await office.press("ann", "Start")
    await office.say("ann", "draw @zebedee")
    await office.press("zebedee", "Pick a card")

    await office.say("zebedee", "me erase")
    assert "Only a server admin" in await office.press("cy", "Erase my data", on=office.reply)
    await office.press("zebedee", "Erase my data")
    await office.wait(0)

    stored = b"".join(
        path.read_bytes() for path in office.server.path(office.data).parent.iterdir()
    )
    for trace in (office.id("zebedee"), "zebedee", "rooibos", "hoarding"):
        assert trace.encode() not in stored
    club = office.club
    assert "zebedee" not in json.dumps(office.export())
    assert (club["fund"], club["debts"]) == (
        500,
        [{"debtor": "cy", "creditor": "ann", "amount": 100}],
    )
    assert sum(each["amount"] for entry in club["ledger"] for each in entry["postings"]) == 0
    assert "a former player made 2 cups" in await office.say("cy", "history")
    await office.press("cy", "Yes")
    assert club["votes"][1]["status"] == "open" and office.club["votes"][1]["status"] == "passed"
    await office.say("ann", "fund settle")
    await office.say("ann", "annul")
    assert office.club["debts"] == []
