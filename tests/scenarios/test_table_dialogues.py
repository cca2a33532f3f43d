"""Lobbies and table games, off the usual path."""

from tests.scenarios.dialogue import talk


async def test_a_lobby_is_run_by_its_host_and_says_why_not(console):
    await talk(
        console,
        """
        bo: end -> No table game is running
        bo: party daily memory -> played alone
        bo: party learn house 1 -> played alone
        bo: race @cy -> all: cy
        bo: {start:1} -> It takes two
        bo: [Join] -> have a seat already
        bo: {move:1:cards} -> hasn't started yet
        bo: {again:1} -> isn't over yet
        bo: {how:9} -> can't find that table
        bo: {option:1:colour=blue} -> isn't an option
        bo: {option:1:house=fewer} -> isn't an option
        cy: {stand:1} -> aren't playing
        cy: [Join] -> have a seat
        cy: {house:1} -> Only the host can add
        cy: {option:1:house=fewer} -> Only the host can change
        cy: [Start] -> Only the host can start
        cy: end -> Only the host or a server admin
        bo: [Add house player]
        bo: [Add house player]
        bo: {house:1} -> table is full
        di: [Join] -> have a seat
        bo: {option:1:house=fewer}
        bo: {stand:1}
        cy: [Start] -> Dealt
        ed: {move:1:cards} -> not Dealt
        di: {unsit:1} -> started
        di: {stand:1} -> house player has your seat
        di: {stand:1} -> aren't playing
        di: {move:1:cards} -> Welcome back
        di: {move:1:cards} -> not Welcome back
        ed: party
        ann: end -> Several games are running
        cy: end -> asked the others
        di: end -> was ended early
        cy: {move:1:cards} -> was ended early
        """,
    )
    race, party = console.export()["games"]
    assert (race["players"], race["host"], race["abandoned_because"]) == (
        ["cy", "di"],
        "cy",
        "ended",
    )
    assert (
        party["status"] == "waiting"
        and [each for each in console.shared() if each.pings == {"cy"}] == []
    )


async def test_play_again_keeps_the_options_and_the_house_and_fills_one_lobby(console):
    await talk(
        console, "bo: party memory house 2\nbo: end\ncy: {again:1}\ndi: {again:1} -> have a seat"
    )
    first, second = console.export()["games"]
    assert second["options"] == first["options"] and second["options"]["memory"] is True
    assert [each.split(":")[0] for each in second["players"]] == ["cy", "house", "house", "di"]


async def test_a_lobby_outlasts_an_outage_and_then_expires(console):
    await console.say("bo", "party")
    await console.restart(outage=3600)
    await console.wait(599)
    assert console.export()["games"][0]["status"] == "waiting"
    await console.wait(1)
    assert console.export()["games"][0]["abandoned_because"] == "expired"


async def test_a_games_moves_are_numbered_with_their_seats_and_its_time_outs(console):
    await talk(console, "bo: party\ncy: [Join]\nbo: [Start]\ncy: {move:1:peek.0.2}\n30")
    (game,) = console.export()["games"]
    assert [tuple(each.values()) for each in game["moves"]] == [
        (1, 1, "peek.0.2", "2027-03-02T10:00:00Z"),
        (2, None, "timeout", "2027-03-02T10:00:30Z"),
    ]
    assert (game["snapshot"], game["scores"], game["ended_by"]) == (None, {}, None)


async def test_todays_party_is_resumed_but_not_shared_unfinished_or_replayed_once_left(console):
    dealt = await console.say("bo", "party daily")
    await talk(
        console,
        """
        bo: party daily -> not same deal
        ann: party
        bo: {share-daily:1} -> isn't a party of yours
        cy: {how:1} -> can't find that table
        ann: players bar @bo
        ann: players unbar @bo
        bo: party daily -> another tomorrow
        """,
    )
    assert "same deal" in dealt and console.export()["games"][0]["abandoned_because"] == "deserted"
