"""Where one rule meets another."""

import pytest

from tests.scenarios.dialogue import talk
from tests.support.table_play import sit_down

DAY = 86400


@pytest.fixture
async def club(office):
    """Ann has lost the first round, and Bo owes biscuits."""
    office.result = await office.play(ann="2C", bo="QH", cy="9C")
    return office


async def erase(office, name):
    await office.say(name, "me erase")
    await office.press(name, "Erase my data")


async def test_a_bystanders_erasure_leaves_the_losers_reaction_working(club):
    await erase(club, "cy")
    await club.react("ann", "✍️", club.result)
    assert club.club["exemptions"][0]["signed"]


async def test_a_guest_who_is_held_out_stays_so_after_erasing_their_data(club):
    await club.wait(15 * DAY)
    await club.play(ann=None, bo=None, cy=None, di=None)
    await club.say("bo", "players object @di")
    for name in ("ann", "bo"):
        await club.press(name, "No")
    await erase(club, "di")
    assert "held out" in await club.say("di", "draw")


async def test_a_split_asks_first_and_an_admin_can_merge_it_back(club):
    await club.say("ann", "fund pay 20")
    asked = await club.say("bo", "club split")
    assert "£20.00 in the kitty, 1 biscuit duty and 1 exemption" in asked
    assert len(club.export()["clubs"]) == 1
    await club.press("bo", "Split it off")
    await club.say("cy", "fund pay 3")
    await club.play(cy="2C", di="QH")
    assert "Only a server admin" in await club.say("bo", "club merge")
    assert "can't be undone" in await club.say("ann", "club merge")
    await club.press("ann", "Merge it")
    (merged,) = club.export()["clubs"]
    assert (merged["fund"], [each["number"] for each in merged["rounds"]]) == (2300, [1, 2])
    assert [each["holder"] for each in merged["duties"]] == ["bo", "di"]
    assert [each["player"] for each in merged["exemptions"]] == ["ann", "cy"]
    assert "Signed" in await club.say("cy", "sign")


@pytest.mark.parametrize("how", ["barred", "erased", "gone"])
async def test_nothing_waits_on_someone_who_has_left(chat, how):
    await chat.play(ann="2C", bo="QH", cy="9C")
    await chat.say("bo", "biscuits bought 3")
    await chat.say("ann", "propose rule No oat milk")
    await chat.press("cy", "Yes")
    await sit_down(chat, "party 1d", "bo", "cy")
    await chat.say("ann", "split", "upstairs")
    await chat.press("ann", "Split it off")
    await chat.say("cy", "draw", "upstairs")
    await chat.say("bo", "draw", "upstairs")
    if how == "barred":
        await chat.say("ann", "players bar @bo")
    elif how == "erased":
        await erase(chat, "bo")
    else:
        await chat.bot.departed(chat.server, chat.id("bo"))
    stored = chat.export()
    main, upstairs = stored["clubs"]
    assert (main["votes"][0]["status"], stored["games"][0]["host"]) == ("passed", "cy")
    assert upstairs["other_rounds"][0]["players"] == ["cy"]
    if how != "erased":
        await chat.say("cy", "fund")
        assert "Settle for leavers" not in chat.reply.controls
        await chat.say("ann", "fund")
        await chat.press("ann", "Settle for leavers")
        while "Nobody who has left" not in await chat.press("ann", "Write it off"):
            pass
    assert chat.club["balances"] == {"ann": -100, "cy": -100, "fund:common": 200}


async def test_a_removed_player_no_longer_holds_up_a_vote(club):
    await club.say("ann", "propose rule No oat milk")
    await club.press("cy", "Yes")
    await club.say("ann", "players remove @bo")
    assert club.club["votes"][0]["status"] == "passed"


@pytest.mark.parametrize("handed_on", [True, False])
async def test_an_admin_hands_on_or_writes_off_a_leavers_duty(club, handed_on):
    await club.say("ann", "players bar @bo")
    if handed_on:
        await club.say("ann", "biscuits hand @cy")
        await club.press("cy", "Yes")
    else:
        await club.say("ann", "fund")
        await club.press("ann", "Settle for leavers")
        await club.press("ann", "Write it off")
    assert [each["holder"] for each in club.club["duties"]] == ["cy"] * handed_on


async def test_slack_says_when_an_account_is_deactivated_and_typing_brings_it_back(slack):
    await slack.play(ann="2C", bo="9C")
    await slack.say("ann", "propose rule No oat milk")
    deleted = {"type": "user_change", "user": {"id": "UBO", "deleted": True}}
    await slack.deliver(slack.slack.event(deleted))
    assert slack.club["votes"][0]["status"] == "passed"
    await slack.say("bo", "drink tea")
    assert not any(each["gone"] for each in slack.export()["people"])


async def test_someone_who_has_left_a_discord_server_drops_out_once_they_are_looked_up(discord):
    await discord.play(ann="2C", bo="9C")
    await discord.wait(8 * DAY)
    discord.env.backend.remove_member(discord.guild.id, int(discord.id("bo")))
    await discord.say("ann", "propose rule No oat milk")
    assert discord.club["votes"][0]["status"] == "passed"


@pytest.mark.parametrize(
    ("usual", "chosen", "served"),
    [
        ("coffee with steamed milk", "tea", "Tea"),
        ("coffee, never tea", "tea", "Tea"),
        ("Green tea, strong", "tea", "Green tea, strong"),
    ],
)
async def test_choosing_a_drink_means_the_usual_only_if_that_is_one(club, usual, chosen, served):
    await club.say("bo", f"drink {usual}")
    await club.say("bo", f"draw {chosen}")
    await club.say("cy", "draw")
    await club.wait(120)
    assert club.club["rounds"][-1]["entrants"][0]["drink"] == served


