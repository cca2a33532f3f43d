"""What follows a draw: Done, passing it on, a swap, a replacement and the reminder."""

from collections.abc import Sequence

from bot.chat.message import Message, Text, say
from bot.features import days_off
from bot.features.chores import drawing, known, pings
from bot.features.chores.actions import (
    ASK_TO_SWAP,
    CANT_TODAY,
    DETAILS,
    DONE,
    REMIND,
    REPLACE,
    SWAP,
)
from bot.features.chores.views import draw as views
from bot.features.rounds import results
from bot.features.rounds.actions import CHORES, RESULT
from bot.features.rounds.places import place_of
from bot.features.votes import voting
from bot.framework import fields, forms, roll_call
from bot.framework.context import Context
from bot.framework.events import PERSON_LEFT
from bot.framework.fields import Field
from bot.framework.gate import Gate, Role, is_on
from bot.framework.registry import form, press, timer
from bot.language import _
from bot.language.wording import is_person, who
from games.refusal import BadInput, NotAllowed, NothingToDo
from storage import chores, outbox, rounds, turns
from storage.chores import Chore
from storage.clubs import Club
from storage.timers import Timer
from storage.turns import Draw
from storage.votes import Vote


def _standing(ctx: Context, round_id: int, *, or_done: bool = False) -> tuple[Chore, Draw]:
    round = rounds.get(ctx.db, round_id)
    if round is None or not ctx.get_club(round.club).chore:
        raise NothingToDo(views.DRAWN_SINCE)
    chore = known.numbered(ctx, round.club)
    standing = turns.standing(ctx.db, chore.id, ctx.now)
    if (draw := next((each for each in standing if each.round.id == round.id), None)) is None:
        raise NothingToDo(views.DRAWN_SINCE)
    if round.ready_at and not or_done:
        raise NothingToDo(views.DONE_ALREADY)
    return chore, draw


def _must_be_theirs(ctx: Context, draw: Draw) -> None:
    if ctx.user not in draw.players and not ctx.is_admin:
        raise NotAllowed(views.NOT_YOURS)


@press(DONE)
@Gate(CHORES, finishes=True)
def done(ctx: Context, round_id: int) -> Message:
    draw = _standing(ctx, round_id)[1]
    _must_be_theirs(ctx, draw)
    draw.round.ready_at = ctx.now
    rounds.ROUNDS.save(ctx.db, draw.round)
    drawing.put_away(ctx, draw.round)
    return say(views.THANKS, quiet=True)


@press(CANT_TODAY)
@Gate(CHORES, finishes=True)
def cant_today(ctx: Context, round_id: int) -> Message:
    chore, draw = _standing(ctx, round_id)
    _must_be_theirs(ctx, draw)
    if rounds.open_in(ctx.db, chore.id):
        raise NothingToDo(views.DRAWN_SINCE)
    if ctx.user not in draw.players and draw.players[1:]:
        raise NothingToDo(views.SAY_WHO)
    pings.spend(ctx, chore)
    roll_call.check_on(ctx, chore.crew)
    pass_on(ctx, chore, draw, ctx.user if ctx.user in draw.players else draw.players[0])
    return say(views.DRAWN, quiet=True)


def others(ctx: Context, chore: Chore, draw: Draw) -> list[str]:
    """Lists who could take a turn over. Whoever has passed it on today is not among them."""
    today = known.today(ctx, chore).isoformat()
    passed = turns.passed_on(ctx.db, chore.id, today) | {*draw.players}
    return [each for each in _pool(ctx, chore, draw) if each not in passed]


def _pool(ctx: Context, chore: Chore, draw: Draw) -> list[str]:
    """Lists who is here today of a draw's people: the crew, or else those who were in it."""
    if chore.crew and draw.counts:
        return known.available(ctx, chore, chore.crew)
    entrants = rounds.fan(ctx.db, draw.round).entrants
    return known.available(ctx, chore, (each.player for each in entrants))


def pass_on(
    ctx: Context, chore: Chore, draw: Draw, player: str, among: Sequence[str] | None = None
) -> None:
    """Draws for one person's place again. Their turn is still to come."""
    among = others(ctx, chore, draw) if among is None else among
    if not (among := [each for each in among if each not in draw.players]):
        raise NothingToDo(views.NOBODY_ELSE)
    staying = drawing.take_back(ctx, chore, draw, views.passed_on(chore, player), only=player)
    round, terms = draw.round, drawing.Terms(1, draw.counts, staying=staying)
    drawing.at_once(ctx, chore, place_of(round), among, private=round.private, terms=terms)


@PERSON_LEFT.listen
def pass_on_for_a_leaver(ctx: Context, player: str) -> None:
    def todays(chore: Chore) -> list[Draw]:
        """An earlier day's has most likely been done."""
        today, undone = known.today(ctx, chore), drawing.still_to_do(ctx, chore)
        return [
            each for each in undone if player in each.players and each.round.day_played == today
        ]

    for chore in filter(todays, chores.every(ctx.db) if is_on(ctx, CHORES) else ()):
        roll_call.check_on(ctx, chore.crew)
        for draw in (each for each in todays(chore) if others(ctx, chore, each)):
            pass_on(ctx, chore, draw, player)


