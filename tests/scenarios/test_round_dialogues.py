"""Rounds, their reports and help, off the usual path."""

import pytest

from tests.scenarios.dialogue import talk


def drinks(office):
    return {each["player"]: each["drink"] for each in office.club["rounds"][-1]["entrants"]}


async def test_a_draw_in_an_open_round_changes_the_card_the_drink_or_the_raisers_wait(console):
    await talk(
        console,
        """
        ann: draw 5m card 3
        bo: draw 10m 4 -> Only the raiser sets the wait
        bo: draw 4 -> in this round already
        bo: [Pick a card] -> in this round already
        bo: draw -> in this round already
        bo: draw 3 -> Card 3 is taken
        bo: draw 217 -> 217
        bo: draw 9 cocoa
        bo: draw @cy @ann @bo -> all: cy
        bo: {cup:1:gin} -> it's tea or coffee
        bo: {order:1:1} -> gone from the menu
        bo: {once:1} -> no standing order
        bo: {once:9} -> no standing order
        bo: {order:9:1} -> round is over
        bo: {fair:9} -> round is over
        60
        ann: draw 1m -> open longer than that
        ann: draw in 90s -> not Only the raiser
        bo: volunteer -> good of you
        ann: volunteer -> someone is ahead of you
        29 -> not all: Round 1
        2 -> all: Round 1
        ann: {stalemate:1} -> isn't waiting for a volunteer
        ann: {stalemate:9} -> isn't waiting for a volunteer
        """,
    )
    (round,) = console.club["rounds"]
    assert [each["position"] for each in round["entrants"]] == [3, 9]
    assert drinks(console) == {"ann": None, "bo": "cocoa"}


@pytest.mark.parametrize(
    ("typed", "served"),
    [
        (["🍵", ":tea:", "TEA"], "Tea"),
        (["☕", ":coffee:", "coffee"], "Coffee"),
        (["330ml cola"], "330ml cola"),
        (["tea 2 sugars"], "tea 2 sugars"),
        (['"wait"'], "wait"),
    ],
)
async def test_a_drink_is_read_from_a_draw(console, typed, served):
    await console.say("ann", "draw")
    for number, text in enumerate(typed):
        await console.say(f"p{number}", f"draw {text}")
    await console.wait(120)
    assert list(drinks(console).values())[1:] == [served] * len(typed)


async def test_a_word_that_is_nearly_an_option_is_asked_about(console):
    offered = {
        **{word: f"/tea {word[:-1]}" for word in ("reveall", "leavee", "volunteerr", "helpp")},
        "cofee": "Coffee",
        **dict.fromkeys(
            ("waitt", "cardd", "positon", "invit", "minuts", "secnds", "cancl"), "Just join"
        ),
    }
    for typed, label in offered.items():
        await console.say("ann", f"draw {typed}")
        assert {"That's my drink", label} <= set(console.reply.controls), typed
    assert console.open_round() is None


async def test_an_order_counts_after_the_cards_turn_until_the_tea_is_ready(console):
    await console.play(ann="2C", bo="9C", cy="KC")
    await talk(
        console,
        """
        bo: [Something else] cocoa -> remember that -> all: cocoa
        ann: [Tea's ready] -> told everyone
        cy: [Something else] rooibos
        bo: board -> cocoa -> rooibos
        bo: drink @cy -> rooibos
        bo: drink none
        bo: board -> not cocoa
        """,
    )
    assert drinks(console) == {"ann": None, "bo": "cocoa", "cy": None}


async def test_for_a_minute_only_a_bare_draw_is_taken_for_the_round_just_closed(console):
    await console.play(ann="2C", bo="9C")
    for name, typed in (("cy", "1m"), ("di", "7"), ("ed", "cocoa"), ("fay", "@bo")):
        await talk(console, f"{name}: draw {typed} -> not add your cup\n{name}: leave -> left")
    await talk(console, "59\ngus: draw -> add your cup\n1\ngus: draw -> not add your cup")
    assert "Add my cup" in console.reply.controls


async def test_a_call_to_a_round_is_taken_down_when_it_ends(console):
    for name, ending in (("bo", "ann: cancel"), ("cy", "120")):
        await talk(console, f"ann: draw 2m\n{name}: draw @di")
        (call,) = (each for each in console.shared() if each.pings == {"di"})
        await talk(console, ending)
        assert call.id not in [each.id for each in console.shared()]


async def test_invitations_are_for_twenty_at_a_time_once_a_minute(console):
    twenty = " ".join(f"@p{number}" for number in range(20))
    await talk(
        console,
        f"""
        ann: draw {twenty} @bo -> 20 -> not all: p0
        ann: draw {twenty} -> all: p19
        59
        ann: draw @bo -> invite -> not all: bo
        1
        ann: draw @bo -> all: bo
        """,
    )


async def test_signing_for_a_round_says_what_became_of_its_exemption(console):
    await console.play(ann="2C", bo="9C")
    await talk(console, "bo: {sign:1} -> loser's button\nbo: sign -> no exemption to sign for\n61")
    await console.play(bo="2C", cy="9C")
    await talk(console, "ann: {sign:1} -> void\nann: sign -> void\nbo: sign -> You deal the next")
    await console.play(bo=None, cy="2C", di="9C")
    await talk(
        console,
        """
        bo: sign -> not void -> 2
        61
        di: draw 2m
        cy: {sign:3} -> a round was raised first
        ann: cancel
        ann: annul
        cy: {sign:3} -> left no exemption
        """,
    )


