"""Queen's Tea Party, and the table mechanism, on every platform."""

import asyncio
import re
from random import Random

from bot.features.tables.decks import standard_deck
from games.queens_party.deck import Deck
from storage import tables
from tests.support.table_play import board_of, party_step, sit_down

PLAYERS = ["ann", "bo", "cy"]


def status(office, table=1):
    return office.read(lambda db: tables.get(db, table).status)


async def under_way(office, command="party", players=PLAYERS):
    await sit_down(office, command, *players)
    for name in players:
        await office.press(name, "Look at A and B", on=office.saying("Choose two"))
    return players[office.game().on_turn]


async def test_three_whole_games_beside_a_tea_round_with_a_restart_in_the_middle(office):
    rng, tables_of = Random(3), {1: PLAYERS, 2: ["di", "ed"], 3: ["fi", "gus"]}
    for table, players in tables_of.items():
        await sit_down(
            office, "party 1m" + " house 1" * (table == 2) + " memory" * (table == 3), *players
        )
    await office.deal(ann="2C", bo="9C")
    for step in range(400):
        if not (running := [table for table in tables_of if status(office, table) == "playing"]):
            break
        office.patient = False
        for table in running:
            await party_step(office, table, tables_of[table], rng)
        office.patient = True
        await (office.restart(outage=100) if step == 6 else office.wait(4))

    games = office.export()["games"]
    assert [(each["game"], each["status"]) for each in games] == [("party", "finished")] * 3
    assert all(move["move"] != "timeout" for each in games for move in each["moves"])
    finals = office.all_saying("🏁")
    assert len({each.thread for each in finals} - {None}) == 3
    stories = [await office.more("hal", each) for each in finals]
    for game in games:
        for player, score in game["scores"].items():
            line = next(
                line
                for each in stories
                for line in each.splitlines()[1:]
                if line.startswith(player.removeprefix("house:") + " ")
            )
            assert (
                sum(map(int, re.findall(r" (\d+)(?= \+| \(|$)", line.partition(": ")[2]))) == score
            )
    in_channel = [each for each in office.shared() if each.thread is None and "Party" in each.text]
    assert [list(each.controls) for each in in_channel] == [["Play again"]] * 3
    assert len(office.club["rounds"]) == 1
    # Slack cannot delete as fast as this office plays, and an old notice is not worth a backlog.
    assert len(office.all_saying("your turn")) <= (5 if office.platform == "slack" else 0)

    winner = max(games[0]["scores"], key=games[0]["scores"].get)
    assert "Table-game wins: 1" in await office.say("di", f"stats @{winner}")
    for name in ("bo", "cy"):
        await office.press(name, "Play again", on=in_channel[0])
    assert "Seated (2 of 6): bo, cy" in office.saying("The lobby closes").text


async def test_in_a_slow_game_a_turn_pings_at_once_and_the_notice_replaces_the_last(office):
    first = await under_way(office, "party 5m")
    (notice,) = office.all_saying("your turn")
    assert notice.pings == {first} and notice.thread == office.shared()[0].id
    other = next(name for name in PLAYERS if name != first)
    assert "isn't your turn" in await office.press(other, "Draw", on=notice)
    assert "no seat" in await office.press("di", "Draw", on=notice)

    assert "You drew" in await office.press(first, "Draw", on=notice)
    panel = office.reply
    await office.press(first, "Replace C", on=panel)
    assert office.reply.id == panel.id and panel.thread == notice.thread
    assert [each.pings for each in office.all_saying("your turn")] == [
        {PLAYERS[office.game().on_turn]}
    ]
    assert f"{first} replaced their C" in board_of(office, 1).text


def deck_of(name, gifts=60):
    """Every gift has the same number, so every known card matches. A Macaron gains by the gap."""
    faces = {face.name: face for face in standard_deck().faces}
    return Deck((faces[name], faces["Firework"]), (0,) * gifts + (1,) * 3)


async def test_the_tables_match_button_throws_away_no_points_unasked(office):
    await office.restart(deck=deck_of("Fine Chocolate"))
    first = await under_way(office)
    await office.press(first, "Draw")
    await office.press(first, "Replace D")
    other = PLAYERS[office.game().on_turn]
    said = await office.press(other, "Match", on=board_of(office, 1))
    assert "would gain you nothing" in said and "Matching your A loses about 8 points" in said
    await office.press(other, "Match my A: Fine Chocolate", on=office.reply)
    assert len(office.game().pile) == 2


async def test_a_known_match_is_one_press_and_the_second_of_two_is_unpunished(office):
    await office.restart(deck=deck_of("Macaron"))
    first = await under_way(office)
    await office.restart()
    await office.press(first, "Draw")
    await office.press(first, "Replace D")
    one, two = (name for name in PLAYERS if name != first)
    await office.press(one, "Match", on=board_of(office, 1))
    assert f"{one} matched their" in board_of(office, 1).text

    races = []
    for name in (one, two):
        await office.press(name, "My cards", on=board_of(office, 1))
        await office.press(name, "Match a card…", f"{first}'s A", on=office.reply)
        races.append((name, office.reply, "Give my C"))
    replies = await office.together(races)
    assert sorted("Too late" in each.text for each in replies.values()) == [False, True]
    game = office.game()
    assert (len(game.pile), game.skips) == (3, [0, 0, 0])


