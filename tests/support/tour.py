"""An office that does everything once, in a fixed order."""

from random import Random

from tests.support.table_play import board_of, offered, party_step, race_press, sit_down

DAY = 86400
SHOUT = "IT'S TEA TIME!"


async def lines(office, script):
    """Each line is `name: words`, `name: [Label]`, `name: [Menu] Choice`, or seconds to wait."""
    for line in filter(None, map(str.strip, script.replace(";", "\n").splitlines())):
        name, _, said = line.partition(": ")
        if not said:
            await office.wait(int(name))
        elif name == "all":
            vote = office.showing("Yes")
            for voter in ("ann", "bo", "cy", "di"):
                await office.press(voter, "Yes", on=vote)
        elif said.startswith("["):
            label, _, choice = said[1:].partition("]")
            await office.press(name, label, choice.strip() or None)
        else:
            await office.say(name, said)


async def rounds(office):
    await lines(
        office,
        """
        ann: help; ann: [The rules]; ann: [Practice round]; ann: help; ann: [Privacy]
        ann: help fund; ann: rules; ann: [Post it as a picture]; di: me; di: [Set my usual] cocoa
        ann: rules; ann: drink tea, milk; bo: drink black coffee; bo: drink; cy: me ping on
        ann: me; ann: [Declare silent h]; ann: [Withdraw silent h]; ann: board; ann: time
        ann: [A round of tea]; bo: [Pick a card]; bo: [Drink] Tea; bo: [Is it fair?]
        bo: [Leave]; 120
        ann: draw @bo; ann: leave; ann: draw; ann: club cancel; ann: schedule daily 10:30; 1800
        ann: schedule off; ann: settings; ann: settings window; ann: settings zone london
        """,
    )
    await office.play(ann="2C", bo="QH", cy="JOKER", di="9S")
    await lines(office, "300; ann: [Sign the whiteboard]; bo: exemptions; bo: [Share]")
    await office.play(ann=None, cy="5C")
    await lines(office, "cy: [Volunteer]; cy: sign; cy: draw; bo: draw; cy: [Reveal]; bo: reveal")
    await lines(office, "90; cy: draw; bo: draw; bo: [Volunteer]; cy: volunteer; 120")
    await office.play(ann="5C", bo="5D", di="QH")


async def fund(office):
    await lines(
        office,
        f"""
        cy: fund pay 1; cy: fund pay 60; ann: [Yes]; cy: fund undo; bo: biscuits
        di: biscuits hand @ann; ann: [Yes]; bo: biscuits bought 70; cy: [Yes]; bo: fund
        bo: fund settle @ann; bo: [Settle up]; bo: [They've all paid me]; {3 * DAY}; cy: today
        cy: [Propose a forfeit]; all: agree; ann: biscuits; ann: [Bought them]
        ann: draw; bo: draw; 120
        """,
    )
    await office.play(ann="QH", di="2C")
    await lines(
        office,
        "ann: away for a week; bo: [I'll buy them]; ann: back; bo: [More]; bo: [Bought them]",
    )
    await lines(office, "bo: biscuits bought 2 collect")


async def kitty(office):
    await lines(
        office,
        """
        ivy: fund; ivy: [Join the kitty]; ivy: [Members]; ivy: [Opt out]; ivy: fund spend £40 urn
        """,
    )
    owed = {each["debtor"]: each["amount"] for each in office.club["debts"]}
    await lines(
        office,
        f"""
        cy: fund pay {owed["cy"]}p; cy: [Into the tin]; di: fund; di: [Settle up]; di: [I've paid]
        ivy: [Yes]; ivy: fund; ivy: [Settle up]; ivy: [Take it back]
        """,
    )
    await office.press("ivy", "I paid a colleague", {"amount": "1", "to": "bo"})
    await office.press("ivy", "Someone paid me", {"player": "bo", "amount": "1"})
    await lines(
        office, "ann: fund; ann: [Settle up]; ann: [I paid part of it] 1; ann: [Cancel that]"
    )
    await lines(office, "bo: [No]; ivy: fund spend £3 mlik")
    await office.press("ivy", "Correct it", {"note": "milk", "sharers": ["bo", "ivy"]})
    await office.say("ivy", "fund")
    await office.press(
        "ivy", "Open an entry", next(iter(office.reply.controls["Open an entry"][1]))
    )
    await office.press("ivy", "Note a refund", {"amount": "1"})
    await office.say("ann", "fund")
    await office.press("ann", "Treasurer", {"player": "cy", "how": "Cash, at desk 4"})
    await lines(
        office,
        """
        bo: fund; bo: [I've paid]; cy: [Yes]; ivy: fund; ivy: [Settle up]; ivy: [Take it back]
        cy: [Yes]; cy: fund
        """,
    )
    await office.press("cy", "Count the tin", {"amount": "0"})
    await office.press("cy", "Members")
    await office.press("cy", "Add or remove", {"people": ["ivy"]})
    await office.press(
        "cy", "Carry a balance over", {"player": "bo", "amount": "2", "side": "They owe it"}
    )
    await office.say("cy", "fund")
    await office.press("cy", "Treasurer", {"player": ""})
    await lines(office, "cy: [Statement]; cy: [Someone else's] bo; cy: [Club statement]")
    await lines(office, f"{DAY // 2}; ann: fund; ann: [Remind]; {DAY // 2}; {3 * DAY}")


