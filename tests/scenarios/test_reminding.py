"""Remind. Ann and Cy each owe £2, and Bo is £4 out of pocket."""

import pytest

from tests.scenarios.dialogue import talk

DAY = 86400
only_the_console = pytest.mark.parametrize("office", ["console"], indirect=True)


@pytest.fixture
async def club(office):
    await office.play(ann="2C", bo="8C", cy="9C")
    await office.say("bo", "fund spend £6 coffee")
    return office


def nudged(office):
    return sorted(each.to for each in office.messages() if "A quiet word" in each.text)


async def test_a_nudge_is_private_waits_for_working_hours_and_comes_once_a_week(club):
    await club.wait_until("2027-03-05T17:00:00Z")
    shared = club.shared()
    await talk(
        club,
        """
        cy: {remind} -> Only someone in credit
        bo: fund
        bo: [Remind] -> I'll remind 2 people
        bo: [Remind] -> Nobody is due
        """,
    )
    # It comes back on Monday night, having missed the day.
    await club.restart(outage=3 * DAY + 3600)
    await club.wait_until("2027-03-09T08:59:00Z")
    assert nudged(club) == []
    await club.wait(60)
    assert nudged(club) == ["ann", "cy"]
    await talk(
        club, f"{7 * DAY - 60}\nbo: {{remind}} -> Nobody is due\n60\nann: {{remind}} -> 1 person"
    )
    assert nudged(club) == ["ann", "cy", "cy"] and club.shared() == shared


@only_the_console
@pytest.mark.parametrize(
    "deed",
    [
        "cy: fund pay 1.01",
        "cy: {repaid:bo:200}",
        "cy: me away until 20 March",
        "ann: players bar @cy",
        "cy: {erase:cy}",
    ],
)
async def test_nobody_is_nudged_who_has_since_paid_all_but_pennies_or_gone(club, deed):
    await talk(club, f"{10 * 3600}\nbo: {{remind}} -> 2 people\n{deed}\n{DAY}")
    assert nudged(club) == ["ann"]


@only_the_console
async def test_a_big_office_is_nudged_twenty_a_minute(club):
    await club.say("bo", "fund")
    await club.press(
        "bo", "Note a purchase", {"amount": "50", "sharers": [f"p{n}" for n in range(23)]}
    )
    await club.press("bo", "Remind")
    assert len(nudged(club)) == 20
    await club.wait(60)
    assert len(nudged(club)) == 25


async def test_a_refused_direct_message_is_reported_and_does_not_use_up_the_week(chat):
    await chat.play(bo="8C", cy="9C")
    await talk(chat, "bo: fund spend £6 coffee\nbo: fund")
    if chat.platform == "slack":
        chat.slack.messages_tab = False
    else:
        chat.env.inject_error("POST", "/channels/*/messages", status=403, code=50007)
    await chat.press("bo", "Remind")
    assert [each.to for each in chat.messages() if "had no reminder" in each.text] == ["bo"]
    if chat.platform == "slack":
        chat.slack.messages_tab = True
    # Discord is not asked again that day.
    await chat.force("bo", "remind")
    await chat.wait(2)
    assert nudged(chat) == ["cy"] * (chat.platform == "slack")
    await talk(chat, f"{DAY}\nbo: {{remind}}")
    assert nudged(chat) == ["cy"]
