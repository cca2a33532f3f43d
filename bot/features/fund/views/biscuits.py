"""Who owes biscuits."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from bot.chat.message import Button, Message, Text, When, say
from bot.features.fund.actions import (
    BISCUITS_PAGE,
    BOUGHT,
    BOUGHT_FOR,
    GIVE_COST,
    HAND_ON,
    SPEND,
    TAKE_DUTY,
)
from bot.features.rounds.views.report import RoundReport
from bot.features.rounds.views.result import RESULT_BUTTONS
from bot.framework.events import Waiting
from bot.framework.signals import Signal
from bot.language import _
from bot.language.wording import paged, who

if TYPE_CHECKING:
    from storage.clubs import Club
    from storage.duties import Duty
    from storage.votes import Vote

# The features above add their buttons beside a duty that is overdue.
OVERDUE_BUTTONS: Signal[[Duty], Button] = Signal()

NONE_TO_SETTLE = _("You have no biscuit duty to settle. `/tea biscuits` lists who has.")
NONE_TO_HAND_ON = _("You have no biscuit duty to hand on.")
YOURS_ALREADY = _("It's yours already. Name a colleague.")
NO_LONGER_OWED = _("Those biscuits are no longer owed.")
NOT_THE_HOLDER = _("That button is for whoever owes the biscuits.")
DUTY_HAS_MOVED = _("That duty has been settled or has changed hands.")


def listing(owed: Sequence[Duty], me: str, now: float, page: int) -> Message:
    if not owed:
        return say(_("🍪 Nobody owes biscuits. The Queen of Hearts will see to that."))
    lines: list[Text] = [("• ", describe(duty, now)) for duty in owed]
    mine = [GIVE_COST.form(), HAND_ON.form(0)] if any(each.holder == me for each in owed) else []
    controls = [*buttons(owed, me, now), *mine]
    return paged(_("🍪 *Biscuit duties*"), lines, page, BISCUITS_PAGE.begun(), controls)


def yours(duty: Duty, now: float) -> Waiting:
    when = When(duty.due_at)
    words = (
        _("🍪 Your biscuits were due {when}.", when=when)
        if duty.due_at <= now
        else _("🍪 You buy the biscuits, by {when}.", when=when)
    )
    return Waiting(words, [BOUGHT.button(_("Bought them"), duty.id)])


def describe(duty: Duty, now: float) -> Text:
    if duty.due_at <= now:
        return _("{name}, overdue since {when}", name=who(duty.holder), when=When(duty.due_at))
    return _("{name}, by {when}", name=who(duty.holder), when=When(duty.due_at))


def buttons(owed: Sequence[Duty], me: str, now: float) -> list[Button | None]:
    mine = next((each for each in owed if each.holder == me), None)
    overdue = next((each for each in owed if each.due_at <= now and each.holder != me), None)
    return [
        BOUGHT.button(_("Bought them"), mine.id) if mine else None,
        *(OVERDUE_BUTTONS.send(overdue) if overdue else ()),
    ]


@RESULT_BUTTONS.listen
def on_a_result(report: RoundReport, reader: str) -> Button | None:
    unbought = any(each.bought_at is None and each.holder == reader for each in report.duties)
    return BOUGHT_FOR.button(_("Bought them"), report.round.id) if unbought else None


def reminder(duty: Duty, now: float, *, last: bool) -> Message:
    name, when = who(duty.holder, ping=True), When(duty.due_at)
    if not last:
        words = _("🍪 {name}: The biscuits are due {when}.", name=name, when=when)
    elif duty.due_at < now:
        words = _("🍪 {name}: Last reminder: the biscuits were due {when}.", name=name, when=when)
    else:
        words = _("🍪 {name}: Last reminder: the biscuits are due {when}.", name=name, when=when)
    return say(words, rows=[[BOUGHT.button(_("Bought them"), duty.id, primary=True)]])


def offer(duty: Duty) -> Message:
    return say(
        _(
            "🍪 {name} is away when the biscuits are due, {when}. Who'll step in?",
            name=who(duty.holder),
            when=When(duty.due_at),
        ),
        rows=[[TAKE_DUTY.button(_("I'll buy them"), duty.id, primary=True)]],
    )


def thanks(*, can_be_repaid: bool) -> Message:
    if can_be_repaid:
        return say(_("Thank you. To be paid back, give the cost."), rows=[[GIVE_COST.form()]])
    return say(_("Thank you."))


def were_they_biscuits(draft: Mapping[str, str], *, has_duty: bool) -> Message:
    other = SPEND.form(draft=draft, primary=True)
    if not has_duty:
        return say(_("You have no biscuit duty, so that is an ordinary purchase."), rows=[[other]])
    biscuits = replace(GIVE_COST.form(draft=draft), label=_("It was the biscuits"))
    return say(
        _(
            "Was “{note}” the biscuits that you owe? Nothing else settles that duty.",
            note=draft["note"],
        ),
        rows=[[replace(other, label=_("It was something else")), biscuits]],
    )


def bought(duty: Duty) -> Message:
    return say(_("🍪 {name} has bought the biscuits.", name=who(duty.holder)))


def handover(club: Club, vote: Vote) -> Text:
    return _(
        "{name} proposes to hand a biscuit duty to {other}.",
        name=who(vote.proposer),
        other=who(vote.subject or "", ping=True),
    )


def handed_over(duty: Duty) -> Text:
    return _(
        "🍪 {name} takes on the biscuits, due {when}.",
        name=who(duty.holder),
        when=When(duty.due_at),
    )