def _must_be_able(ctx: Context, chore: Chore, draw: Draw, player: str) -> None:
    if player in draw.players:
        raise BadInput("{name} has it already.", name=who(player))
    # An admin may be putting right who did it, on a day when they were in.
    if not (draw.round.ready_at or known.available(ctx, chore, [player])):
        raise BadInput("{name} is away or at home today.", name=who(player))


def _colleague(ctx: Context, club: Club, round_id: int) -> list[Field]:
    if ctx.user not in _standing(ctx, round_id)[1].players:
        raise NotAllowed(views.NOT_YOURS_TO_SWAP)
    return [fields.person("to", _("Who might take it this time?"))]


@form(ASK_TO_SWAP, _colleague)
@Gate(CHORES, finishes=True)
def ask_to_swap(ctx: Context, round_id: int, *, to: str) -> Message:
    chore, draw = _standing(ctx, round_id)
    roll_call.must_be_here(ctx, "to", [to])
    with forms.about("to"):
        _must_be_able(ctx, chore, draw, to)
    pings.spend(ctx, chore)
    drawing.withdraw_swaps(ctx, draw.round, ctx.user)
    club = ctx.get_club(chore.club)
    vote = voting.motion_by(ctx, club, SWAP, subject=to, target=round_id, value=chore.name)
    vote.channel, vote.thread = place_of(draw.round)
    return voting.put(ctx, vote, [to], about=RESULT(round_id))


@voting.motion(SWAP, views.swapping)
def _swap(ctx: Context, club: Club, vote: Vote) -> Text:
    chore, draw = _standing(ctx, vote.target or 0)
    if vote.proposer not in draw.players:
        raise NothingToDo(views.DRAWN_SINCE)
    _must_be_able(ctx, chore, draw, to := vote.subject or "")
    _hand_over(ctx, chore, draw, vote.proposer, to)
    return views.swapped(chore, vote.proposer, to)


def _stand_in(ctx: Context, club: Club, round_id: int) -> list[Field]:
    players = _standing(ctx, round_id, or_done=True)[1].players
    whom = [fields.person("player", _("In whose place?"))] if players[1:] else []
    return [fields.person("to", _("Who does it instead?")), *whom]


@form(REPLACE, _stand_in)
@Gate(CHORES, Role.ADMIN, finishes=True)
def replace(ctx: Context, round_id: int, *, to: str, player: str = "") -> Message:
    chore, draw = _standing(ctx, round_id, or_done=True)
    roll_call.must_be_here(ctx, "to", [to])
    with forms.about("to"):
        _must_be_able(ctx, chore, draw, to)
    if (player := player or draw.players[0]) not in draw.players:
        raise forms.fault("player", _("{name} doesn't have it.", name=who(player)))
    _hand_over(ctx, chore, draw, player, to)
    news = views.replaced(chore, ctx.user, player, to, ping=not draw.round.ready_at)
    ctx.announce(news, place_of(draw.round), RESULT(round_id))
    return views.has_it_now(to)


def _hand_over(ctx: Context, chore: Chore, draw: Draw, player: str, to: str) -> None:
    """The turn counts for whoever does it, and the other's is still to come."""
    (turn,) = (each for each in draw.turns if each.player == player)
    if turn.counts:
        rota = turns.rota(ctx.db, chore.id)
        rota.take_back(player)
        rota.meet({*_pool(ctx, chore, draw), to})
        rota.give(to)
        turns.save_rota(ctx.db, chore.id, rota)
    turn.player = to
    turns.TURNS.save(ctx.db, turn, draw.round.id)
    if turn.place == 0:
        draw.round.made_by = None if to == turn.drawn else to
        rounds.ROUNDS.save(ctx.db, draw.round)
    drawing.withdraw_swaps(ctx, draw.round, player)
    results.refresh(ctx, draw.round)


@timer(REMIND)
def remind(ctx: Context, due: Timer) -> None:
    round = rounds.get(ctx.db, due.subject)
    chore = chores.get(ctx.db, round.club) if round else None
    if not (round and chore and chore.remind_after and not chore.removed_at and is_on(ctx, CHORES)):
        return
    club = ctx.get_club(chore.club)
    if (opens := days_off.next_opening(club, ctx.now)) > ctx.now:
        ctx.set_timer(REMIND, round.id, opens)
        return
    reminder = views.reminder(chore, round, outbox.find(ctx.db, RESULT(round.id)))
    for player in voting.present(
        ctx, club, list(filter(is_person, turns.draw(ctx.db, round).players))
    ):
        ctx.whisper(place_of(round), player, reminder, direct=True)


@press(DETAILS)
@Gate(CHORES, finishes=True)
def details(ctx: Context, round_id: int, page: int) -> Message:
    round = rounds.get(ctx.db, round_id)
    if not (round and round.turned_at and chores.get(ctx.db, round.club)):
        raise NothingToDo(views.DRAWN_SINCE)
    return views.details(drawing.report_on(ctx, round), page)
