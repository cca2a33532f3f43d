"""Two working weeks of an office of fourteen, and its kitty."""

from random import Random

from tests.support.kitty import check_the_books

STAFF = ["ann", *(f"p{n}" for n in range(13))]
DAYS = [f"2027-03-{day}" for day in (22, 23, 24, 25, 26, 29, 30, 31)] + ["2027-04-01", "2027-04-02"]
EASTER = {"2027-03-26", "2027-03-29"}


def owed(office):
    return {(each["debtor"], each["creditor"]): each["amount"] for each in office.club["debts"]}


async def test_a_kitty_buys_milk_and_a_whip_round_fills_it(office):
    await office.play(ann="2C", bo="9C", cy="KC")
    assert "Only a server admin" in await office.say("bo", "fund whip 2")
    await office.say("ann", "whip round of £2 each")
    await office.press("bo", "I've paid")
    await office.say("ann", "fund pay 1.50 @cy")
    assert owed(office) == {("ann", "fund:tin"): 200, ("cy", "fund:tin"): 50}
    assert (await office.say("cy", "fund")).startswith("You owe £0.50.")
    await office.say("bo", "fund spend 1.45 milk")
    assert "“milk”: bo spent £1.45." in office.saying("Entry 4").text and office.club["fund"] == 205
    await office.say("bo", "fund spend mugs 7.55")
    assert owed(office) == {("ann", "bo"): 300, ("cy", "bo"): 150} and office.club["fund"] == 0
    await office.say("cy", "fund")
    await office.press("cy", "I've paid")
    await office.press("bo", "Yes")
    assert owed(office) == {("ann", "bo"): 300}


async def test_an_admin_hands_on_a_leavers_debt_with_the_heirs_agreement(office):
    await office.play(ann="2C", bo="9C")
    await office.say("ann", "fund spend £2 milk")
    await office.say("ann", "players bar @bo")
    await office.say("ann", "fund hand @cy")
    assert owed(office) == {("bo", "ann"): 100}
    await office.press("cy", "Yes")
    assert owed(office) == {("cy", "ann"): 100}


async def one_round(office, rng, here):
    live = office.showing("Pick a card")
    *players, late = rng.sample(here, 6)
    await office.together([(name, live, "Pick a card") for name in players])
    await office.wait(125)
    round = office.club["rounds"][-1]
    if (maker := round["loser"]) is None:
        await office.press(maker := players[0], "Volunteer")
    await office.press(late, "Add my cup")
    if rng.random() < 0.3:
        await office.restart(outage=30)
    await office.press(maker, "Tea's ready")
    await office.press(late, "Thanks")
    for buyer in round["biscuits"]:
        await office.say(buyer, "biscuits bought 3.10")


async def test_two_working_weeks(office):
    rng, here = Random(4), list(STAFF)
    await office.wait_until("2027-03-22T08:00:00Z")
    for line in ("holidays GB-ENG", "schedule weekdays 10:30 and 15:00"):
        await office.say("ann", f"settings {line}")
    await office.say("p0", "me ping on")
    await office.say("p0", "away next week")
    for day in DAYS:
        for time in ("10:30:01", "15:00:01"):
            await office.wait_until(f"{day}T{time}Z")
            assert bool(office.open_round()) == (day not in EASTER)
            if day not in EASTER:
                assert office.showing("Pick a card").pings == (
                    {"p0"} if day < "2027-03-29" else set()
                )
                await one_round(office, rng, here[: 1 if day > "2027-03-28" else 2] + here[2:])
        if day == "2027-03-24":
            await office.say("ann", "fund whip 3")
            for name in here[:9]:
                await office.press(name, "I've paid")
        if day == "2027-03-25":
            leaver = next(debtor for debtor, _ in owed(office))
            here.remove(leaver)
            await office.say("ann", f"players bar @{leaver}")
            await office.say("ann", "fund")
            await office.press("ann", "Settle for leavers")
            while "Write it off" in office.reply.controls:
                await office.press("ann", "Write it off", on=office.reply)
        await office.say(rng.choice(here), "fund spend 1.45 milk")

    club = office.club
    assert len(club["rounds"]) == 16 and all(each["ready_at"] for each in club["rounds"])
    assert sum(len(each["late_cups"]) for each in club["rounds"]) >= 14
    check_the_books(club)
    assert leaver not in club["balances"]
