"""Running the club, off the usual path. Ann, Bo and Cy have played a round, which Ann lost."""

import pytest

from tests.scenarios.dialogue import talk
from tests.support.office import instant

DAY = 86400


@pytest.fixture
async def club(console):
    await console.play(ann="2C", bo="9C", cy="KC")
    return console


def votes(club, *fields):
    return [tuple(vote[field] for field in fields) for vote in club.club["votes"]]


async def test_a_players_standing_is_not_changed_to_what_it_is(club):
    await talk(
        club,
        """
        bo: players add @cy -> official player already
        ann: players add @cy -> official player already
        bo: players admit @cy -> can play already
        bo: players object @cy -> Objections are for guests
        ann: players remove @ed -> aren't an official player
        ann: players bar @ann -> can't bar yourself
        ann: players unbar @bo -> aren't barred
        ann: players bar @bo -> Done -> all: ann -> all: bo
        ann: players bar @bo -> barred already
        bo: players object @ed -> barred
        cy: players object @ed -> held out until
        cy: players admit @ed -> being voted on already
        """,
    )


async def test_each_motion_needs_its_own_number_of_ayes_from_its_own_voters(console):
    await console.play(ann="2C", bo="9C", cy="KC", di="8C")
    await console.wait(15 * DAY)
    await console.play(bo="9C", ed="2C")
    await talk(
        console,
        """
        bo: propose rule Mugs are washed
        bo: propose rule officials-only Spoons too
        bo: propose switch officials-only whiteboard
        bo: propose dealers draw
        bo: propose officials-only red queens both
        bo: propose piquet
        bo: players add @ed
        bo: players admit @fay
        bo: forfeit @cy sing
        bo: annul
        """,
    )
    assert [
        (*vote[:3], len(vote[3])) for vote in votes(console, "kind", "value", "needed", "ballots")
    ] == [
        ("rule", "Mugs are washed", 5, 5),
        ("rule", "Spoons too", 4, 4),
        ("switch", "whiteboard off", 4, 4),
        ("switch", "dealers-draw on", 5, 5),
        ("switch", "red-queens both", 4, 4),
        ("pack", "piquet", 4, 4),
        ("promote", "", 3, 4),
        ("admit", "", 3, 4),
        ("forfeit", "sing", 2, 3),
        ("annul", "2", 2, 2),
    ]


async def test_a_proposal_that_would_change_nothing_is_refused(club):
    await talk(
        club,
        """
        bo: propose pack standard -> pack in use
        bo: propose switch norway -> 7 June -> both
        bo: propose switch whiteboard on -> whiteboard -> already
        bo: propose switch whiteboard purple -> whiteboard -> purple
        bo: propose repeal 7 -> 7
        bo: propose rule The whiteboard is wiped weekly -> Put to the vote
        cy: propose rule the whiteboard is WIPED weekly -> being voted on already
        """,
    )
    assert votes(club, "kind") == [("rule",)]


async def test_a_vote_is_cast_taken_back_and_withdrawn_by_its_own_people(club):
    await talk(
        club,
        """
        ann: votes -> No vote is waiting
        bo: propose rule Mugs
        bo: propose rule Spoons
        bo: votes -> No vote is waiting
        cy: votes -> Mugs
        cy: {vote:1:maybe} -> yes or no
        cy: {vote:1:yes}
        cy: votes -> Spoons
        cy: {unvote:1:no} -> isn't how you voted
        cy: {unvote:1:yes}
        cy: votes -> Mugs
        cy: {withdraw:1} -> Only whoever proposed it
        bo: {withdraw:1}
        ann: {withdraw:2}
        cy: {vote:1:yes} -> has ended
        cy: {vote:9:yes} -> has ended
        """,
    )
    assert votes(club, "status", "opened_at") == [("withdrawn", "2027-03-02T10:02:00Z")] * 2