async def test_a_press_keeps_to_the_same_channels_as_a_command(chat):
    await chat.say("bo", "time", "kitchen")
    offer = chat.reply
    await chat.say("ann", "settings channels here")
    for label in ("A round of tea", "The race"):
        assert "only work in" in await chat.press("bo", label, on=offer)
    assert chat.open_round() is None


async def test_dealers_who_stalemate_have_spent_their_exemptions_whoever_volunteers(club):
    await club.say("ann", "sign")
    await club.play(bo="2C", cy="9C")
    await club.say("bo", "sign")
    await club.play(ann=None, bo=None)
    await club.press("bo", "Volunteer")
    assert [each["player"] for each in club.club["exemptions"]] == ["bo"]
    assert "dealt, and were safe" in await club.more("cy", club.result_of(3))


async def test_an_admin_who_annuls_during_a_round_is_asked_which(club):
    await club.say("bo", "draw")
    assert "Cancel that one, or annul round 1" in await club.say("ann", "club annul")
    asked = club.reply
    assert len(club.club["rounds"]) == 1
    assert "Only a server admin" in await club.press("bo", "Annul round 1", on=asked)
    await club.press("ann", "Cancel the open round", on=asked)
    assert len(club.club["rounds"]) == 1 and club.open_round() is None


async def test_a_loser_cannot_annul_alone_while_the_others_are_away(club):
    await club.play(bo="2C", cy="9C")
    await club.say("cy", "me away until friday")
    await club.say("bo", "annul")
    assert len(club.club["rounds"]) == 2
    await club.press("cy", "Yes")
    assert len(club.club["rounds"]) == 1


async def test_a_change_of_zone_or_rules_waits_for_the_next_round(club):
    await club.play(bo="2C", cy="JOKER")
    await club.say("bo", "sign")
    await club.deal(cy="2C", di="9C", bo=None)
    await club.say("ann", "settings zone Pacific/Kiritimati")
    await club.say("ann", "propose dealers-draw on")
    for name in ("bo", "cy"):
        await club.press(name, "Yes")
    await club.wait(120)
    round = club.club["rounds"][-1]
    assert (round["loser"], list(round["draws"][0])) == ("di", ["cy", "di"])


async def test_when_a_volunteer_backs_out_late_the_others_get_time_to_leave(club):
    await club.deal(bo="2C", cy="9C", di="KC")
    await club.press("di", "Volunteer")
    await club.wait(club.open_round().closes_at - club.clock.now() - 2)
    await club.say("di", "leave")
    assert "dropped out" in club.showing("Leave", "cy").text
    await club.wait(20)
    assert "moment to leave" in await club.say("bo", "reveal")
    await club.say("cy", "leave")
    await club.wait(20)
    assert club.open_round() is None and len(club.club["rounds"]) == 1


async def test_undoing_a_purchase_does_not_bring_back_an_annulled_duty(club):
    await club.say("bo", "biscuits bought 3")
    await club.say("ann", "annul")
    await club.say("bo", "fund undo")
    assert club.club["duties"] == club.club["debts"] == []


@pytest.mark.parametrize(("label", "fund"), [("Into the tin", 80), ("I've paid", 0)])
async def test_paying_in_just_what_is_owed_asks_which_was_meant(club, label, fund):
    await club.say("bo", "biscuits bought 2.40")
    assert "into the tin, or to bo?" in await club.say("cy", "fund pay 0.80")
    asked = club.reply
    for _ in range(2):
        await club.press("cy", label, on=asked)
    if not fund:
        assert "Only bo" in await club.press("cy", "Yes")
        await club.press("bo", "Yes")
    assert (club.club["fund"], len(club.club["debts"])) == (fund, 1)


async def test_a_loser_who_has_not_signed_is_told_what_is_true_at_each_step(club):
    await club.wait(90)
    await club.deal(bo="2C", cy="9C")
    assert "can lose: you hadn't signed" in await club.press("ann", "Pick a card")
    await club.press("ann", "Leave")
    await club.wait(120)
    assert "from round 1 is void" in await club.say("ann", "sign")
    await club.say("bo", "sign")
    await club.play(bo=None, cy="9C")
    assert "used your exemption from round 2" in await club.say("bo", "sign")
    assert "Only the loser signs" in await club.say("di", "sign")


async def test_a_loser_who_need_not_sign_has_no_button_for_it(office):
    await office.wait_until("2027-05-17T10:00:00Z")
    assert "Sign the whiteboard" not in (await office.play(ann="2C", bo="9C")).controls


async def test_a_merge_says_first_what_will_end(office):
    await office.say("ann", "club split")
    await office.play(ann="2C", bo="9C")
    await talk(
        office,
        """
        ann: propose rule Mugs are washed
        bo: [Yes]
        ann: propose switch red-queens
        bo: [Yes]
        ann: settings window 5m
        ann: club merge -> from 5 minutes to 2 minutes -> “Mugs are washed” -> switches -> not zone
        bo: {merge} -> Only a server admin
        """,
    )
    assert len(office.export()["clubs"]) == 2
    await talk(office, "ann: [Merge it] -> Merged\nann: {merge} -> main club already")
    assert len(office.export()["clubs"]) == 1