async def test_offers_to_make_it_are_each_answered_and_taken_down(console):
    def offers():
        return [each for each in console.shared() if "Yes" in each.controls]

    await console.play(ann="2C", bo="9C", cy="KC", di="8C", ed="7C")
    for name in ("bo", "cy", "di", "ed"):
        await talk(console, f"{name}: [I'll make it] -> if the loser agrees -> all: {name}")
    await talk(console, "ann: {offered:1:cy:no} -> all: cy")
    assert len(offers()) == 3
    await talk(console, "ann: players bar @ed\nann: {offered:1:ed:yes}")
    assert console.club["rounds"][0]["made_by"] is None
    await talk(console, "ann: {offered:1:di:yes} -> all: di\ndi: [Tea's ready]")
    assert offers() == [] and console.club["exemptions"][0]["signed"] is False
    assert {each.thread for each in console.all_saying("thanks")} == {console.result_of(1).id}


async def test_the_buttons_of_a_result_change_as_the_tea_brews(console):
    await console.play(ann="2C", bo="9C")
    shown = []
    for seconds in (179, 1, 419, 1):
        await console.wait(seconds)
        await console.more("bo", result := console.result_of(1))
        shown.append({"Add my cup", "Nudge"} & {*result.controls, *console.reply.controls})
    assert shown == [{"Add my cup"}, set(), set(), {"Nudge"}]


async def test_history_and_stats_say_when_there_is_nothing_to_show(console):
    await talk(
        console,
        """
        ann: history -> No round has been played
        ann: stats week -> last 7 days
        ann: draw
        ann: {details:1:1} -> wasn't played
        bo: draw
        120
        ann: history 2 -> 2 -> not makes the tea
        ann: stats party month -> last 30 days
        """,
    )
    same = {
        "week": "weekly",
        "month": "monthly",
        "year": "yearly",
        "all": "all time",
        "ever": "all",
    }
    for one, other in same.items():
        assert await console.say("bo", f"stats me {one}") == await console.say(
            "bo", f"stats @bo {other}"
        )
    await talk(
        console, "604799\nann: stats week -> in the channel\n2\nann: stats week -> last 7 days"
    )


async def test_help_finds_a_command_by_any_spelling_or_offers_the_nearest(console):
    await talk(
        console,
        """
        ann: help /tea fund pay -> fund pay <amount> -> not fund undo
        ann: help pay -> fund pay <amount>
        ann: help fund -> fund pay <amount> -> fund undo
        ann: help draw 5m -> draw [wait]
        ann: help drw -> drw -> draw
        ann: help face off -> tie
        ann: help dealers -> exempt
        ann: rules race -> teapot
        """,
    )
    await console.say("ann", "help")
    assert await console.press("ann", "Privacy") == await console.say("ann", "help privacy")
    assert await console.say("ann", "rules") == await console.say("ann", "rules tea")


@pytest.mark.parametrize(
    ("line", "most", "kept"),
    [
        ("bo: party", 5, lambda stored: stored["games"]),
        ("p{}: race", 10, lambda stored: stored["games"]),
        ("bo: propose rule Number {}", 20, lambda stored: stored["clubs"][0]["votes"]),
        ("ann: chore crew job{} @bo", 25, lambda stored: stored["clubs"][0]["chores"]),
        ("bo: chore crew job{} @bo", 10, lambda stored: stored["clubs"][0]["chores"]),
    ],
    ids=["lobbies", "tables", "votes", "chores", "one person's chores"],
)
async def test_a_limit_is_reached_and_then_named(console, line, most, kept):
    await console.play(ann="2C", bo="9C")
    await talk(console, "\n".join(map(line.format, range(most + 1))) + f" -> {most}")
    assert len(kept(console.export())) == most


async def test_help_explains_a_word_by_each_of_its_names(console):
    names = {
        "Dealer:": "dealer loomis",
        "Face-off:": "face-off tie",
        "Fan:": "fan position",
        "The Queen of Hearts:": "queen",
        "Official players": "official guest",
        "A silent “h”": "silent norway",
        "Seal:": "seal fair",
        "Pooper:": "pooper salvage",
        "Match:": "match",
        "Firework:": "firework",
        "House players:": "house",
        "Teapot:": "teapot",
        "Joker:": "joker",
        "Stalemate:": "stalemate",
        "Whiteboard:": "whiteboard",
    }
    for entry, words in names.items():
        for word in words.split():
            assert (await console.say("ann", f"help {word}")).startswith(entry), word


async def test_a_stalemate_can_still_be_broken_once_the_tea_is_switched_off(console):
    await console.play(ann="2C", bo="9C")
    await console.say("ann", "sign")
    await console.play(ann=None, bo="JOKER")
    await talk(console, "ann: settings tea off\nbo: [Volunteer]")
    assert console.club["rounds"][1]["loser"] == "bo"


async def test_the_rules_name_all_three_exceptions_to_the_whiteboard(office):
    await talk(office, "bo: rules -> dual exemption -> silent “h” -> Norwegian Independence Day")
