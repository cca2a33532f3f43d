"""One entry in full, and why it cannot be changed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.chat.message import Control, Menu, Message, Text, When, say
from bot.features.fund.actions import CORRECT, ENTRY_PAGE, FUND_PAGE, REFUND_PART, UNDO_ENTRY
from bot.features.fund.views.book import describe, details, money
from bot.features.fund.views.settling import cancel, waiting
from bot.framework.pages import way_back
from bot.language import _
from bot.language.formats import run_on
from bot.language.wording import names, shorten
from games.tea_game import purchases
from games.tea_game.fund import Posting, is_pairwise

if TYPE_CHECKING:
    from storage.clubs import Club
    from storage.ledger import Entry
    from storage.votes import Vote

NO_SUCH_ENTRY = _("There's no such entry. `/tea fund` lists the recent ones.")
NOT_THE_AUTHOR = _("Only an entry's author, a server admin or the treasurer can change it.")
SPENT_SINCE = _("That money has been spent. Undo the latest purchase first, or count the tin.")
COUNTED_AGAIN = _("The tin has been counted again since, so that count no longer matters.")
DUTY_REOPENED = _("The biscuit duty is open again.")
ONLY_UNDONE = _("That entry can only be undone, and then made afresh.")
NAMES_THE_ERASED = _(
    "That purchase names someone whose data is erased. Undo it, and note it afresh."
)
ALL_REFUNDED = _("All of that purchase has been refunded.")
_MOST_LATER = 3


def is_a_purchase(entry: Entry, postings: Sequence[Posting]) -> bool:
    """Releases 1 and 2 did not record who shared one."""
    return entry.kind in ("bought", "spent") and not is_pairwise(postings)


def menu(club: Club, entries: Sequence[Entry]) -> Menu | None:
    """Leaves out an undoing, and what it undid."""
    undone = {each.reverses for each in entries}

    def label(entry: Entry) -> str:
        amount, note = money(club, abs(entry.amount), entry.money), shorten(entry.note, 30)
        return run_on(f"{entry.id}: ", amount, f", {note}" if note else None)

    choices = tuple(
        (label(each), str(each.id))
        for each in entries
        if not each.reverses and each.id not in undone
    )
    return Menu(_("Open an entry"), ENTRY_PAGE.begun(), choices) if choices else None


def page(
    club: Club,
    entry: Entry,
    postings: Sequence[Posting],
    later: Sequence[Entry],
    *,
    may_change: bool,
) -> Message:
    controls: list[Control] = [UNDO_ENTRY.button(_("Undo entry {n}", n=entry.id), entry.id)]
    by_share: dict[int, list[str]] = {}
    if is_a_purchase(entry, postings):
        controls[:0] = CORRECT.form(entry.id), REFUND_PART.form(entry.id)
        for sharer, share in purchases.read(postings).shares.items():
            by_share.setdefault(share, []).append(sharer)
    shares: list[Text] = [
        ("• ", money(club, share, entry.money), ": ", names(sharers, 25))
        for share, sharers in by_share.items()
    ]
    stands = not any(each.is_an_undoing for each in (entry, *later))
    return say(
        describe(club, entry),
        When(entry.made_at),
        *details(club, entry, postings),
        *shares,
        *(describe(club, each) for each in later[-_MOST_LATER:]),
        rows=[[*controls * (may_change and stands), way_back(FUND_PAGE(1))]],
        page=ENTRY_PAGE(entry.id),
    )


def still_waiting(club: Club, payment: Vote) -> Message:
    return say(
        waiting(club, payment),
        _("To undo an entry instead, give its number."),
        rows=[[cancel(payment)]],
    )


def has_a_refund(refund: Entry) -> str:
    return _("That purchase has had a refund. Undo entry {n} first.", n=refund.id)


def undone(entry: Entry) -> str:
    return _("Entry {n} is undone.", n=entry.id)