async def governance(office):
    for motion in ("rule Mugs are washed", "repeal 1", "switch red-queens", "pack from 2, 2 decks"):
        await lines(office, f"ann: propose {motion}; bo: votes; bo: [Yes]; all: agree")
    await lines(office, "ann: propose No oat milk; bo: [More]")
    for added in (True, False):
        await office.react("bo", "👍", office.showing("Yes"), added)
    await lines(
        office,
        f"""
        ann: [Withdraw]; bo: forfeit @cy sing for humming; {15 * DAY}; ann: draw; ed: draw; 120
        ed: annul; ann: [Yes]; ann: draw; ed: draw; 120; bo: players object @ed; ed: draw
        all: agree; bo: players admit @ed; bo: players add @ed; all: agree
        ann: players remove @ed; ann: players bar @ed; ed: draw; ann: players
        ann: players unbar @ed
        """,
    )


async def reports(office):
    await lines(office, "ann: history; ann: [Show a round] Round 1; ann: history 4")
    await lines(office, "ann: records; ann: stats; bo: stats me week")


async def people(office):
    await lines(
        office,
        """
        di: me away 3 June; di: [Undo]
        di: me away until 3 June; ann: players away; ann: set window 3m; ann: [Undo]
        ed: me erase
        ed: [Erase my data]; ann: players erase @di; 60
        """,
    )


async def lobbies(office):
    await lines(office, "ann: party; ann: [Add house player]; ann: [Options] Memory mode: on")
    for added in (True, False):
        await office.react("bo", "🍵", office.showing("Join"), added)
    await lines(office, "bo: [How to play]; bo: [Join]; bo: [Leave]; 600; ann: time")
    await lines(office, "ann: [The race]; ann: [End game]; ann: [Play again]; ann: end")


async def party(office):
    rng = Random(1)
    await sit_down(office, "party house 1", "ann", "bo")
    while office.game(4).phase != "over":
        await party_step(office, 4, ["ann", "bo"], rng)
        await office.wait(3)


async def race(office):
    await sit_down(office, "race quick house 1", "ann")
    await lines(office, f"ann: [{SHOUT}]; 2")
    while office.game(5).phase != "over":
        await office.press("ann", "My cards", on=board_of(office, 5))
        await office.press("ann", race_press(office.reply), on=office.reply)
        await office.wait(3)


async def alone(office):
    await lines(office, "cy: party; cy: [Play with house players]; cy: end")
    await lines(
        office, "ann: party learn; ann: [Look at A and B]; ann: race learn; ann: [Oolong 1–3]"
    )
    await lines(
        office,
        "ann: party daily",
    )
    while "Share" not in office.reply.controls:
        await office.press(
            "ann",
            *offered(office.reply)[-1 if "Discard" in office.reply.controls else 0],
            on=office.reply,
        )
    await lines(
        office, f"ann: [Review]; ann: [Share]; bo: [Today's party]; {DAY}; ann: stats daily"
    )


async def splitting(office):
    await office.play(ann="2C", bo="QH", cy="9C")
    await lines(
        office,
        f"""
        bo: biscuits bought 3 collect; ann: players bar @bo; ann: fund; ann: [Settle for leavers]
        ann: [Write it off]; cy: draw; ann: annul; ann: [Cancel the open round]; cy: draw
        ann: annul; ann: [Annul round {office.club["last_number"]}]; cy: leave
        ann: club split; ann: [Split it off]
        ann: fund; ann: set window 4m; ann: club merge; ann: [Merge it]
        """,
    )


async def the_trip(office):
    await office.wait(DAY)
    await office.play(ann="9C", bo="2C", cy="KC")
    await lines(
        office,
        """
        fay: draw; fay: [A new round]; fay: leave; gus: [Add my cup]; gus: [Your usual] Tea
        gus: [Just this once]; hal: [Add my cup]; hal: [Something else] cocoa
        cy: [I'll make it]; bo: [Yes]; 600
        ann: [Nudge]; cy: [Tea's ready]; ann: [Thanks]; ann: fund whip 1; bo: [I've paid]
        cy: fund spend £60 urn
        ann: [Yes]; ann: players bar @bo; ann: fund hand @gus; ann: [Withdraw]; ann: fund
        ann: [Settle for leavers]; ann: [Hand it on] gus; gus: [Yes]; ann: players unbar @bo
        ann: players; ann: [Has left, or is back] cy; ann: [Yes, they've left]
        cy: draw; ann: [Undo]
        """,
    )
    await office.bot.departed(office.server, office.id("cy"))
    await lines(office, "1; ann: [Has left…]; cy: fund")


