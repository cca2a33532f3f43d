"""IT'S TEA TIME, on every platform."""

import msgspec

from bot.core.metrics import REQUESTS, tally
from games.tea_time import cards
from storage import outbox, tables
from storage.connection import in_transaction
from tests.support.table_play import board_of, race_press, sit_down

SHOUT = "IT'S TEA TIME!"
FOUR = ["ann", "bo", "cy", "di"]


def latest_panel(office, name):
    return next(each for each in reversed(office.messages()) if each.to == name and each.thread)


async def racing(office, command, *players):
    await sit_down(office, command, *players)
    notice = office.showing(SHOUT)
    for name in players:
        await office.press(name, SHOUT, on=notice)
    return {name: latest_panel(office, name) for name in players}


async def give(office, pile=None, **hands):
    """Deal by hand, as a saved game that the bot then loads."""
    game = office.game()
    game.hands = [[hand.count(kind) for kind in range(cards.KINDS)] for hand in hands.values()]
    game.pile = game.pile if pile is None else pile
    hands.pop("house", None)

    def save(db):
        snapshot = tables.snapshot(db, 1)
        snapshot.state = msgspec.json.encode(game).decode()
        tables.SNAPSHOTS.save(db, snapshot)

    await office.bot.pool.run(office.server, lambda db: in_transaction(db, save))
    for name in hands:
        await office.press(name, "My cards", on=board_of(office, 1))
    return {name: latest_panel(office, name) for name in hands}


async def test_four_players_pressing_three_times_a_second_at_two_tables_beside_a_tea_round(office):
    tables_of = {1: FOUR, 2: ["ed", "fi", "gus", "hal"]}
    panels = await racing(office, "race rounds 2", *FOUR) | await racing(
        office, "race rounds 2", *tables_of[2]
    )
    await office.say("ivy", "draw 30s")
    live, closes_at = office.showing("Pick a card"), office.open_round().closes_at
    await office.wait(closes_at - office.clock.now() - 10)
    office.patient, accepted, lags, result_at = False, 0, [], None

    for tick in range(3000):
        playing = [table for table in tables_of if office.game(table).phase != "over"]
        if not playing:
            break
        presses = [
            (name, panels[name], race_press(panels[name]))
            for table in playing
            for name in tables_of[table]
        ]
        joining = [(f"p{tick}", live, "Pick a card")] * (tick < 25)
        moves = [each for each in presses if each[2] != "Refresh"] + joining
        refused = tally(REQUESTS, office.platform, "refused")._value.get
        before = refused()
        replies = await office.together(moves) if moves else {}
        # A reply may have been refreshed since, so it cannot tell whether its move went down.
        accepted += len(moves) - len(joining) - (refused() - before)
        if looks := [each for each in presses if each[2] == "Refresh"]:
            replies |= await office.together(looks)
        assert len(replies) == len(presses + joining)
        panels |= replies
        await office.wait(1 / 3)
        for table in playing:
            entry = office.read(lambda db, t=table: outbox.find(db, f"table:{t}:board"))
            if entry and entry.pending:
                lags.append(office.clock.now() - entry.changed_at)
        if result_at is None and office.all_saying("makes the tea"):
            result_at = office.clock.now()

    office.patient = True
    await office.flush()
    games = office.export()["games"]
    assert [each["status"] for each in games] == ["finished"] * 2
    assert {each["ended_by"] for each in games} <= {"out", "claimed"}
    assert sum(len(each["moves"]) for each in games) == accepted + 8
    assert max(lags, default=0) <= 3 and result_at - closes_at <= 1.5
    assert len(office.club["rounds"][0]["players"]) == 26
    final = await office.more("ivy", office.all_saying("🏁")[0])
    assert (
        "Round 2. " in final
        and "The match: " in final
        and "Poopers and Salvages in other hands" in final
    )


async def test_everyone_is_handed_their_cards_at_the_last_shout(office):
    await sit_down(office, "race quick", "ann", "bo")
    assert "Waiting for bo" in await office.press("ann", SHOUT)
    await office.press("bo", SHOUT)
    assert all("Draw one" in latest_panel(office, name).controls for name in ("ann", "bo"))


async def test_of_two_players_sending_the_same_card_one_goes_down(office):
    await racing(office, "race", "ann", "bo")
    panels = await give(office, ann=[0, 9], bo=[0, 10])
    replies = await office.together([(name, panel, "Oolong 1") for name, panel in panels.items()])
    game = office.game()
    first, second = ("ann", "bo") if game.teapots[0].played_by == (0,) else ("bo", "ann")
    assert f"{first} got there first" in replies[second].text
    assert game.teapots[0].step == 1 and sorted(hand[0] for hand in game.hands) == [0, 1]


