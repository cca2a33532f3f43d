"""Real slips and everyday forms, typed on Tuesday 2 March 2027."""

from contextlib import suppress

import pytest

from bot.framework.registry import COMMANDS
from bot.language.currencies import usual_currency
from tests.scenarios.dialogue import talk
from tests.support.office import NoSuchForm

WEEKDAYS = [0, 1, 2, 3, 4]
SETTINGS = {
    "schedule weekdays 10:30:00": "weekdays 10:30 (",
    "schedule mon-wed-fri 10:30": "Mon, Wed, Fri 10:30 (",
    "schedule weekdays 3 p.m.": "weekdays 15:00 (",
    "schedule weekdays 930": "The next round is on Wed 3 Mar 2027 at 09:30",
    "schedule weekdays 15h": "weekdays 15:00 (",
    "schedule mon through fri 10:30": "weekdays 10:30 (",
    "schedule workdays 10:30": "weekdays 10:30 (",
    "schedule weekdays except friday 10:30": "Mon, Tue, Wed, Thu 10:30 (",
    "schedule off": "is now off",
    "hours mon-fri 1-5pm": "weekdays 13:00–17:00",
    "hours mon-fri 9-7": "weekdays 09:00–19:00",
    "zone EST": "America/New_York.\nIt is 05:0",
    "zone EDT": "America/New_York",
    "zone UTC+2": "is now UTC+2.",
    "zone UTC + 2": "is now UTC+2.",
    "zone UTC+5:30": "It is 15:3",
    "zone PST": "America/Los_Angeles",
    "zone BST": "Europe/London",
    "zone UK": "Europe/London",
    "zone CEST": "Europe/Berlin",
    "zone Germany": "Europe/Berlin",
    "zone Ireland": "Europe/Dublin",
    "zone India": "Asia/Kolkata",
    "zone Mumbai": "Asia/Kolkata",
    "zone Zürich": "Europe/Zurich",
}
# What is offered, the first of which is pressed.
QUESTIONS = {
    "settings schedule weekdays 10:30-11:00": ["10:30", "10:30 and 11:00"],
    "settings schedule weekdays 7 and 8pm": ["07:00 and 20:00", "19:00 and 20:00"],
    "settings schedule weekdays 130": ["01:30", "13:30"],
    "me away until next wednesday": ["Wed 3 Mar 2027", "Wed 10 Mar 2027"],
    "me away friday": ["That day only", "Until then"],
    "settings zone GMT": ["Europe/London", "UTC"],
    "settings zone IST": ["Europe/Dublin", "Asia/Jerusalem", "Asia/Kolkata"],
    "settings zone Spain": ["Europe/Madrid", "Atlantic/Canary"],
    "draw 10:30": ["Wait 10 minutes 30 seconds", "Weekdays at 10:30"],
}
REFUSALS = {
    "settings schedule every 14 days at 10:00": "can't schedule “14 days”",
    "settings schedule 2027-03-10 10:30": "can't schedule “2027-03-10”",
    "settings schedule friday 12/03 at 10:30": "can't schedule “12/03”",
    "players bar @bo,@cy": "one person at a time",
    "fund spend 5 @bo": "could misread “5 @",
    "fund pay 5 dollars": "another currency",
    "me away until 3 June probably": "probably”",
    "me away 10-14": "can't read “10-14”",
    "me away 3 and 5 June": "can't read “3”",
    "settings locale UK": "don't know the locale",
    "settings hours 1-5": "a later end",
    "settings schedule 0 10 * * MON-FRI": "Is that",
}
AWAY = {
    "on friday": ["03-05", "03-05"],
    "tomorrow": ["03-03", "03-03"],
    "on 3 June": ["06-03", "06-03"],
    "today": ["03-02", "03-02"],
    "next week": ["03-08", "03-14"],
    "for a week": ["03-02", "03-08"],
    "from 3 June to 10 June": ["06-03", "06-10"],
    "through tuesday": ["03-02", "03-02"],
    "through friday": ["03-02", "03-05"],
    "until Thu 3 Jun 2027": ["03-02", "06-02"],
    "until Thursday 3 June": ["03-02", "06-02"],
    "until the 3rd of June": ["03-02", "06-02"],
    "until *3 June*": ["03-02", "06-02"],
    "until 24/12/27": ["03-02", "12-23"],
    "3-10 June": ["06-03", "06-10"],
    "3 June and 5 June": ["06-03", "06-03", "06-05", "06-05"],
}
AMOUNTS = [
    ("DKK", "kr.50", 5000, ""),
    ("PKR", "Rs.50", 5000, ""),
    ("INR", "Rs 50", 5000, ""),
    ("CHF", "Fr. 5", 500, ""),
    ("EUR", "3€50", 350, ""),
    ("GBP", "£5 for biscuits", 500, "biscuits"),
    ("GBP", "2.50 for hobnobs", 250, "hobnobs"),
]
# Wait, card, drink and who is invited.
DRAWS = {
    "draw in 5": (300, None, None, []),
    "draw 2 min 30": (150, None, None, []),
    "draw 5m 7": (300, 7, None, []),
    "draw @bo & @cy": (120, None, None, ["bo", "cy"]),
    "draw :coffee:": (120, None, "coffee", []),
}
GUESSES = {
    **dict.fromkeys(
        ("brew", "coffee", "round", "in", "yes please", "me too", "add me", "kettle"), "You're in"
    ),
    **dict.fromkeys(("who", "whose turn"), "Who is safe"),
    "order builders": "kitchen board: builders",
    "last": "Past rounds",
    "balance": "tin holds",
    "paid £10": "in the book",
    "wfh": "Working from home: Tue 2 Mar 2027",
    "party solo": "Your table",
    "start": "A round of tea",
    "extend": "Wait 5 minutes",
    "holiday": "I'm away next week",
    "undo": "Undo my last payment",
    "dispute": "Annul the last round",
    "play": "Queen's Tea Party",
    "games": "IT'S TEA TIME",
    "party dialy": "/tea party daily",
    "race lern": "/tea race learn",
    "drwa 5m": "/tea draw",
}


