"""Bringing the book into line with the tin, and with an old spreadsheet."""

import re

from bot.chat.message import Message
from bot.features.fund import amounts, book, claims
from bot.features.fund.actions import CARRY_OVER, COUNT, FUND
from bot.features.fund.views.book import money
from bot.framework import fields, forms
from bot.framework.context import Context
from bot.framework.fields import Field
from bot.framework.gate import Gate, Role
from bot.framework.registry import form
from bot.framework.roll_call import must_be_here
from bot.language import _
from bot.language.wording import who
from games.refusal import NotAllowed
from games.tea_game.fund import found
from storage import ledger
from storage.clubs import Club

_NOUGHT = re.compile(r"\D{0,4}0+(?:[.,]0+)?\D{0,4}")
_MINUS = re.compile(r"^(\D{0,4}?)[-−–](?=\D{0,4}\d)|^\((.*)\)$")
_SIDES: dict[str, str] = {"credit": _("They are in credit"), "owes": _("They owe it")}


def _counted(ctx: Context, club: Club) -> list[Field]:
    claims.tin_must_be_settled(ctx, club)
    hint = _(
        "The book says {amount}. A first count is the opening balance.",
        amount=money(club, ledger.book(ctx.db, club.id).tin),
    )

    def read(typed: str) -> int:
        return 0 if _NOUGHT.fullmatch(typed) else amounts.read(club, typed)

    return [
        fields.text("amount", _("What is really in the tin?"), read=read, kind="amount", hint=hint)
    ]


@form(COUNT, _counted)
@Gate(FUND, Role.TREASURER)
def count(ctx: Context, club: Club, *, amount: int) -> Message:
    over = amount - ledger.book(ctx.db, club.id).tin
    entry = book.entry(ctx, club, ctx.user, "counted", amount)
    return book.tell(ctx, club, book.enter(ctx, entry, found(over)))


def _old_balance(ctx: Context, club: Club) -> list[Field]:
    def read(typed: str) -> int:
        """A spreadsheet writes a debt with a minus, or in brackets."""
        bare = _MINUS.sub(r"\1\2", typed)
        return amounts.read(club, bare) * (1 if bare == typed else -1)

    return [
        fields.person("player", _("Whose balance is it?")),
        amounts.field(club, _("How much?"))._replace(read=lambda typed: read(typed.strip())),
        fields.choice("side", _("Which way?"), _SIDES),
    ]


@form(CARRY_OVER, _old_balance)
@Gate(FUND, Role.TREASURER)
def carry_over(ctx: Context, club: Club, *, player: str, amount: int, side: str) -> Message:
    must_be_here(ctx, "player", [player])
    if amount < 0 and side == "credit":
        why = _("The amount has a minus, which reads as a debt. Change one or the other.")
        raise forms.fault("side", why)
    amount = amount if side == "credit" else -abs(amount)
    before = ledger.carried_over(ctx.db, club.id, player)
    if before and before.money == club.money:
        raise NotAllowed(
            "{name} has a balance carried over already. Undo entry {n} to change it.",
            name=who(player),
            n=before.id,
        )
    entry = book.entry(ctx, club, ctx.user, "carried over", amount, player)
    return book.tell(ctx, club, book.enter_transfer(ctx, entry))
