"""The balances and duties of people who have left, which an admin settles one at a time."""

from zlib import crc32

from bot.chat.message import Message, Text, say
from bot.features.fund import book, claims
from bot.features.fund.actions import FUND, HAND_ON_DEBT, INHERITING, LEFTOVERS, SETTLE_LEFTOVER
from bot.features.fund.duties import drop_duty
from bot.features.fund.views import leftovers as views
from bot.features.fund.views.leftovers import Left
from bot.features.rounds import results
from bot.features.votes import voting
from bot.framework import fields, options, pages
from bot.framework.context import Context
from bot.framework.gate import Gate, Role
from bot.framework.registry import command, form, press
from bot.language import _
from bot.language.wording import is_person
from games.refusal import BadInput, NothingToDo
from games.tea_game import fund
from games.tea_game.fund import COMMON, TIN
from storage import duties, ledger, rounds
from storage.clubs import Club
from storage.duties import Duty
from storage.votes import Vote


def has_left(ctx: Context, player: str) -> bool:
    return not is_person(player) or ctx.get_person(player).has_left


def first(ctx: Context, club: Club) -> Left | Duty | None:
    """A credit comes last, because it may have to wait until the tin can repay it."""
    if (left := _lowest_balance(ctx, club)) and left.balance < 0:
        return left
    owed = duties.outstanding(ctx.db, club.id)
    return next((duty for duty in owed if has_left(ctx, duty.holder)), left)


def _lowest_balance(ctx: Context, club: Club) -> Left | None:
    balances = ledger.book(ctx.db, club.id).balances
    here = voting.not_barred(ctx, list(filter(is_person, balances)))
    left = (Left(each, balances[each]) for each in sorted(balances.keys() - {*here, COMMON}))
    return min(left, key=lambda each: each.balance, default=None)


@press(LEFTOVERS)
@Gate(FUND, Role.TREASURER)
def show(ctx: Context, club: Club) -> Message:
    left = first(ctx, club)
    if isinstance(left, Left):
        return views.balance(club, left, _checksum(left))
    return views.duty(left, _checksum(left)) if left else say(views.NOTHING_LEFT, replaces=True)


@press(SETTLE_LEFTOVER)
@Gate(FUND, Role.TREASURER)
def settle(ctx: Context, club: Club, how: str, checksum: int) -> Message:
    if (left := first(ctx, club)) is None or _checksum(left) != checksum:
        raise NothingToDo(views.HAS_CHANGED)
    if isinstance(left, Left):
        news = _clear(ctx, club, left, paid=how == views.PAID)
    else:
        drop_duty(ctx, left)
        results.refresh(ctx, rounds.get(ctx.db, left.round or 0))
        news = views.duty_written_off(ctx.user, left)
    ctx.announce(say(news))
    return pages.on_top(say(news), show(ctx, club))


def _clear(ctx: Context, club: Club, left: Left, *, paid: bool) -> Text:
    (leaver, balance), other = left, TIN if paid else COMMON
    claims.must_be_answered(ctx, club, leaver)
    kind: ledger.Kind
    if balance < 0:
        kind, postings = (
            "paid in" if paid else "written off",
            fund.transfer(leaver, other, -balance),
        )
    else:
        kind, postings = "paid out" if paid else "given up", fund.transfer(other, leaver, balance)
    return book.enter(ctx, book.entry(ctx, club, ctx.user, kind, abs(balance), leaver), postings)


@command(
    "fund hand",
    _("Ask someone to take over a leaver's balance."),
    options.person("to", _("Name who is to take it on.")),
)
@form(HAND_ON_DEBT, lambda ctx, club: [fields.person("to", _("Who is to take it on?"))])
@Gate(FUND, Role.TREASURER)
def hand(ctx: Context, club: Club, *, to: str) -> Message:
    if not (left := _lowest_balance(ctx, club)):
        raise NothingToDo(views.NO_DEBT_LEFT)
    if has_left(ctx, to):
        raise BadInput(views.HEIR_HAS_LEFT)
    vote = voting.motion_by(
        ctx,
        club,
        INHERITING,
        subject=to,
        amount=abs(left.balance),
        value="owing" if left.balance < 0 else "owed",
        people=(left.leaver,),
    )
    return voting.put(ctx, vote, [to])


@voting.motion(INHERITING, views.inheriting)
def _inherit(ctx: Context, club: Club, vote: Vote) -> Text:
    amount, sign = vote.amount or 0, -1 if vote.value == "owing" else 1
    leaver, heir = "".join(vote.people), vote.subject or ""
    if sign * ledger.balance(ctx.db, club.id, leaver) < amount:
        raise NothingToDo(views.HAS_CHANGED)
    entry = book.entry(ctx, club, heir, "handed on", amount, leaver)
    return book.enter(ctx, entry, fund.transfer(leaver, heir, -sign * amount))


def _checksum(left: Left | Duty) -> int:
    return crc32(repr(left).encode())
