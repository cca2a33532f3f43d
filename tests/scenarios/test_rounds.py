"""Raising, joining and closing a round, on every platform."""

import re

from games.tea_game.shuffle import hash_of


def dealers(office):
    return {each["player"]: each["signed"] for each in office.club["exemptions"]}


async def test_a_round_is_one_live_message_and_one_result(office):
    await office.say("ann", "drink Tea, milk")
    await office.say("cy", "drink “tea,  milk”")
    await office.deal(ann="9C", bo="3D", cy="QH")
    await office.press("bo", "Drink", "Coffee")
    (live,) = office.shared()
    secret = office.open_round().secret
    assert "In: ann, bo, cy" in live.text
    assert hash_of(secret)[:8] in live.text
    assert hash_of(secret) in await office.press("di", "Is it fair?")
    assert not any(
        secret in each.text or re.search("[♣♦♥♠]", each.text) for each in office.messages()
    )

    await office.wait(120)
    live, result = office.shared()
    hint = "settings name:zone value:" if office.platform == "discord" else "settings zone "
    assert live.controls == {} and f"/tea {hint}Europe/London" in live.text
    assert result.text.splitlines() == [
        "🍵 bo makes the tea, with the 3♦.",
        "Cards: ann 9♣, bo 3♦, cy Q♥.",
        "2 × Tea, milk: ann, cy",
        "1 × Coffee: bo",
        "🍪 cy buys the biscuits by Thursday.",
        "bo signs, to be safe next round.",
    ]
    assert result.pings == {"bo", "cy"}
    assert list(result.controls) == ["Sign the whiteboard", "Add my cup", "More"]
    assert secret not in result.text and secret in await office.press("di", "Details")


async def test_a_reaction_joins_and_taking_it_back_leaves(office):
    await office.say("ann", "draw")
    live = office.showing("Pick a card")
    await office.react("bo", "🍵", live)
    assert "In: ann, bo" in office.shared()[0].text
    await office.react("bo", "🍵", live, added=False)
    assert "In: ann" in office.shared()[0].text

    await office.press("cy", "Pick a card")
    await office.react("cy", "🍵", live)
    assert "In: ann, cy" in office.shared()[0].text


async def test_fifty_people_tapping_at_once_all_get_different_cards_for_a_handful_of_edits(office):
    await office.say("ann", "draw")
    live, people = office.showing("Pick a card"), [f"p{n}" for n in range(50)]
    replies = await office.together([(name, live, "Pick a card") for name in people])
    assert sorted(replies) == sorted(people)
    assert " and 31 more" in office.shared()[0].text
    assert office.edits() <= 5

    await office.wait(120)
    (round,) = office.club["rounds"]
    assert len({each["position"] for each in round["entrants"]}) == len(round["draws"][0]) == 51
    cards = await office.more("ann", office.saying("makes the tea"))
    assert all(re.search(rf"\b{name} (\w+[♣♦♥♠]|Joker)", cards) for name in people)


async def test_someone_alone_can_practise_and_nothing_is_recorded(office):
    await office.say("ann", "draw 30s")
    before = office.dump()
    practice = await office.press("ann", "Practice round")
    assert "makes the tea" in practice and "Mabel (bot)" in practice
    assert office.dump() == before

    await office.wait(30)
    assert "Practice round" in office.saying("abandoned").controls
    assert office.club["rounds"] == []


async def test_the_raiser_reveals_once_two_could_lose(office):
    await office.say("ann", "draw 10m")
    assert "takes two" in await office.say("ann", "reveal")
    await office.press("bo", "Pick a card")
    assert "Only the raiser" in await office.press("bo", "Reveal")
    assert "not in this round" in await office.force("di", "reveal:1")
    assert office.open_round()
    await office.press("ann", "Reveal")
    assert len(office.club["rounds"]) == 1


async def test_a_dealer_cannot_reveal_on_one_victim_without_their_agreement(office):
    await office.play(ann="2C", bo="9C")
    await office.say("ann", "sign")
    await office.deal(ann=None, bo="AS")
    assert "everyone's agreement" in await office.say("ann", "reveal")
    assert "To agree, press Reveal: bo" in office.showing("Pick a card").text
    await office.press("bo", "Reveal")
    assert "A♠ was the only card that could lose" in await office.press("bo", "Details")


async def test_any_player_reveals_once_the_window_has_passed(office):
    await office.say("ann", "draw 15 minutes")
    await office.say("bo", "draw 30s")
    assert "Only the raiser sets the wait" in office.reply.text
    await office.wait(120)
    await office.say("bo", "reveal")
    assert len(office.club["rounds"]) == 1


async def test_a_volunteer_makes_it_and_no_exemption_is_spent(office):
    await office.play(ann="2C", bo="9C")
    await office.say("ann", "sign")
    await office.say("ann", "draw")
    assert "Pick a card first" in await office.force("bo", "volunteer:2")
    await office.press("bo", "Pick a card")
    await office.press("bo", "Volunteer")
    await office.say("cy", "draw coffee")
    await office.wait(120)
    assert "Coffee: cy" in office.saying("as a volunteer").text
    round = office.club["rounds"][-1]
    assert (round["loser"], round["draws"]) == ("bo", [])
    assert dealers(office) == {"ann": True, "bo": False}