async def test_a_setting_is_said_back_and_can_be_undone(office):
    for typed, meant in SETTINGS.items():
        await office.wait(1)
        assert meant in await office.say("ann", f"settings {typed}"), typed
    said_back = office.reply
    assert "Asia/Kolkata" in await office.press("ann", "Undo", on=said_back)
    assert "nothing to undo" in await office.press("ann", "Undo", on=said_back)
    assert office.club["zone"] == "Asia/Kolkata"


async def test_two_likely_meanings_change_nothing_until_one_is_pressed(office):
    await office.say("ann", "drink tea")
    for typed, meanings in QUESTIONS.items():
        await office.wait(1)
        before = office.dump()
        await office.say("ann", typed)
        offered = set(office.reply.controls) - {"Go away", "Set up the club", "Money settings"}
        assert offered == set(meanings) and office.dump() == before, typed
        await office.press("ann", meanings[0], on=office.reply)
        assert office.dump() != before, typed
    assert office.club["schedule"] == {"days": WEEKDAYS, "times": [90]}


async def test_what_cannot_be_placed_is_named(office):
    await office.say("ann", "drink tea")
    for typed, cause in REFUSALS.items():
        await office.wait(1)
        before = office.dump()
        with suppress(NoSuchForm):
            assert cause in (said := await office.say("ann", typed)) and "<@" not in said, typed
        assert office.dump() == before


async def test_time_away_is_a_day_a_range_or_several(office):
    for typed, days in AWAY.items():
        await office.wait(1)
        assert "You're away" in await office.say("bo", f"me away {typed}"), typed
        (person,) = office.export()["people"]
        assert [day[5:] for each in person["away"] for day in each] == days, typed
        await office.press("bo", "Undo", on=office.reply)
    await office.say("bo", "me days mon-wed-fri")
    assert office.export()["people"][0]["office_days"] == [0, 2, 4]


@pytest.mark.parametrize(("currency", "typed", "minor", "note"), AMOUNTS)
async def test_an_amount_is_read_with_its_marks_and_its_note(office, currency, typed, minor, note):
    for setting in (f"currency {currency}", "limit 1000"):
        await office.say("ann", f"settings {setting}")
    await office.say("ann", f"fund pay {typed}")
    (entry,) = office.club["ledger"]
    assert (entry["amount"] / 10 ** usual_currency(currency).decimals, entry["note"]) == (
        minor / 100,
        note,
    )


