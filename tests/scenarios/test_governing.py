"""Players, votes, forfeits, annulment, and what admins can do."""

import pytest

DAY = 86400


@pytest.fixture
async def club(office):
    """Ann, Bo and Cy are official, and nobody is exempt."""
    await office.say("ann", "draw")
    for name in ("bo", "cy"):
        await office.press(name, "Pick a card")
    await office.press("ann", "Volunteer")
    await office.wait(240)
    return office


def standings(office):
    return {each["id"]: each["standing"] for each in office.club["players"]}


async def everyone_agrees(office, proposal):
    await office.say("ann", f"propose {proposal}")
    for name in ("bo", "cy"):
        await office.press(name, "Yes")


async def test_no_vote_opens_before_the_first_round(office):
    assert "until the club has played" in await office.say("ann", "propose rule Mugs are washed")


async def test_a_rule_needs_everyone_and_is_repealed_the_same_way(club):
    await club.say("ann", "propose “No *green* tea”")
    vote = club.showing("Yes")
    assert "Waiting for bo, cy" in vote.text
    await club.react("bo", "👍", vote)
    await club.react("bo", "👍", vote, added=False)
    await club.react("cy", "👍", vote)
    assert "Waiting for bo" in club.showing("Yes").text
    assert "no vote" in await club.press("di", "Yes")
    await club.press("bo", "Yes")
    assert "ended" in await club.press("bo", "No", on=vote)
    assert "Rule 1: No " in await club.say("di", "rules")

    await club.say("bo", "propose repeal 1")
    await club.react("cy", "👎", club.showing("Yes"))
    assert "Rule 1" in await club.say("di", "rules")
    await everyone_agrees(club, "repeal 1")
    assert "Rule 1" not in await club.say("di", "rules")
    assert [each["status"] for each in club.club["votes"]] == ["passed", "failed", "passed"]


async def test_a_vote_fails_after_48_hours_even_across_a_restart(club):
    await club.say("ann", "propose pack piquet")
    await club.restart(outage=2 * DAY)
    assert list(club.saying("two working days ran out").controls) == ["More"]


async def test_a_pack_applies_from_the_next_round_and_a_switch_is_enforced(club):
    await club.say("ann", "draw")
    await everyone_agrees(club, "pack from queen, 1 deck, 0 jokers")
    assert "number 54 in" in await club.say("bo", "draw 54") or "54 is taken" in club.reply.text
    await club.say("ann", "cancel")
    await everyone_agrees(club, "red queens")
    await club.play(bo="QD", cy="KD")
    assert club.club["rounds"][-1]["biscuits"] == ["bo"]
    assert "(12 cards)" in await club.say("bo", "rules")


async def test_an_objection_holds_a_guest_out_until_a_majority_admits_them(club):
    await club.wait(15 * DAY)
    await club.deal(bo="2C", di="9C")
    assert "Only an official" in await club.say("di", "players object @bo")
    assert "for guests" in await club.say("cy", "players object @bo")
    await club.say("cy", "players object @di")
    assert "In: bo" in club.showing("Pick a card").text
    assert "held out" in await club.press("di", "Pick a card")
    for name in ("ann", "bo"):
        await club.press(name, "Yes")
    await club.play(bo="2C", di="9C")
    assert standings(club)["di"] == "guest"

    await club.say("bo", "propose rule Guests wash up")
    assert "di" in club.showing("Yes").text.splitlines()[-1]
    await club.say("bo", "propose rule officials-only Officials dry")
    assert club.showing("Yes").text.endswith("Waiting for ann, cy.")

    await club.say("bo", "players add @di")
    await club.press("cy", "Yes")
    assert "Official (4)" in await club.say("di", "players")


async def test_a_club_can_admit_every_guest_first(club):
    await everyone_agrees(club, "switch guests admitted")
    await club.wait(15 * DAY)
    await club.say("ann", "draw")
    assert "admits its guests first" in await club.press("di", "Pick a card")
    for name in ("ann", "bo"):
        await club.press(name, "Yes")
    assert "You're in" in await club.press("di", "Pick a card")


async def test_leavers_and_people_who_are_away_block_nothing(club):
    await club.wait(31 * DAY)
    await club.play(ann="2C", bo="9C")
    await club.say("bo", "me away until tomorrow")
    assert "only vote needed" in await club.say("ann", "propose whiteboard off")
    assert club.club["rules"]["whiteboard"] == "off"


async def test_a_forfeited_round_is_served_without_cards_or_an_exemption(club):
    await club.say("ann", "forfeit @bo round for peeking")
    assert "no vote" in await club.press("bo", "No")
    await club.press("cy", "Yes")
    await club.deal(cy="2C", bo="AS")
    assert "can't leave" in await club.say("bo", "leave")
    await club.wait(120)
    round = club.club["rounds"][-1]
    assert (round["loser"], round["draws"], club.club["exemptions"]) == ("bo", [], [])
    await club.play(cy="2C", bo="AS")
    assert club.club["rounds"][-1]["loser"] == "cy"