async def test_a_leavers_motions_are_withdrawn_and_their_cast_votes_stand(club):
    await talk(
        club,
        """
        bo: propose rule Mugs
        ann: forfeit @bo sing for humming
        ann: propose rule Spoons
        bo: [Yes]
        ann: propose rule Saucers
        ann: players bar @bo
        ann: players bar @cy
        ann: propose rule Alone -> only vote needed
        """,
    )
    assert votes(club, "status", "needed") == [
        ("withdrawn", 3),
        ("withdrawn", 2),
        ("passed", 2),
        ("passed", 1),
        ("passed", 1),
    ]


async def test_erasing_takes_a_persons_words_out_of_the_votes_by_and_about_them(club):
    await talk(
        club,
        """
        bo: propose rule Mugs
        bo: forfeit @cy sing for humming
        bo: propose piquet
        ann: forfeit @bo dance for peeking
        cy: {erase:bo} -> Only a server admin
        bo: me erase @cy -> only your own data
        bo: {erase:bo} -> Erased
        """,
    )
    assert votes(club, "value", "reason") == [("", ""), ("", ""), ("piquet", ""), ("", "")]
    said = " ".join(each.text for each in club.shared())
    assert [word for word in ("Mugs", "sing", "humming", "dance", "peeking") if word in said] == []


@pytest.mark.parametrize(
    ("penalty", "spellings"),
    [
        ("round", ["round", "tea", "make the tea", "make a round", "make the next round"]),
        ("biscuits", ["biscuits", "buy biscuits", "buy the biscuits", "biscuit"]),
        ("exemption", ["exemption", "lose exemption", "lose an exemption"]),
    ],
)
async def test_a_penalty_that_the_bot_enforces_has_several_spellings(club, penalty, spellings):
    for typed in spellings:
        await talk(club, f"bo: forfeit @ann {typed} -> needs a reason")
        await talk(club, f"bo: forfeit @ann {typed} because she peeked\nbo: [Withdraw]")
    assert set(votes(club, "value", "reason")) == {(penalty, "she peeked")}


async def test_a_forfeited_exemption_stays_lost_when_the_round_is_annulled(club):
    await club.say("ann", "sign")
    await club.play(bo="2C", cy="9C")
    await talk(
        club,
        """
        bo: forfeit @cy exemption for peeking -> no dealer's exemption
        bo: forfeit @ed round for peeking -> haven't played here
        bo: {overdue:1} -> aren't overdue
        bo: forfeit @ann exemption for peeking
        cy: [Yes]
        ann: annul -> Annulled
        ann: annul -> no round to annul
        """,
    )
    assert club.club["exemptions"] == []
    assert [(each["player"], each["day"]) for each in club.club["voided"]] == [
        ("ann", "2027-03-02")
    ]
    assert [(each["player"], each["owed"]) for each in club.club["forfeits"]] == [("ann", False)]


async def test_annulling_puts_back_voids_jokers_records_and_bought_biscuits_stay(club):
    await club.wait(120)
    before = club.club
    await club.play(ann="QH", bo="KC", cy="JOKER")
    await talk(club, "ann: biscuits bought\n300\nann: annul -> all: Biscuits already bought")
    for field in ("voided", "jokers", "records", "exemptions", "players", "first_round_at"):
        assert club.club[field] == before[field]
    assert len(club.club["duties"]) == 1


@pytest.mark.parametrize(
    ("name", "usual", "typed", "shown"),
    [
        ("window", "2 minutes", "to 30s", "30 seconds"),
        ("currency", "GBP", "= usd", "USD"),
        ("locale", "none", "de_DE", "de_DE"),
        ("limit", "£50.00", "20", "£20.00"),
        ("admins-only", "off", "on", "on"),
        ("cooldown", "off", "10s", "10 seconds"),
        ("race", "on", "off", "off"),
    ],
)
async def test_a_setting_is_shown_changed_and_undone_once(club, name, usual, typed, shown):
    await talk(
        club,
        f"""
        bo: settings {name} -> {name} is {usual}
        ann: settings {name} {typed} -> {shown} -> all: ann -> all: {shown}
        bo: settings {name} -> {name} is {shown}
        """,
    )
    asked = club.showing("Undo", "ann")
    await club.press("ann", "Undo", on=asked)
    assert "nothing to undo" in await club.press("ann", "Undo", on=asked)
    await talk(club, f"bo: settings {name} -> {name} is {usual}")