async def test_a_draw_takes_its_wait_card_drink_and_guests(office):
    for typed, (wait, card, drink, invited) in DRAWS.items():
        await office.say("ann", typed)
        round = office.club["other_rounds"][-1]
        (entrant,), open = round["entrants"], office.open_round()
        assert open.closes_at - open.raised_at == pytest.approx(wait)
        assert (entrant["drink"], round["invited"]) == (drink, invited)
        assert card in (None, entrant["position"])
        await office.say("ann", "leave")
        await office.wait(400)


async def test_a_group_among_the_invited_gets_a_word(slack):
    typed = "draw <@UBO|bo> <!subteam^S1|@kitchen> <@UCY|cy>"
    (reply,) = await slack.deliver(slack.slack.command("UANN", "CTEA", typed))
    assert slack.open_round().invited == ("UBO", "UCY") and "can't invite “@kitchen”" in reply.text


async def test_a_forfeits_penalty_and_reason_are_told_apart(office):
    await office.play(ann="2C", bo="9C", cy="KC")
    for typed in ("round of applause", "wash the mugs for a week for peeking", "round peeking"):
        await office.say("ann", f"forfeit @bo {typed}")
    assert [(each["value"], each["reason"]) for each in office.club["votes"]] == [
        ("round of applause", ""),
        ("wash the mugs for a week", "peeking"),
        ("round", "peeking"),
    ]


async def test_stats_take_calendar_periods(office):
    await office.wait_until("2027-03-07T23:00:00Z")
    await office.play(ann="2C", bo="9C")
    await office.wait_until("2027-03-08T10:00:00Z")
    cups = {"weekly": 2, "monthly": 2, "last week": 2, "this week": 0, "February": 0, "2027": 2}
    for period, made in cups.items():
        await office.wait(10)
        assert f"Made {made} cups" in await office.say("ann", f"stats me {period}"), period


async def test_help_knows_the_games_words(office):
    for typed, word in {
        "help dealer": "Dealer:",
        "help joker": "Joker:",
        "rules party": "Firework",
    }.items():
        assert word in await office.say("bo", typed)


@pytest.mark.parametrize("office", ["slack", "console"], indirect=True)
async def test_a_first_guess_does_the_obvious_thing_or_offers_it(office):
    await office.play(ann="2C", bo="9C")
    await office.wait(200)
    for n, (typed, meant) in enumerate(GUESSES.items()):
        said = await office.say(f"p{n}", typed)
        assert meant in said or meant in office.reply.controls, typed
    await office.press(f"p{n}", "/tea draw", on=office.reply)
    assert f"p{n}" in office.showing("Pick a card").text
    for typed in ("cancle", "ends", "erse", "anul", "club anul", "fund unod"):
        said = await office.say("ann", typed)
        assert not {"cancel", "end", "erase", "annul", "undo"} & {
            word for label in office.reply.controls for word in label.split()
        }


async def test_autocomplete_shows_what_a_value_will_mean(discord):
    member, room = discord.member("ann"), discord.room("tea")
    for command, option, typed, given, meant in [
        ("settings", "value", "workdays 930", {"name": "schedule"}, "weekdays 09:30"),
        ("me", "value", "next week", {"setting": "away"}, "Mon 8 Mar 2027 to Sun 14 Mar 2027"),
        ("fund pay", "amount", "3,5", {}, "£3.50"),
        ("draw", "wait", "9h", {}, "won't do"),
    ]:
        first, *_ = await member.autocomplete(room, f"tea {command}", option, typed, **given)
        assert meant in first["name"] and first["value"] == typed


async def test_a_stray_word_gets_one_reason_and_not_a_heap_of_them(slack):
    await talk(
        slack,
        """
        ann: race rounds -> I can't place “rounds” -> A match is 1 to 5 rounds -> not House players
        ann: party 9 -> I can't place “9” -> not With memory
        ann: [Help] -> With memory
        """,
    )


async def test_stats_says_which_part_it_could_not_read(office):
    await talk(
        office,
        """
        ann: stats @bo @cy -> one person at a time
        ann: stats blah -> “blah” isn't a period
        ann: stats dialy -> Did you mean
        ann: [/tea stats daily] -> There's no finished game
        """,
    )


async def test_help_on_a_command_is_not_taken_for_a_games_word(console):
    for name, command in COMMANDS.items():
        assert command.help.split(":")[0] in await console.say("ann", f"help {name}"), name


async def test_naming_a_colleague_in_your_own_settings_says_what_to_use(office):
    for words in ("me away next week @bo", "wfh friday @bo", "me days mon-thu @bo"):
        await talk(office, f"ann: {words} -> only your own settings")