async def test_a_timer_that_fires_as_its_player_moves_does_one_thing(office):
    first = await under_way(office)
    await office.press(first, "Draw")
    office.clock.instant = office.read(lambda db: tables.snapshot(db, 1).timers.waiting_since) + 30
    pressing = asyncio.ensure_future(office.press(first, "Replace A"))
    office.ring()
    assert re.search("Too late|ran out of time", await pressing)
    game = office.game()
    assert (game.turn, len(game.pile) + len(game.sky)) == (2, 1)


async def test_an_idle_player_is_replaced_until_they_return_and_an_empty_table_is_abandoned(office):
    await under_way(office, players=["ann", "bo"])
    seats = lambda: {each["player"]: each["away"] for each in office.export()["games"][0]["seats"]}  # noqa: E731
    while not any(seats().values()):
        await office.wait(5)
    (idler,) = (name for name, away in seats().items() if away)
    assert f"{idler} (house standing in)" in board_of(office, 1).text
    assert "Welcome back" in await office.press(idler, "My cards", on=board_of(office, 1))
    await office.wait(8 * 86400)
    assert (
        status(office) == "abandoned" and "Play again" in office.saying("Nobody was left").controls
    )


async def test_an_outage_costs_nobody_a_turn(office):
    await under_way(office)
    await office.restart(outage=3600)
    await office.wait(20)
    assert office.game().turn == 1
    await office.wait(11)
    assert office.game().turn == 2


async def test_a_host_who_leaves_hands_on_and_an_admin_can_end_any_game(office):
    await under_way(office, players=["bo", "cy", "di"])
    await office.press("bo", "Leave", on=board_of(office, 1))
    assert "Only its players" in await office.force("bo", "end:1")
    assert office.export()["games"][0]["host"] == "cy"
    await office.say("ann", "end")
    assert status(office) == "abandoned"


async def test_the_lobby(office):
    await office.say("bo", "party")
    lobby = office.showing("Join")
    assert "takes two" in await office.force("bo", "start:1")
    await office.react("cy", "🍵", lobby)
    assert "Only the host" in await office.press("cy", "Start")
    for _ in range(4):
        await office.press("bo", "Add house player")
    await office.press("di", "Join")
    await office.react("cy", "🍵", lobby, added=False)
    await office.press("bo", "Options", "Turn timer: 1 minute")
    await office.press("bo", "Options", "Rose wine counts Rose wines")
    text = office.showing("Join").text
    assert (
        "bo, Mabel (bot), Ernest (bot), Dot (bot), di" in text and "Turns of 1 minute. Rose" in text
    )
    assert len((await office.press("ed", "How to play")).splitlines()) <= 8

    # The host has vanished.
    await office.wait(180)
    await office.press("di", "Start")
    assert office.game().options.rose_counts_rose

    await office.say("ed", "party")
    await office.wait(600)
    assert status(office, 2) == "abandoned" and office.saying("Nobody started it")


async def test_house_players_leave_people_time_to_match(office):
    await sit_down(office, "party house 4", "ann", "bo")
    while status(office) == "playing":
        for name in ("ann", "bo"):
            await office.press(name, "My cards", on=board_of(office, 1))
        await office.wait(30)
    moves = office.read(lambda db: tables.moves(db, 1))
    pauses = [
        move.made_at
        - max(
            m.made_at
            for m in moves[:n]
            if m.move.startswith(("discard", "replace", "timeout")) and m.made_at < move.made_at
        )
        for n, move in enumerate(moves)
        if move.move.startswith("match")
    ]
    assert pauses and min(pauses) >= 5


async def test_the_board_stays_within_reach(office):
    await under_way(office, "party 1h")
    first = board_of(office, 1)
    await office.wait(3601)
    assert [
        each.id != first.id and "Fireworks: " in each.text for each in office.shared()[-2:]
    ] == [
        True,
        False,
    ]
    assert len(office.all_saying("Fireworks: ")) == 1


async def test_a_deleted_board_comes_back(chat):
    first = await under_way(chat)
    await chat.delete(board := board_of(chat, 1))
    await chat.press(first, "Draw")
    await chat.wait(31)
    assert board_of(chat, 1).thread == board.thread


async def test_a_deleted_thread_is_started_again(chat):
    await under_way(chat)
    old = board_of(chat, 1).thread
    if chat.platform == "discord":
        chat.env.backend.delete_channel(int(old))
    else:
        for seen in chat.shared():
            await chat.delete(seen)
    await chat.wait(50)
    lobby = chat.saying("is being played")
    assert board_of(chat, 1).thread == chat.saying("your turn").thread == lobby.id != old
    assert "You drew" in await chat.press(PLAYERS[chat.game().on_turn], "Draw")


async def test_started_inside_a_thread_it_uses_that_thread(chat):
    await chat.say("ann", "draw")
    thread = chat.shared()[0].id
    if chat.platform == "slack":
        await chat.deliver(
            chat.slack.mention(chat.id("bo"), chat.channel("tea"), "Party house 1!", thread)
        )
        await chat.flush()
    else:
        await (
            chat.env.bot.get_channel(int(chat.channel("tea")))
            .get_partial_message(int(thread))
            .create_thread(name="chat")
        )
        chat.thread("inside", thread)
        await chat.say("bo", "party house 1", "inside")
    await chat.press("bo", "Start")
    assert [each.thread for each in chat.shared()[1:]] == [thread] * 2