async def test_settings_are_cleared_bounded_and_known_by_other_names(club):
    await talk(
        club,
        """
        ann: settings colour blue -> colour -> zone
        ann: settings cooldown 9s -> The cooldown -> not all: cooldown
        ann: settings cooldown 3601s -> not all: cooldown
        ann: settings cooldown 1h -> all: cooldown
        ann: settings cooldown 0 -> now off
        ann: settings cooldown 0s -> now off
        ann: settings window 29s -> The window -> not all: window
        ann: settings locale de_DE
        ann: settings locale off -> now none
        ann: settings locale none -> now none
        ann: settings channels nowhere -> 25
        ann: settings channels here, kitchen -> kitchen -> not all: channels
        ann: settings limit 20
        ann: settings currency GBP
        ann: settings limit -> £20.00
        ann: settings currency JPY
        ann: settings limit -> 5,000
        """,
    )
    names = {
        "zone": "timezone, time zone, time-zone, time_zone, tz",
        "admins-only": "admins only, admins_only, admin-only",
        "holidays": "holiday, days off, closed",
        "window": "wait",
        "hours": "working hours",
        "cooldown": "cool-down",
        "chores": "chore",
    }
    for name, others in names.items():
        for other in others.split(", "):
            assert await club.say("bo", f"set {other}") == await club.say("bo", f"set {name}")


async def test_ones_own_settings_are_set_cleared_and_known_by_other_names(club):
    def bo():
        (person,) = (each for each in club.export()["people"] if each["id"] == "bo")
        return person["silent_h"], club.club["players"][1]["pinged"], person["office_days"]

    for h, ping, days in [
        ("h", "ping", "days"),
        ("silent h", "pings", "office days"),
        ("silent-h", "notify", "office"),
    ]:
        await talk(club, f"bo: me {h}\nbo: me {ping}\nbo: me {days} mon-wed")
        assert bo() == (True, True, [0, 1, 2])
        await talk(club, f"bo: me {h} off\nbo: me {ping} off\nbo: me {days} off")
        assert bo() == (False, False, None)
    for word in ("erase", "delete", "forget"):
        await club.say("bo", f"me {word}")
        assert "Erase my data" in club.reply.controls
    await talk(
        club,
        """
        bo: me days -> Say which
        bo: me colour blue -> colour -> language
        bo: me language de
        bo: leave -> not No round is open
        bo: {me:language:club}
        bo: leave -> No round is open
        """,
    )


async def test_coming_back_ends_this_absence_and_keeps_the_next(club):
    def away():
        (person,) = (each for each in club.export()["people"] if each["id"] == "bo")
        return [f"{first[-2:]}-{last[-2:]}" for first, last in person["away"]]

    for typed, stretches in [
        ("20 March to 22 March", ["20-22"]),
        ("until 10 March", ["02-09", "20-22"]),
        ("until 5 March", ["02-04", "20-22"]),
        ("off", ["20-22"]),
        ("back", ["20-22"]),
        ("off", []),
    ]:
        await club.say("bo", f"me away {typed}")
        assert away() == stretches
    await talk(
        club,
        """
        cy: players away @bo tomorrow -> Only a server admin
        cy: {unaway:bo:1:0} -> Only a server admin
        bo: {unaway:bo:1:0} -> nothing to undo
        bo: players away tomorrow
        cy: players away @bo -> bo
        cy: players away @ann -> Nobody is away
        """,
    )
    assert away() == ["03-03"]


