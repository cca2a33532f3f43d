"""Moving in from a whiteboard: an admin enters colleagues' orders and today's dealer."""

import pytest

from tests.scenarios.dialogue import talk

only_the_console = pytest.mark.parametrize("office", ["console"], indirect=True)


async def on_the_board(office, label, **entered):
    await office.say("ann", "board")
    return await office.send(await office.open_form("ann", label), **entered)


def dealers(office):
    return [each["player"] for each in office.club["exemptions"]]


async def test_the_first_round_has_the_whiteboards_orders_and_its_dealer(office):
    said = await on_the_board(office, "Enter an order", players=["bo", "cy"], drink="tea, milk")
    assert "• bo: tea, milk" in said and "• cy: tea, milk" in said
    await on_the_board(office, "Enter today's dealer", players=["bo"])
    assert office.saying("ann copied the dealers").pings == set()
    await office.restart(outage=5)
    await talk(
        office,
        """
        cy: drink cocoa
        cy: drink @bo gravy -> Only an admin
        ann: drink @di espresso -> di: espresso
        ann: drink @di mint tea -> (was: espresso)
        bo: sign -> on the whiteboard already
        bo: exemptions -> bo deals by the office's own
        cy: board
        """,
    )
    assert list(office.reply.controls) == ["Set my usual", "Back"]
    result = await office.play(bo=None, cy="2C", di="9C")
    assert "tea, milk: bo" in result.text and "cocoa: cy" in result.text
    assert office.club["rounds"][0]["dealers"] == ["bo"] and dealers(office) == ["cy"]
    await on_the_board(office, "Enter today's dealer", players=["di"])
    await office.say("ann", "annul")
    assert dealers(office) == ["bo", "di"]


@only_the_console
async def test_a_wrong_dealer_is_put_right_and_one_who_earned_it_is_left_alone(office):
    await office.play(cy="2C", di="9C")
    assert "needs no entry" in await on_the_board(office, "Enter today's dealer", players=["cy"])
    for entered in (["bo"], ["di"]):
        await on_the_board(office, "Enter today's dealer", players=entered)
        assert dealers(office) == sorted(["cy", *entered])
    await on_the_board(office, "Enter today's dealer", players=[])
    assert dealers(office) == ["cy"]


@only_the_console
async def test_what_was_entered_follows_a_merge_and_goes_with_an_erasure(office):
    await talk(office, "ann: players bar @ed\nann: drink @ed tea -> ed has left\nann: club split")
    await on_the_board(office, "Enter an order", players=["bo"], drink="zebra tea")
    await on_the_board(office, "Enter today's dealer", players=["bo"])
    await talk(office, "ann: club merge -> Merged\nann: board -> zebra tea")
    assert dealers(office) == ["bo"]
    await talk(office, "bo: me erase\nbo: [Erase my data]")
    assert dealers(office) == [] and "zebra" not in str(office.dump())
