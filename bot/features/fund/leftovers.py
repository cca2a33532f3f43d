"""The debts and duties of people who have left, which an admin settles one at a time."""

from zlib import crc32

from bot.chat.message import Message, Text, say
from bot.features.fund import book
from bot.features.fund.actions import FUND, HAND_ON_DEBT, INHERITING, LEFTOVERS, SETTLE_LEFTOVER
from bot.features.fund.duties import drop_duty
from bot.features.fund.views import leftovers as views
from bot.features.rounds import results
from bot.features.votes import voting
from bot.framework import fields, options
from bot.framework.context import Context
from bot.framework.gate import Gate, Role
from bot.framework.registry import command, form, press
from bot.language import _
from bot.language.wording import is_person
from games.refusal import NothingToDo
from games.tea_game import fund
from storage import duties, ledger, rounds
from storage.clubs import Club
from storage.duties import Duty
from storage.ledger import Debt
from storage.votes import Vote


def has_left(ctx: Context, player: str) -> bool:
    return player != fund.TIN and (not is_person(player) or ctx.get_person(player).has_left)


def first(ctx: Context, club: Club) -> Debt | Duty | None:
    for debt in ledger.debts(ctx.db, club.id):
        if has_left(ctx, debt.debtor) or has_left(ctx, debt.creditor):
            return debt
    owed = duties.outstanding(ctx.db, club.id)
    return next((duty for duty in owed if has_left(ctx, duty.holder)), None)


@press(LEFTOVERS)
@Gate(FUND, Role.ADMIN)
def show(ctx: Context, club: Club) -> Message:
    left = first(ctx, club)
    if isinstance(left, Debt):
        return views.debt(club, left, _checksum(left))
    return views.duty(left, _checksum(left)) if left else say(views.NOTHING_LEFT, replaces=True)


@press(SETTLE_LEFTOVER)
@Gate(FUND, Role.ADMIN)
def settle(ctx: Context, club: Club, how: str, checksum: int) -> Message:
    if (left := first(ctx, club)) is None or _checksum(left) != checksum:
        raise NothingToDo(views.HAS_CHANGED)
    if isinstance(left, Debt) and left.creditor == fund.TIN:
        paid = how == views.PAID
        postings = (
            fund.pay_in(left.debtor, left.amount, left.amount) if paid else fund.settle(*left)
        )
        kind: ledger.Kind = "paid in" if paid else "written off"
        news = book.enter(ctx, club, ctx.user, kind, left.amount, postings, subject=left.debtor)
    elif isinstance(left, Debt):
        paid = how == views.PAID
        news = book.enter(
            ctx,
            club,
            left.creditor,
            "settled" if paid else "written off",
            left.amount,
            fund.settle(*left) if paid else fund.write_off(*left),
            views.entered_by(ctx.user),
            subject=left.debtor,
        )
    else:
        drop_duty(ctx, left)
        results.refresh(ctx, rounds.get(ctx.db, left.round or 0))
        news = views.duty_written_off(ctx.user, left)
    ctx.announce(say(news))
    return show(ctx, club)


@command(
    "fund hand",
    _("Ask someone to take a leaver's place in a debt."),
    options.person("to", _("Name who is to take it on.")),
)
@form(HAND_ON_DEBT, lambda ctx, club: [fields.person("to", _("Who is to take it on?"))])
@Gate(FUND, Role.ADMIN)
def hand(ctx: Context, club: Club, *, to: str) -> Message:
    if not isinstance(left := first(ctx, club), Debt):
        raise NothingToDo(views.NO_DEBT_LEFT)
    owing = has_left(ctx, left.debtor)
    vote = voting.motion_by(
        ctx,
        club,
        INHERITING,
        subject=to,
        target=_checksum(left),
        amount=left.amount,
        value="owing" if owing else "owed",
    )
    return voting.put(ctx, vote, [to])


@voting.motion(INHERITING, views.inheriting)
def _inherit(ctx: Context, club: Club, vote: Vote) -> Text:
    debt = next(
        (each for each in ledger.debts(ctx.db, club.id) if _checksum(each) == vote.target), None
    )
    if debt is None or not vote.subject:
        raise NothingToDo(views.HAS_CHANGED)
    leaver = debt.debtor if vote.value == "owing" else debt.creditor
    postings = fund.hand_on(*debt, leaver, vote.subject)
    return book.enter(ctx, club, vote.subject, "handed on", debt.amount, postings, subject=leaver)


def _checksum(left: Debt | Duty) -> int:
    return crc32(repr(left).encode())