async def test_the_other_penalties(club):
    await club.say("ann", "sign")
    for penalty in ("exemption", "biscuits", "wash the mugs"):
        await club.say("bo", f"forfeit @ann {penalty} because of the milk")
        await club.press("cy", "Yes")
    today = await club.say("bo", "exemptions")
    assert "Nobody is safe" in today and "ann (a forfeit)" in today and "Biscuits: ann, by" in today
    assert club.saying("A forfeit for ann: “wash the mugs”").pings == {"ann"}
    await club.say("ann", "biscuits bought 2")
    assert club.club["debts"] == []


async def test_a_forfeit_needs_two_votes(office):
    await office.play(ann="2C", bo="9C")
    assert "needs 2 votes" in await office.say("ann", "forfeit @bo biscuits for sulking")


async def test_a_majority_of_its_players_annuls_the_latest_round_once(club):
    await club.say("ann", "sign")
    before = await club.say("bo", "exemptions"), await club.say("bo", "records")
    await club.play(ann=None, bo="QH", cy="JOKER", di="KS")
    assert "one of its players" in await club.say("ed", "annul")
    await club.say("bo", "annul")
    for name in ("cy", "di"):
        await club.press(name, "Yes")
    assert (await club.say("bo", "exemptions"), await club.say("bo", "records")) == before
    assert [each["number"] for each in club.club["rounds"]] == [1]
    assert "only once" in await club.say("ann", "annul")


async def test_a_vote_to_annul_is_overtaken_by_the_next_round(club):
    await club.say("bo", "annul")
    await club.play(bo="2C", cy="9C")
    await club.press("cy", "Yes")
    assert "Another round has been played" in club.saying("Overtaken").text
    assert len(club.club["rounds"]) == 2


async def test_settings_are_changed_in_public_by_officials_unless_kept_to_admins(club):
    assert "Only an official player" in await club.say("di", "settings window 1m")
    await club.say("bo", "settings window 1,5m")
    assert club.saying("bo set window to 1 minute 30 seconds") and club.club["window"] == 90
    assert "Only a server admin" in await club.say("bo", "settings admins-only on")
    await club.say("ann", "settings admins-only on")
    assert "Only a server admin" in await club.say("bo", "settings window 5m")


async def test_an_admin_bars_removes_cancels_and_slows(club):
    await club.deal(bo="2C", cy="9C")
    for words in ("players bar @cy", "players remove @cy", "cancel"):
        assert "Only a server admin" in await club.say("bo", words)
    await club.say("ann", "players bar @cy")
    assert "barred" in await club.press("cy", "Pick a card")
    await club.say("ann", "players unbar @cy")
    await club.say("ann", "players remove @cy")
    assert standings(club)["cy"] == "guest"
    await club.say("ann", "cancel")
    await club.say("ann", "settings cooldown 5m")
    assert "cool-down" in await club.say("bo", "draw")
    await club.wait(300)
    assert "You're in" in await club.say("bo", "draw")


async def test_raising_and_abandoning_round_after_round_meets_a_cool_down(office):
    for _ in range(5):
        assert "You're in" in await office.say("bo", "draw")
        await office.say("bo", "leave")
    assert "cool-down" in await office.say("bo", "draw")
    assert "You're in" in await office.say("cy", "draw")


async def test_a_channel_split_off_has_its_own_exemptions_and_round(chat):
    await chat.play(ann="2C", bo="9C")
    await chat.say("ann", "split", "upstairs")
    await chat.press("ann", "Split it off")
    assert "Nobody is safe" in await chat.say("bo", "exemptions", "upstairs")
    assert "ann made tea" in await chat.say("bo", "exemptions", "kitchen")
    await chat.say("cy", "draw 15m")
    await chat.play("upstairs", ann="9C", bo="2C")
    assert [[each["loser"] for each in club["rounds"]] for club in chat.export()["clubs"]] == [
        ["ann"],
        ["bo"],
    ]


async def test_the_bot_can_be_kept_to_some_channels(chat):
    await chat.say("ann", "settings channels #kitchen")
    assert "only work in" in await chat.say("bo", "draw")
    assert "You're in" in await chat.say("bo", "draw", "kitchen")
    await chat.say("ann", "settings channels all")
    assert "Who is safe" in await chat.say("bo", "exemptions")


async def test_a_vote_that_has_scrolled_away_can_be_called_up(office):
    await office.play(ann="2C", bo="9C")
    for words in ("piquet", "both red queens", "Dealers draw too"):
        await office.say("ann", f"propose rule {words}")
    assert "No vote is waiting" in await office.say("ann", "votes")
    for motion in ("change the pack", "both red Queens", "dealers draw too, and can lose"):
        assert motion in await office.say("bo", "votes")
        await office.press("bo", "Yes", on=office.reply)
    rules = office.club["rules"]
    assert (rules["pack"]["lowest"], rules["red_queens"], rules["dealers_draw"]) == (
        7,
        "both",
        "on",
    )
