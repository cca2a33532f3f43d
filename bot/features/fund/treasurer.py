"""Choosing a treasurer, and asking them to confirm what goes in and out of the tin."""

from bot.chat.message import Message
from bot.features.fund import claims
from bot.features.fund.actions import FUND, TREASURER
from bot.features.fund.views import treasurer as views
from bot.features.fund.views.settling import asked_to_confirm
from bot.features.votes import voting
from bot.framework import fields, forms
from bot.framework.actions import MotionKind
from bot.framework.context import Context
from bot.framework.events import PERSON_LEFT
from bot.framework.fields import Field
from bot.framework.gate import Gate, Role
from bot.framework.registry import form
from bot.framework.roll_call import must_be_here
from bot.language import _
from storage import clubs, members
from storage.clubs import Club
from storage.members import Member

LONGEST_LINE = 200


def _present(ctx: Context, club: Club) -> list[Field]:
    now = members.treasurer(ctx.db, club.id) or Member("")
    hint = _("Everyone who owes sees this, as plain text.")
    return [
        fields.person(
            "player", _("Who holds the tin? Empty for nobody."), now.player, optional=True
        ),
        fields.text(
            "how",
            _("How to pay them"),
            now.how_to_pay,
            hint=hint,
            most=LONGEST_LINE,
            optional=True,
        ),
    ]


@form(TREASURER, _present)
@Gate(FUND, Role.TREASURER)
def choose(ctx: Context, club: Club, *, player: str = "", how: str = "") -> Message:
    before = members.treasurer(ctx.db, club.id) or Member("")
    must_be_here(ctx, "player", [player] if player else [])
    if not player and how != before.how_to_pay and how:
        raise forms.fault("player", views.NAME_THEM)
    if before.player not in (player, ""):
        claims.tin_must_be_settled(ctx, club)
    # The last treasurer's bank details must not stay up under a new name.
    how = "" if player != before.player and how == before.how_to_pay else how
    members.dismiss_treasurer(ctx.db, club.id)
    if player:
        chosen = members.get(ctx.db, club.id, player)
        chosen.is_treasurer, chosen.how_to_pay = True, how
        members.MEMBERS.save(ctx.db, chosen, club.id)
    if (player, how) != (before.player, before.how_to_pay):
        ctx.announce(views.changed(ctx.user, player, is_new=player != before.player))
    return views.chosen(members.treasurer(ctx.db, club.id))


@PERSON_LEFT.listen
def stand_down(ctx: Context, person: str) -> None:
    for club in clubs.every(ctx.db):
        if members.get(ctx.db, club.id, person).is_treasurer:
            members.dismiss_treasurer(ctx.db, club.id)


def ask(ctx: Context, club: Club, kind: MotionKind, amount: int, note: str = "") -> Message | None:
    """Asks the treasurer to confirm the asker's payment, if someone else is the treasurer."""
    if (holder := members.treasurer(ctx.db, club.id)) is None or holder.player == ctx.user:
        return None
    vote = voting.motion_by(ctx, club, kind, subject=holder.player, amount=amount, reason=note)
    voting.put(ctx, vote, [holder.player])
    return asked_to_confirm(holder.player)
