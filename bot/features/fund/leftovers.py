"""The balances and duties of people who have left, which an admin settles one at a time."""

from zlib import crc32

from bot.chat.message import Button, Message, Text, say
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
from games.tea_game.fund import COMMON
from storage import clubs, duties, ledger, rounds
from storage.clubs import Club
from storage.duties import Duty
from storage.votes import Vote


def has_left(ctx: Context, player: str) -> bool:
    return not is_person(player) or ctx.get_person(player).has_left


def every(ctx: Context, club: Club) -> list[Left | Duty]:
    """A credit comes last, because it may have to wait until the tin can repay it."""
    left = _balances(ctx, club)
    return [
        *(each for each in left if each.balance < 0),
        *(duty for duty in duties.outstanding(ctx.db, club.id) if has_left(ctx, duty.holder)),
        *(each for each in left if each.balance > 0),
    ]


def _balances(ctx: Context, club: Club) -> list[Left]:
    balances = ledger.book(ctx.db, club.id).balances
    here = voting.not_barred(ctx, list(filter(is_person, balances)))
    left = (Left(each, balances[each]) for each in sorted(balances.keys() - {*here, COMMON}))
    return sorted(left, key=lambda each: each.balance)


@press(LEFTOVERS)
@Gate(FUND, Role.TREASURER)
def show(ctx: Context, club: Club, skipped: int = 0) -> Message:
    if not (left := every(ctx, club)):
        return say(views.NOTHING_LEFT, replaces=True)
    skip = LEFTOVERS.button(_("Next"), (skipped + 1) % len(left)) if left[1:] else None
    return _question(club, left[skipped % len(left)], skip)


def question_about(ctx: Context, club: Club, leaver: str) -> Message | None:
    theirs = (
        e for e in every(ctx, club) if leaver == (e.leaver if isinstance(e, Left) else e.holder)
    )
    return next((_question(club, each) for each in theirs), None)


def _question(club: Club, left: Left | Duty, skip: Button | None = None) -> Message:
    if isinstance(left, Left):
        return views.balance(club, left, _checksum(left), skip)
    return views.duty(left, _checksum(left), skip)


@press(SETTLE_LEFTOVER)
@Gate(FUND, Role.TREASURER)
def settle(ctx: Context, club: Club, how: str, checksum: int) -> Message:
    if (left := next((e for e in every(ctx, club) if _checksum(e) == checksum), None)) is None:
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
    leaver, balance = left
    claims.must_be_answered(ctx, club, leaver)
    kind: ledger.Kind
    if balance < 0:
        kind = "paid in" if paid else "written off"
    else:
        kind = "paid out" if paid else "given up"
    return book.enter_transfer(ctx, book.entry(ctx, club, ctx.user, kind, abs(balance), leaver))


@command(
    "fund hand",
    _("Ask someone to take over a leaver's balance."),
    options.person("to", _("Name who is to take it on.")),
)
@form(HAND_ON_DEBT, lambda ctx, club, checksum=0: [fields.person("to", _("Who is to take it on?"))])
@Gate(FUND, Role.TREASURER)
def hand(ctx: Context, club: Club, checksum: int = 0, *, to: str) -> Message:
    meant = (each for each in _balances(ctx, club) if checksum in (0, _checksum(each)))
    if not (left := next(meant, None)):
        raise NothingToDo(views.HAS_CHANGED if checksum else views.NO_DEBT_LEFT)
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


def balances_of(ctx: Context, player: str) -> list[tuple[Club, int]]:
    every = clubs.every(ctx.db)
    return [(club, held) for club in every if (held := ledger.balance(ctx.db, club.id, player))]
