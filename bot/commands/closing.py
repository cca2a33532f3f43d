"""Closing a round: playing it and writing down all that follows, or abandoning it."""

from copy import copy
from functools import partial

from bot.chat.message import Button, Message, Text, say
from bot.chat.wording import count, who
from bot.commands import raising, result
from bot.commands.duties import assign_duty
from bot.commands.open_round import TEA, OpenRound, hash_line, live_key, place_of, zone_note
from bot.framework.context import Context
from bot.framework.registry import press, timer, undeliverable
from games.refusal import NotAllowed, NothingToDo
from games.tea_game.draws import JokerDay
from games.tea_game.play import Occasion, Result, play
from games.tea_game.players import is_founding
from games.tea_game.records import losing_card, records_set
from games.tea_game.shuffle import pack_of, shuffled
from games.tea_game.whiteboard import REMIND_AFTER, Claim, Whiteboard
from storage import duties, exemptions, people, rounds
from storage.rounds import BeforeRound, Round
from storage.timers import Timer


@timer("close")
def close_on_time(ctx: Context, due: Timer) -> None:
    close(OpenRound.find(ctx, due.subject))


@undeliverable("round")
def abandon_unseen(ctx: Context, round_id: int) -> None:
    if (round := rounds.get(ctx.db, round_id)) and round.status == "open":
        abandon(OpenRound.of(ctx, round), "It could not be posted.")


def abandon(open: OpenRound, why: Text, *, offer_practice: bool = False) -> None:
    ctx, round = open.ctx, open.round
    ctx.cancel_timer("close", round.id)
    raising.stop_calling(ctx, round)
    if round.raiser is None and not open.fan.entrants:
        rounds.delete(ctx.db, round.id)
        ctx.remove(live_key(round))
        return
    round.status, round.invited = "abandoned", ()
    rounds.ROUNDS.save(ctx.db, round)
    practice = Button("Practice round", "practice") if offer_practice else None
    words = (f"{TEA} No tea this time. ", why, " The round is abandoned, and changes nothing.")
    ctx.amend(live_key(round), say(words, rows=[[practice]]))


def close(open: OpenRound) -> None:
    ctx, round, fan, board = open.ctx, open.round, open.fan, open.board
    if len(fan.entrants) < 2:
        abandon(open, "It takes two.", offer_practice=True)
        return
    db, club, day = ctx.db, ctx.club, ctx.today.isoformat()
    ids = [each.player for each in fan.entrants]
    persons, players = people.persons(db, ids), people.players(db, club.id, ids)
    before = BeforeRound(
        club.id,
        round.id,
        club.first_round_at,
        list(board.exemptions.values()),
        [copy(each) for each in players],
        rounds.records(db, club.id),
    )
    rounds.BEFORE.save(db, before)

    today = exemptions.joker_day(db, club.id, day)
    when = Occasion(round.id, ctx.now, ctx.today, {id for id in ids if persons[id].silent_h})
    played = play(fan, pack_of(round.secret), partial(shuffled, round.secret), board, today, when)

    club.last_number += 1
    if club.first_round_at is None:
        club.first_round_at = ctx.now
    ctx.save_club()
    round.status, round.number, round.turned_at, round.day = (
        "played",
        club.last_number,
        ctx.now,
        day,
    )
    round.loser, round.decided_by, round.invited = played.loser, played.decided_by, ()
    for entrant, player in zip(fan.entrants, players, strict=True):
        entrant.drink = _order(entrant.drink, persons[entrant.player].drink)
        open.save(entrant)
        player.note_round(ctx.now, day, founding=is_founding(club.first_round_at, ctx.now))
    people.PLAYERS.save_all(db, players, club.id)
    if (maker := fan.maker()) and played.decided_by == "forfeit":
        duties.mark_forfeit(db, maker.forfeit, owed=False)
    _write_down(ctx, round, played, today, before)
    _hang_whiteboard(ctx, round, board)

    ctx.cancel_timer("close", round.id)
    raising.stop_calling(ctx, round)
    told = result.message(result.Story.of(ctx, round))
    ctx.show(result.key(round), told, place_of(round), urgent=True)
    closed = f"{TEA} Round {round.number} is closed, with {count(len(ids), 'player')}."
    first = zone_note(club) if before.first_round_at is None else None
    ctx.amend(live_key(round), say(closed, first, hash_line(round)))


@press("stalemate")
def break_stalemate(ctx: Context, round_id: int) -> Message:
    round = rounds.get(ctx.db, round_id)
    if round is None or round.status != "played" or round.decided_by != "stalemate":
        raise NothingToDo("That round isn't waiting for a volunteer.")
    club = ctx.enter(round.club)
    if rounds.lately_raised(ctx.db, club.id, 1)[0].id != round.id:
        raise NothingToDo("Another round has been raised since, so it's too late to volunteer.")
    if rounds.fan(ctx.db, round).find(ctx.user) is None:
        raise NotAllowed("Only one of that round's players can volunteer for it.")
    round.loser, round.decided_by = ctx.user, "volunteer"
    rounds.ROUNDS.save(ctx.db, round)
    board = exemptions.whiteboard(ctx.db, club, None)
    silent_h = [ctx.user] if people.person(ctx.db, ctx.user).silent_h else []
    Occasion(round.id, ctx.now, result.day_played(round), silent_h).make_dealer(ctx.user, board)
    _hang_whiteboard(ctx, round, board)
    result.refresh(ctx, round)
    news = (
        f"{TEA} ",
        who(ctx.user),
        f" makes the tea after all, having volunteered for round {round.number}.",
    )
    ctx.announce(say(news), place_of(round))
    return say("That's good of you. The order is in the result.")


def _order(choice: str | None, usual: str | None) -> str | None:
    """Choosing "tea" when your usual is "tea, no milk" means the usual."""
    return usual if choice is None or choice in (usual or "").casefold() else choice.capitalize()


def _write_down(
    ctx: Context, round: Round, played: Result, today: JokerDay, before: BeforeRound
) -> None:
    db, day = ctx.db, ctx.today.isoformat()
    rounds.CARDS.save_all(db, played.turned, round.id)
    exemptions.save_joker_day(db, round.club, day, today)
    for player in played.voided:
        exemptions.VOIDS.add(db, exemptions.Void(round.club, day, player, round.id))
    for holder in played.biscuits:
        assign_duty(ctx, holder, round.id, round.channel)
    records = records_set(before.records, round.id, losing_card(played.turned, played.loser), today)
    rounds.RECORDS.save_all(db, records, round.club)
    stood = {record.kind for record in before.records}
    round.broke = tuple(record.kind for record in records if record.kind in stood)
    rounds.ROUNDS.save(db, round)


def _hang_whiteboard(ctx: Context, round: Round, board: Whiteboard) -> None:
    exemptions.save_whiteboard(ctx.db, round.club, board)
    board.raised = None
    if round.loser and board.claim(round.loser) is Claim.MAY_SIGN:
        ctx.set_timer("unsigned", round.id, ctx.now + REMIND_AFTER)
