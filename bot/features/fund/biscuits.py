"""`/tea biscuits`: listing duties, buying, and handing one on."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.chat.message import Control, Message, Text, say
from bot.features.fund import amounts, book, purchases
from bot.features.fund.actions import (
    BISCUITS_PAGE,
    BOUGHT,
    BOUGHT_FOR,
    FUND,
    GIVE_COST,
    HAND_ON,
    HANDOVER,
    PURCHASE,
    TAKE_DUTY,
)
from bot.features.fund.duties import offer_if_away, take_down_reminders
from bot.features.fund.leftovers import has_left
from bot.features.fund.views import biscuits as views
from bot.features.fund.views.book import large_purchase
from bot.features.rounds import results
from bot.features.rounds.actions import TEA
from bot.features.votes import voting
from bot.framework import fields, options
from bot.framework.context import Context, RichRefusal
from bot.framework.events import WAITING_FOR_YOU, Waiting
from bot.framework.fields import Field
from bot.framework.gate import Gate, Role, has_role, is_on
from bot.framework.registry import command, form, press
from bot.language import _
from bot.language.wording import is_person
from games.refusal import BadInput, NotAllowed, NothingToDo
from games.tea_game.play import BISCUIT_TIME
from storage import duties, rounds
from storage.clubs import Club
from storage.duties import Duty
from storage.votes import Vote


@command("biscuits list", _("Who owes biscuits, and by when."), aliases=("biscuits", "biscuit"))
@press(BISCUITS_PAGE)
@Gate(TEA, finishes=True)
def list_duties(ctx: Context, club: Club, page: int = 1) -> Message:
    owed = duties.outstanding(ctx.db, club.id)
    return views.listing(owed, ctx.user, ctx.now, page)


@WAITING_FOR_YOU.listen
def my_duty(ctx: Context, club: Club) -> list[Waiting]:
    mine = _mine(ctx, duties.outstanding(ctx.db, club.id))
    return [views.yours(each, ctx.now) for each in mine[:1]]


def _cost_instead(ctx: Context, club: Club, typed: Mapping[str, str]) -> Control:
    return GIVE_COST.form(draft=amounts.draft(club, typed), primary=True)


@command(
    "biscuits bought",
    _("Settle your oldest biscuit duty."),
    amounts.option(_("The amount is what they cost, like 3.20."), required=False),
    options.choice(
        "source",
        _("The round's players share the cost. With collect, the tin is left alone."),
        ("fund", "collect"),
        {"collecting": "collect", "collected": "collect", "players": "collect"},
    ),
    aliases=("bought", "biscuits buy"),
    instead=_cost_instead,
)
@Gate(TEA, finishes=True, then=lambda ctx, given: Gate(FUND) if "amount" in given else None)
def typed_bought(ctx: Context, club: Club, *, amount: str = "", source: str = "") -> Message:
    cost, note = amounts.read_line(ctx, club, amount) if amount else (None, "")
    # The note may be about the source, as in "don't collect".
    if note and source:
        raise amounts.unsure(f"{amount} {source}")
    if cost and note and not purchases.is_biscuits(note):
        draft = {"amount": amounts.written(club, cost), "note": note}
        raise RichRefusal(views.were_they_biscuits(draft, has_duty=bool(_to_cost(ctx, club))))
    return bought(ctx, club, amount=cost, source=source or "fund", note=note)


def _cost(ctx: Context, club: Club) -> list[Field]:
    return [
        amounts.field(club, _("What did they cost?")),
        purchases.source_field(),
        amounts.note_field(_("What was it?")),
    ]


@form(GIVE_COST, _cost)
@Gate(FUND)
def bought(ctx: Context, club: Club, *, amount: int | None, source: str, note: str = "") -> Message:
    mine = _to_cost(ctx, club) if amount else _mine(ctx, duties.outstanding(ctx.db, club.id))
    if not mine:
        raise NothingToDo(views.NONE_TO_SETTLE)
    if amount is None:
        return _bought_without_a_receipt(ctx, mine[0])
    vote = voting.motion_by(
        ctx, club, PURCHASE, target=mine[0].id, amount=amount, value=source, reason=note
    )
    return book.enter_or_ask(ctx, vote)


@press(BOUGHT)
@Gate(TEA, finishes=True)
def bought_this(ctx: Context, duty_id: int) -> Message:
    duty = duties.get(ctx.db, duty_id)
    return _bought_one_of(ctx, [duty] if duty else [])


@press(BOUGHT_FOR)
@Gate(TEA, finishes=True)
def bought_for_round(ctx: Context, round_id: int) -> Message:
    return _bought_one_of(ctx, duties.from_round(ctx.db, round_id))


@command(
    "biscuits hand",
    _("Ask a colleague to take over your oldest biscuit duty."),
    options.person("to", _("Name who is to take it on.")),
    aliases=("biscuits give", "biscuits pass"),
    instead=lambda ctx, club, typed: HAND_ON.form(0, primary=True),
)
@form(HAND_ON, lambda ctx, club, duty_id=0: [fields.person("to", _("Who is to take it on?"))])
@Gate(TEA, finishes=True)
def hand(ctx: Context, club: Club, duty_id: int = 0, *, to: str) -> Message:
    owed = [each for each in duties.outstanding(ctx.db, club.id) if duty_id in (0, each.id)]
    orphans = [each for each in owed if has_left(ctx, each.holder)]
    if not (mine := orphans if orphans and has_role(ctx, Role.TREASURER) else _mine(ctx, owed)):
        raise NothingToDo(views.NONE_TO_HAND_ON)
    if to == mine[0].holder:
        raise BadInput(views.YOURS_ALREADY)
    return voting.put(
        ctx, voting.motion_by(ctx, club, HANDOVER, subject=to, target=mine[0].id), [to]
    )


@press(TAKE_DUTY)
@Gate(TEA, finishes=True)
def take(ctx: Context, duty_id: int) -> Message:
    duty = duties.get(ctx.db, duty_id)
    if duty is None or duty.bought_at is not None or not offer_if_away(ctx, duty):
        raise NothingToDo(views.DUTY_HAS_MOVED)
    if duty.holder == ctx.user:
        raise BadInput(views.YOURS_ALREADY)
    duty.holder = ctx.user
    _save(ctx, duty)
    ctx.announce(say(views.handed_over(duty)))
    return say(views.handed_over(duty), quiet=True)


def _mine(ctx: Context, among: list[Duty]) -> list[Duty]:
    return [duty for duty in among if duty.holder == ctx.user]


def _to_cost(ctx: Context, club: Club) -> list[Duty]:
    """They may have pressed "Bought them" first, and found the receipt since."""
    lately = reversed(duties.bought_since(ctx.db, club.id, ctx.now - BISCUIT_TIME))
    uncosted = [each for each in lately if each.amount is None]
    return _mine(ctx, [*duties.outstanding(ctx.db, club.id), *uncosted])


def _bought_one_of(ctx: Context, among: list[Duty]) -> Message:
    if not (owed := [duty for duty in among if duty.bought_at is None]):
        raise NothingToDo(views.NO_LONGER_OWED)
    if not (mine := _mine(ctx, owed)):
        raise NotAllowed(views.NOT_THE_HOLDER)
    return _bought_without_a_receipt(ctx, mine[0])


def _bought_without_a_receipt(ctx: Context, duty: Duty) -> Message:
    duty.bought_at, duty.amount = ctx.now, None
    _save(ctx, duty)
    if duty.round is None:
        # Otherwise its round's result says so.
        ctx.announce(views.bought(duty))
    return views.thanks(can_be_repaid=duty.round is not None and is_on(ctx, FUND))


def _save(ctx: Context, duty: Duty) -> None:
    duties.DUTIES.save(ctx.db, duty)
    take_down_reminders(ctx, duty)
    results.refresh(ctx, rounds.get(ctx.db, duty.round or 0))


@voting.motion(PURCHASE, large_purchase)
def _enter_purchase(ctx: Context, club: Club, vote: Vote) -> Text:
    duty, cost, buyer = duties.get(ctx.db, vote.target or 0), vote.amount or 0, vote.proposer
    if duty is None or duty.holder != buyer or duty.amount is not None:
        raise NothingToDo(views.DUTY_HAS_MOVED)
    # Biscuits that are a forfeit have no round to share them, and no claim on the fund.
    round = rounds.get(ctx.db, duty.round or 0)
    ids = [each.player for each in rounds.fan(ctx.db, round).entrants] if round else []
    duty.bought_at, duty.amount = ctx.now, cost
    _save(ctx, duty)
    sharers = tuple(filter(is_person, ids)) or (buyer,)
    vote = replace(vote, people=sharers, value=vote.value if round else "collect")
    return purchases.enter(ctx, club, vote, "bought", duty.id)


@voting.motion(HANDOVER, views.handover)
def _hand_over(ctx: Context, club: Club, vote: Vote) -> Text:
    duty = duties.get(ctx.db, vote.target or 0)
    if duty is None or duty.bought_at is not None or not vote.subject:
        raise NothingToDo(views.DUTY_HAS_MOVED)
    if duty.holder != vote.proposer and not has_left(ctx, duty.holder):
        raise NothingToDo(views.DUTY_HAS_MOVED)
    duty.holder = vote.subject
    _save(ctx, duty)
    return views.handed_over(duty)