async def chores(office):
    await lines(
        office,
        """
        ann: chore crew bins @ann @bo @cy @gus; gus: [Take me off]; cy: chore leave bins
        ann: chore crew post @ann; ann: [It needs the office]; ann: chore crew bins @cy @gus
        ann: [Add, and keep them]
        """,
    )
    await office.press("ann", "Options", {"remind": "After 1 hour"})
    await office.press(
        "ann",
        "Change the schedule",
        {"repeat": "Monthly, on the last such day", "days": ["Fri"], "time": "09:00"},
    )
    await lines(office, f"ann: chore schedule bins daily 9:00; {3 * DAY}; 7200")

    def holder():
        return office.club["chores"][0]["rounds"][-1]["turns"][0]["player"]

    await lines(office, "ann: chore draw bins; ann: [Can't today]; hal: chore draw bins")
    await lines(office, f"{holder()}: [Ask to swap] hal; hal: [Yes]; hal: /tea; hal: [Done]")
    await lines(office, "ann: [Replace someone] fay; ann: [Details]; bo: chore draw bins @bo")
    await lines(office, "ann: chore draw bins; ann: chore; ann: [Open a chore] bins")
    other = "gus" if holder() == "cy" else "cy"
    await lines(
        office,
        f"""
        {other}: chore draw bins; {other}: [Draw another turn]; ann: chore remove bins
        ann: [Remove it]; bo: [Bring it back]; ann: chore remove bins; ann: [Remove it]
        ann: chore remove post; ann: [Remove it]; {30 * DAY}
        """,
    )


async def from_the_home(office):
    await lines(
        office,
        """
        ann: /tea; ann: [Games]; ann: [Home]; ann: [Club]; ann: [Vote or propose]; ann: [Back]
        ann: [Help]; ann: [All commands]; ann: /tea; ann: [Kitty]
        """,
    )
    await office.play(ann="QH", bo="2C", cy="9C")
    await office.say("ann", "fund")
    for label, entered in [
        ("Note a purchase", {"amount": "4", "note": "milk"}),
        ("It was a refund", None),
        ("Undo", None),
        ("Pay into the tin", {"amount": "2"}),
        ("Call a whip-round", {"amount": "1"}),
        ("Biscuit duties", None),
        ("Hand it on", {"to": "bo"}),
        ("Biscuit duties", None),
        ("Give the cost", {"amount": "30"}),
        ("Home", None),
        ("Me", None),
        ("Office days", {}),
        ("Go away", {"last": "2027-12-03"}),
        ("Change my dates", {"last": "2027-12-02"}),
        ("I'm back", None),
        ("Home", None),
        ("Chores", None),
        ("Start a chore", {"name": "post", "crew": ["ann", "cy"]}),
        ("Change the crew", {"remove": ["ann"]}),
        ("Undo", None),
        ("Draw now", None),
        ("Remove…", None),
        ("Remove it", None),
        ("Club", None),
        ("Kitchen board", None),
        ("Enter an order", {"players": ["bo", "ivy"], "drink": "rooibos"}),
        ("Enter today's dealer", {"players": ["ivy"]}),
        ("Back", None),
        ("Stats", None),
        ("Share", None),
        ("Vote or propose", None),
        ("Propose a rule", {"text": "Mugs are dried"}),
        ("Change a rule", {"rule": "Nobody need sign the whiteboard"}),
        ("Propose a forfeit", {"player": "cy", "own": "sing"}),
        ("Back", None),
        ("Players", None),
        ("Change a player", {"player": "bo", "change": "Lift a bar."}),
        ("Back", None),
        ("Settings", None),
        ("Set up the club", {"holidays": "DE-BY"}),
        ("Check the days off", None),
        ("Region", "Berlin"),
        ("Choose the days", {"kept": []}),
        ("Back", None),
        ("Rounds and hours", {"closes": "18:00"}),
        ("Money settings", {"limit": "60"}),
        ("For admins", {"cooldown": "5m"}),
    ]:
        await office.press("ann", label, entered)
    await office.wait(3 * DAY)


STOPS = (
    rounds, fund, kitty, governance, reports, people, lobbies, party, race, alone, the_trip, chores,
    splitting, from_the_home,
)  # fmt: skip