async def test_poopers_salvages_and_shorter_runs_and_controls_that_keep_their_places(office):
    await racing(office, "race", "ann", "bo")
    panels = await give(office, ann=[0, 1, 2, cards.salvage(1)], bo=[cards.pooper(1), 63])
    shapes = set()
    for name, label, choice in [
        ("ann", "Shorter run", "Oolong 1–2"),
        ("bo", "Pooper", "Rain on Oolong"),
        ("ann", "Refresh", None),
        ("ann", "Good Weather on Oolong", None),
        ("ann", "Draw one", None),
        ("ann", "Oolong 3", None),
    ]:
        await office.press(name, label, choice, on=panels[name])
        panels[name] = office.reply
        shapes.add((len(office.reply.text.splitlines()), office.layout(office.reply)))
        if label == "Pooper":
            assert "⛔ Oolong needs Good Weather" in board_of(office, 1).text
    assert shapes == {(14, (4, 4, 3, 1, 1))}
    assert (office.game().teapots[0].step, office.game().teapots[0].pairs) == (3, 1)


async def test_a_hand_of_140_fits_a_phone(office):
    await racing(office, "race", "ann", "bo")
    panel = (await give(office, ann=list(range(cards.KINDS)) * 2, bo=[0]))["ann"]
    assert (
        "Oolong: 1 is next. Your cards: 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8."
        in panel.text
    )
    assert len(panel.text.splitlines()) == 14 and len(panel.text) < 1000
    await office.press("ann", "Shorter run", "Mint…", on=panel)
    await office.press("ann", "Shorter run", "Mint 1–7", on=office.reply)
    assert office.game().teapots[6].step == 7


async def test_house_players_take_silent_seats_and_a_restart_loses_nothing(office):
    await sit_down(office, "race quick house 1 brisk", "ann", "bo")
    await office.press("ann", SHOUT)
    await office.wait(65)
    assert "The house plays for bo" in board_of(office, 1).text
    await office.restart(outage=600)
    while office.game().phase != "over":
        await office.press("ann", "My cards", on=board_of(office, 1))
        await office.press("ann", race_press(office.reply), on=office.reply)
        await office.wait(3)
    game = office.export()["games"][0]
    assert game["ended_by"] in ("out", "claimed") and set(game["scores"]) == {
        "ann",
        "bo",
        "house:Mabel",
    }


async def test_idle_tables_end(office):
    await sit_down(office, "race", "ann", "bo")
    await office.wait(61)
    await racing(office, "race", "ann", "bo")
    await office.wait(121)
    panels = await racing(office, "race", "ann", "bo")
    await office.press("bo", "Draw one", on=panels["bo"])
    await office.wait(121)
    endings = [(each["status"], each["ended_by"]) for each in office.export()["games"]]
    assert endings == [("abandoned", None), ("abandoned", None), ("finished", "idle")]


async def test_tea_time_offers_both(office):
    await office.say("ann", "time")
    offer = office.reply
    await office.press("ann", "The race", on=offer)
    await office.press("ann", "A round of tea", on=offer)
    assert office.showing("Join") and office.showing("Pick a card")


async def test_a_hand_shows_what_is_at_stake_and_refreshes_when_a_teapot_opens(office):
    await racing(office, "race", "ann", "bo")
    panels = await give(office, ann=[0, 20], bo=[1, 9, 64, 67, 30, 31])
    assert "scores 22 for your hand. 🏃 Close to going out: ann." in panels["bo"].text
    await office.press("bo", "Refresh", on=panels["bo"])
    await office.press("ann", "Oolong 1", on=panels["ann"])
    assert "Oolong 2" in latest_panel(office, "bo").controls
    assert "It stop" in await office.press("bo", "Draw until playable")


async def test_a_hand_leads_with_what_can_be_done(office):
    await racing(office, "race", "ann", "bo")
    panels = await give(office, ann=[0, 1, 20], bo=[5, 30])
    assert panels["ann"].text.startswith("Play now: Oolong 1–2\n")
    assert panels["bo"].text.startswith("Nothing fits a teapot, so draw.\n")


async def test_a_hand_stops_offering_a_teapot_that_has_been_halted(office):
    await racing(office, "race", "ann", long := "alexandra_featherstonehaugh")
    panels = await give(office, ann=[cards.pooper(0), 20], **{long: [0, 30]})
    await office.press(long, "Refresh", on=panels[long])
    await office.press("ann", "Pooper", "Spillage on Oolong", on=panels["ann"])
    assert latest_panel(office, long).text.startswith("Nothing fits")
    assert max(map(len, board_of(office, 1).text.splitlines())) <= 40