async def test_a_split_and_a_merge_wait_for_what_is_open_and_carry_the_schedule(slack):
    async def upstairs(text):
        return await slack.say("ann", text, "upstairs")

    await slack.play(ann="2C", bo="9C")
    assert "main club already" in await upstairs("club merge")
    await upstairs("settings schedule daily 11:00")
    await upstairs("draw 15m")
    assert "once it has closed" in await upstairs("club split")
    await upstairs("leave")
    await upstairs("club split")
    await slack.press("ann", "Split it off")
    assert "of its own already" in await upstairs("club split")
    main, split = slack.export()["clubs"]
    assert (main["schedule"], split["schedule"]["times"]) == (None, [660])
    assert (split["first_round_at"], split["last_number"]) == (None, 0)

    await slack.wait(instant("2027-03-02T11:00:30Z") - slack.clock.now())
    assert slack.open_round().club == split["id"]
    assert "once it has ended" in await upstairs("club merge")
    await slack.wait(120)
    for line in ("settings currency EUR", "fund pay 1"):
        await upstairs(line)
    assert "EUR" in await upstairs("club merge")
    await upstairs("fund undo")
    assert "from EUR to GBP" in await upstairs("club merge")
    assert "Merged" in await slack.press("ann", "Merge it")
    await slack.wait(instant("2027-03-03T11:00:30Z") - slack.clock.now())
    assert (slack.open_round().club, slack.open_round().channel) == (main["id"], split["channel"])


async def test_a_switch_takes_other_words_for_its_values(club):
    meant = {
        "red-queens on": "red-queens both",
        "norway june 7": "norway 7 June",
        "norway 7 JUNE": "norway 7 June",
        "guests admit": "guests admitted",
        "guests vote": "guests admitted",
        "dealers_draw too": "dealers-draw on",
    }
    for typed in meant:
        await talk(club, f"bo: propose switch {typed}\nbo: [Withdraw]")
    assert votes(club, "value") == [(each,) for each in meant.values()]
    for typed in ("red-queens off", "norway may 17", "norway 17 may"):
        await talk(club, f"bo: propose switch {typed} -> already")


async def test_holidays_take_a_region_and_add_dates_until_they_are_cleared(club):
    await talk(
        club,
        """
        bo: settings holidays Narnia -> don't know the holidays of -> Narnia
        bo: settings holidays 31 February -> not don't know the holidays
        bo: settings holidays Germany and 6 March
        bo: settings holidays add 9 March -> next day off is Tue 9 Mar
        """,
    )
    closed = [["2027-03-06"] * 2, ["2027-03-09"] * 2]
    assert (club.club["holidays"], club.club["closed"]) == ("DE", closed)
    await club.say("bo", "settings holidays off")
    assert (club.club["holidays"], club.club["closed"]) == (None, [])


async def test_a_merge_keeps_the_better_of_each_record(slack):
    await slack.play(ann="5C", bo="9C", cy="JOKER")
    await slack.say("ann", "club split", "upstairs")
    await slack.press("ann", "Split it off")
    await slack.play("upstairs", ann="JC", bo="KC")
    await slack.say("ann", "club merge", "upstairs")
    await slack.press("ann", "Merge it")
    assert {each["kind"]: each["value"] for each in slack.club["records"]} == {
        "card": 11,
        "jokers": 1,
    }


async def test_free_text_is_kept_up_to_its_limit(club):
    for start, most in [
        ("propose rule", 300),
        ("forfeit @cy", 200),
        ("forfeit @cy sing because", 200),
        ("drink", 200),
    ]:
        await talk(club, f"bo: {start} {'x' * (most + 1)} -> {most}")
        await talk(club, f"bo: {start} {'x' * most} -> not {most}")
    assert len(club.club["votes"]) == 3