async def test_a_stalemate_goes_to_the_first_of_its_players_to_volunteer(office):
    await office.play(ann="2C", bo="9C")
    await office.say("ann", "sign")
    result = await office.play(ann=None, bo="JOKER")
    assert result.text.startswith("🍵 Stalemate") and office.club["rounds"][-1]["loser"] is None
    assert "Only one of that round's players" in await office.press("cy", "Volunteer", on=result)
    await office.say("bo", "volunteer")
    assert "isn't waiting" in await office.press("ann", "Volunteer", on=result)
    assert office.club["rounds"][-1]["loser"] == "bo"
    assert dealers(office) == {"ann": True, "bo": False}


async def test_every_stage_of_a_face_off_is_shown(office):
    result = await office.play(ann="5C", bo="5D", cy="9S")
    draws = office.club["rounds"][0]["draws"]
    assert draws[0] == {"ann": "5C", "bo": "5D", "cy": "9S"} and list(draws[1]) == ["ann", "bo"]
    assert "Face-off for the tie" in result.text
    assert (await office.press("cy", "Details")).count("Face-off ") == len(draws) - 1


async def test_presses_that_are_late_repeated_or_someone_elses_change_nothing(office):
    await office.deal(ann="2C", bo="QH")
    live = office.showing("Pick a card")
    before = office.dump()
    assert "already" in await office.press("bo", "Pick a card")
    assert "nothing to leave" in await office.force("cy", "leave:1")
    assert office.dump() == before

    await office.wait(120)
    before = office.dump()
    for verb in ("leave", "volunteer", "reveal"):
        assert "That round is over" in await office.force("cy", f"{verb}:1")
    assert "ann makes the tea" in await office.press("cy", "Pick a card", on=live)
    assert "Add my cup" in office.reply.controls
    assert "loser's button" in await office.press("bo", "Sign the whiteboard")
    assert "whoever owes" in await office.force("ann", "bought-for:1")
    assert office.dump() == before


async def test_bad_input_says_what_would_be_accepted(office):
    await office.say("ann", "draw 7")
    before = office.dump()
    assert "from 1 to 54" in await office.say("bo", "draw 55")
    assert "nearest free one is 6" in await office.say("bo", "draw card 7")
    assert "30 seconds to 15 minutes" in await office.say("ann", "draw 2h")
    assert "Did you mean Europe/London?" in await office.say("ann", "settings zone Europe/Lundon")
    assert "up to 200 characters" in await office.say("ann", "drink " + "x" * 201)
    assert office.dump() == before


async def test_naming_people_invites_them_and_enters_nobody(office):
    await office.say("ann", "draw @bo @cy")
    live = office.showing("Pick a card")
    assert live.pings == {"bo", "cy"} and "In: ann" in live.text
    assert "cool-down" in await office.say("ann", "draw @di")
    await office.say("bo", "draw @di")
    assert office.shared()[-1].pings == {"di"}


async def test_what_people_type_stays_text_and_pings_nobody(office):
    await office.say("bo", "drink @everyone <!channel> <@123> **tea** '); DROP TABLE rounds;--")
    result = await office.play(ann="2C", bo="9C")
    assert "'); DROP TABLE rounds;--" in result.text and "<!channel>" in result.text
    assert "**tea**" in result.text.replace("∗", "*")
    assert result.pings == {"ann"}


async def test_when_everyone_leaves_the_club_is_free_at_once(office):
    await office.say("ann", "draw")
    await office.say("ann", "leave")
    assert office.saying("Everyone left").controls == {} and office.open_round() is None


async def test_help_and_rules_fit_a_screen(office):
    for words in ("help", "rules", "help draw", "help fund", "settings", "me"):
        assert 2 < len((await office.say("bo", words)).splitlines()) <= 14


async def test_a_round_in_another_channel_is_linked_unless_that_is_private(chat):
    await chat.say("ann", "draw", "kitchen")
    assert "open in another channel" in await chat.say("bo", "draw")
    raw = chat.reply.raw
    assert "https://" in (raw.text if chat.platform == "slack" else repr(raw.components))
    await chat.wait(120)

    await chat.say("ann", "draw", "secret")
    assert "open in a private channel, and closes" in await chat.say("bo", "draw")
    assert chat.channel("secret") not in repr(chat.reply.raw)


async def test_a_deleted_round_message_is_posted_afresh(chat):
    await chat.say("ann", "draw")
    await chat.delete(chat.showing("Pick a card"))
    await chat.say("bo", "draw")
    (live,) = chat.shared()
    await chat.react("cy", "🍵", live)
    assert "In: ann, bo, cy" in chat.shared()[0].text


async def test_a_cooldown_outlasts_any_number_of_other_peoples_rounds(office):
    await office.say("ann", "settings cooldown 1h")
    for name in ("bo", *(f"guest{n}" for n in range(11))):
        await office.say(name, "draw")
        await office.say(name, "leave")
    await office.say("bo", "draw")
    assert office.open_round() is None
    await office.wait(3600)
    assert "You're in" in await office.say("bo", "draw")
