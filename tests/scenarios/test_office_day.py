"""A whole day, and the whiteboard's finer points."""


async def test_an_office_day_with_a_restart_across_midnight_and_a_clock_change(office):
    """London's clocks go forward at 01:00 UTC on Sunday 28 March 2027."""
    await office.wait_until("2027-03-27T09:00:00Z")
    await office.say("ann", "settings zone london")
    await office.play(ann="3C", bo="QH", cy="JOKER")
    await office.react("ann", "✍️", office.showing("Sign the whiteboard"))

    # Ann sits one out and keeps her exemption. The bot restarts with the fan open.
    await office.wait_until("2027-03-27T11:00:00Z")
    await office.deal(bo="8D", cy="2C")
    await office.restart(outage=20)
    await office.press("di", "Pick a card")
    await office.say("di", "leave")
    await office.wait(120)
    assert office.result_of(2).text.startswith("🍵 bo makes the tea,")

    # Bo forgets, and is reminded once.
    await office.wait_until("2027-03-27T15:00:00Z")
    # Slack has no sure private way, nor has Discord after the restart. The post removes itself.
    reminded = [each.to for each in office.messages() if "still blank" in each.text]
    assert reminded == ["bo"] * (office.platform == "console")
    result = await office.play(ann=None, bo="4S", di="KS")
    more = await office.more("di", result)
    assert "ann dealt, and was safe" in more and "not signed the whiteboard: bo" in more
    await office.press("bo", "Sign the whiteboard", on=result)
    today = await office.say("di", "exemptions")
    assert "bo made tea and signed" in today and "so safe all day: cy" in today
    assert "No longer safe: bo (didn't sign the whiteboard in time)\nBiscuits: bo, by" in today

    # Raised on Saturday and turned on Sunday, so Cy's Joker is yesterday's.
    await office.wait_until("2027-03-27T23:59:00Z")
    await office.play(cy="2D", di="JOKER", ann="6H")
    await office.say("cy", "sign")

    # Sunday is 23 hours long: 22:30 UTC is still in it, and 23:30 UTC is not.
    await office.wait_until("2027-03-28T22:30:00Z")
    await office.play(di="2H", ann="AC", ed="KC")
    await office.wait_until("2027-03-28T23:30:00Z")
    assert "Mon 29 Mar 2027" in await office.say("di", "exemptions")
    await office.play(di="2H", ann="AC")

    club = office.club
    assert [each["loser"] for each in club["rounds"]] == ["ann", "bo", "bo", "cy", "ed", "di"]
    assert [each["day"][-2:] for each in club["rounds"]] == ["27", "27", "27", "28", "28", "29"]
    # 48 hours are 48 hours, whatever the clocks do.
    assert club["duties"][0]["due_at"] == club["rounds"][0]["turned_at"].replace("-27T", "-29T")
    await office.press("bo", "Bought them")
    assert "Biscuits" not in await office.say("bo", "exemptions")
    await office.press("bo", "Share")
    assert office.saying("shared by bo").pings == set()


async def test_a_deadline_that_passed_during_an_outage_fires_once(office):
    await office.deal(ann="2C", bo="9C")
    await office.restart(outage=3600)
    await office.restart()
    assert len(office.all_saying("makes the tea")) == len(office.club["rounds"]) == 1


async def test_signing_after_the_next_round_is_raised_is_too_late(office):
    await office.play(ann="2C", bo="9C")
    await office.wait(90)
    await office.deal(bo="8D", ann="3C")
    assert "counts only if that one is abandoned" in await office.say("ann", "sign")
    await office.wait(120)
    assert office.club["rounds"][-1]["loser"] == "ann"


async def test_a_signature_made_during_an_abandoned_round_stands(office):
    await office.play(ann="2C", bo="9C")
    await office.wait(90)
    await office.say("bo", "draw")
    await office.say("ann", "sign")
    await office.wait(120)
    await office.play(ann=None, bo="8D", cy="9D")
    assert office.club["rounds"][-1]["dealers"] == ["ann"]


async def test_a_round_raised_within_a_minute_leaves_time_to_sign(office):
    await office.play(ann="2C", bo="9C")
    await office.deal(bo="8D", ann="3C")
    assert "Sign the whiteboard before the cards turn" in office.reply.text
    await office.press("ann", "Sign the whiteboard")
    await office.wait(120)
    assert office.club["rounds"][-1]["draws"] == [{"bo": "8D"}]


async def test_a_silent_h_covers_only_later_losses_and_shows_on_the_board(office):
    await office.play(ann="2C", bo="9C")
    await office.say("ann", "me")
    await office.press("ann", "Declare silent h")
    assert "ann: no standing order (silent “h”)" in await office.say("bo", "board")
    await office.wait(90)
    assert "Not safe, having not" in await office.more("bo", await office.play(ann="2C", bo="9C"))
    await office.wait(600)
    assert not any("still blank" in each.text for each in office.messages())
    await office.play(ann=None, bo="9C")
    assert office.club["rounds"][-1]["dealers"] == ["ann"]


async def test_nobody_need_sign_on_norwegian_independence_day_in_the_clubs_zone(office):
    await office.say("ann", "settings zone Asia/Tokyo")
    await office.wait_until("2027-05-16T20:00:00Z")
    assert "Norwegian Independence Day" in (await office.play(ann="2C", bo="9C")).text
    await office.wait(3 * 86400)
    await office.play(ann=None, bo="9C")
    assert office.club["rounds"][-1]["dealers"] == ["ann"]
