"""From the result to the desk, and the orders that go with it."""

import pytest


@pytest.fixture
async def lost(office):
    """Bo has lost, and Ann and Cy are waiting."""
    await office.say("ann", "drink tea, milk")
    await office.play(ann="9C", bo="2C", cy="KC")
    return office


def private(office, name):
    return [each for each in office.messages() if each.to == name][-1]


async def test_teas_ready_pings_the_drinkers_once_and_signs_and_thanks_count(lost):
    assert "maker's button" in await lost.force("ann", "ready:1")
    await lost.press("bo", "Tea's ready")
    assert "ready already" in await lost.force("bo", "ready:1")
    (told,) = lost.all_saying("Tea's ready")
    assert told.pings == {"ann", "cy"} and told.thread
    assert lost.club["exemptions"][0]["signed"] and lost.club["rounds"][0]["ready_at"]

    await lost.press("ann", "Thanks", on=told)
    assert "already" in await lost.press("ann", "Thanks")
    for outsider in ("bo", "di"):
        assert "waiting for a cup" in await lost.press(outsider, "Thanks")
    assert "1 thank-you" in lost.result_of(1).text
    assert "Thanked 1 time" in await lost.say("bo", "stats me")


async def test_teas_ready_does_not_sign_once_another_round_is_raised(lost):
    await lost.wait(90)
    await lost.say("ann", "draw")
    await lost.press("bo", "Tea's ready")
    assert not lost.club["exemptions"][0]["signed"]


async def test_one_nudge_after_ten_minutes(lost):
    await lost.wait(590)
    await lost.more("ann", lost.result_of(1))
    assert "Nudge" not in lost.reply.controls
    await lost.restart(outage=20)
    await lost.press("ann", "Nudge")
    assert "one nudge" in await lost.force("cy", "nudge:1")
    assert [each.pings for each in lost.all_saying("polite cough")] == [{"bo"}]
    await lost.wait(600)
    assert len([each for each in lost.shared() if not each.thread]) == 2


async def test_a_stand_in_gets_the_cups_and_the_loser_keeps_the_exemption(lost):
    assert "round's players" in await lost.force("di", "offer:1")
    await lost.press("ann", "I'll make it")
    await lost.press("bo", "No")
    await lost.press("cy", "I'll make it")
    assert "for the loser to say" in await lost.press("cy", "Yes")
    await lost.press("bo", "Yes")
    assert "maker's button" in await lost.force("bo", "ready:1")
    await lost.press("cy", "Tea's ready")
    assert lost.saying("Tea's ready").pings == {"ann", "bo"}
    assert [each["player"] for each in lost.club["exemptions"]] == ["bo"]
    assert "Made 3 cups" in await lost.say("cy", "stats me")
    assert "Made 0 cups" in (said := await lost.say("bo", "stats me")) and "lost 1" in said


async def test_a_latecomer_is_offered_a_cup_once_a_day(lost):
    await lost.say("di", "draw")
    assert lost.open_round() is None
    await lost.press("di", "Add my cup", on=lost.reply)
    await lost.press("di", "Something else", "rooibos")
    assert (
        "rooibos: di" in lost.result_of(1).text and "☐ 1 × rooibos: di" in private(lost, "bo").text
    )
    assert (
        lost.club["rounds"][0]["late_cups"] == ["di"]
        and "di" not in lost.club["rounds"][0]["players"]
    )
    result = lost.result_of(1)
    await lost.wait(180)
    assert "Too late" in await lost.press("ed", "Add my cup", on=result)
    await lost.play(ann="2C", cy="9C")
    assert "today's late cup" in await lost.press("di", "Add my cup")
    await lost.say("di", "me erase")
    await lost.press("di", "Erase my data")
    assert lost.club["rounds"][0]["late_cups"] == ["former:1"] and "rooibos" not in str(
        lost.export()
    )


async def test_a_rival_round_gives_way_to_a_late_cup(lost):
    await lost.wait(100)
    await lost.say("di", "draw")
    await lost.press("di", "Add my cup", on=lost.reply)
    assert lost.open_round() is None and lost.club["rounds"][0]["late_cups"] == ["di"]


async def test_an_annulled_round_has_no_trip(lost):
    await lost.say("ann", "annul")
    assert "no tea on its way" in await lost.force("bo", "ready:1")


@pytest.mark.parametrize(("once", "usual"), [(False, "tea, milk"), (True, None)])
async def test_a_newcomer_is_asked_what_they_will_have(office, once, usual):
    await office.say("ann", "drink tea, milk")
    await office.say("ann", "draw")
    assert "What will you have" in await office.press("bo", "Pick a card")
    assert list(office.reply.controls["Your usual"][1]) == ["tea, milk", "Tea", "Coffee"]
    await office.press("bo", "Your usual", "tea, milk")
    if once:
        await office.press("bo", "Just this once")
    await office.wait(120)
    assert "2 × tea, milk" in office.result_of(1).text
    assert office.export()["people"][1]["drink"] == usual


async def test_a_draw_takes_an_order_and_asks_about_a_slip(office):
    for n, order in enumerate(("green tea", "Earl Grey 2 sugars")):
        assert f"Your order: {order}" in await office.say(f"p{n}", f"draw {order}")
    for slip in ("5mn", "cofee", "volunter"):
        assert "part of your drink" in await office.say("bo", f"draw {slip}")
    assert len(office.club["other_rounds"][0]["players"]) == 2
    assert "Your order: volunter" in await office.press("bo", "That's my drink")
    assert office.export()["people"] == []


async def test_only_an_admin_clears_anothers_order(office):
    await office.say("bo", "drink something rude")
    assert "Only an admin" in await office.say("cy", "drink @bo none")
    assert "bo: no standing order" in await office.say("ann", "drink @bo none")
