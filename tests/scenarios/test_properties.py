"""What must hold whatever an office does, through the whole bot and a real file."""

import asyncio
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.console_office import ConsoleOffice

NAMES = ("ann", "bo", "cy", "di")
names = st.sampled_from(NAMES)


def in_an_office(scenario, seed=1):
    async def run():
        with tempfile.TemporaryDirectory() as folder:
            async with ConsoleOffice(Path(folder), seed) as office:
                await scenario(office)

    asyncio.run(run())


async def everyone_agrees(office, players=NAMES):
    vote = office.showing("Yes")
    for name in players:
        await office.press(name, "Yes", on=vote)


@settings(max_examples=25)
@given(
    st.sampled_from(["propose rule No oat milk", "forfeit @di biscuits for peeking", "annul"]),
    st.lists(
        st.tuples(names, st.sampled_from([*["Yes"] * 8, "No", "Withdraw", "wait", "restart"])),
        min_size=4,
        max_size=12,
    ),
)
def test_a_vote_ends_exactly_once(motion, deeds):
    async def scenario(office):
        await office.play(ann="2C", bo="3C", cy="4C", di="5C")
        await office.say("bo", motion)
        vote, statuses = office.showing("Yes"), []
        for name, deed in [*deeds, *[("", "wait")] * 2]:
            if deed == "wait":
                await office.wait(86400)
            elif deed == "restart":
                await office.restart(outage=3600)
            elif deed == "Withdraw":
                await office.force(name, "withdraw:1")
            else:
                await office.press(name, deed, on=vote)
            statuses.append(office.club["votes"][0]["status"])

        (ending,) = set(statuses) - {"open"}
        assert statuses == sorted(statuses, key="open".__ne__)
        club = office.club
        carried_out = club["house_rules"] + club["duties"] + club["other_rounds"]
        announced = [office.all_saying(each) for each in ("📜", "⚖️", "is annulled")]
        assert len(carried_out) == sum(map(len, announced)) == (ending == "passed")

    in_an_office(scenario)


crowds = st.lists(names, min_size=2, unique=True)
days = st.lists(
    st.tuples(crowds, st.booleans(), st.sampled_from([0, 90, 86400, 15 * 86400])), max_size=6
)


@settings(max_examples=25)
@given(st.integers(0, 1000), days, crowds, st.sampled_from(["reveal", "volunteer", "forfeit"]))
def test_annulling_a_round_gives_back_the_state_before_it(seed, history, crowd, ending):
    parts = ("exemptions", "voided", "jokers", "records", "duties", "forfeits", "players", "rounds")

    async def scenario(office):
        await office.play(**dict.fromkeys(NAMES))
        # A pack that is thick with Jokers, Queens and ties.
        await office.say("ann", "propose pack from q, 1 deck, 4 jokers")
        await everyone_agrees(office)
        for players, signs, pause in history:
            await office.play(**dict.fromkeys(players))
            if signs:
                await office.say(office.club["rounds"][-1]["loser"] or "ann", "sign")
            await office.wait(pause)
        if ending == "forfeit":
            await office.say("ann", f"forfeit @{crowd[0]} round for peeking")
            if office.club["votes"][-1]["status"] == "open":
                await everyone_agrees(office)

        before = office.club
        await office.deal(**dict.fromkeys(crowd))
        await office.say(crowd[1], ending)
        await office.wait(120)
        await office.say(office.club["rounds"][-1]["loser"] or "ann", "sign")
        assert len(office.club["rounds"]) == len(before["rounds"]) + 1
        await office.say("ann", "annul")
        assert [office.club[each] for each in parts] == [before[each] for each in parts]

    in_an_office(scenario, seed)
