"""An entry in the kitty's book, and someone's balance."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import median_low
from typing import TYPE_CHECKING

from bot.chat.message import Bold, ChannelName, Message, Text, say
from bot.features.fund.actions import (
    CORRECT,
    REFUND,
    SPENDING,
    UNDO_ENTRY,
    WHIP_ROUND_PAID,
)
from bot.language import _, ngettext
from bot.language.currencies import spell_money
from bot.language.formats import formatted
from bot.language.wording import joined, names, who
from games.tea_game import purchases
from games.tea_game.fund import TIN, Currency, Posting, changes, is_pairwise

if TYPE_CHECKING:
    from storage.clubs import Club
    from storage.ledger import Entry
    from storage.votes import Vote

NOBODY_TO_ASK = _("The kitty has no members yet, so there's no one to ask.")
BOOK_HAS_CHANGED = _("The book has changed since then, so I haven't acted on that.")
SOURCES: dict[str, str] = {
    "fund": _("Yes: the tin pays back what it can"),
    "collect": _("No: leave the tin alone"),
}
_MOST_SHARERS = 5


def money(club: Club, amount: int, currency: Currency | None = None) -> str:
    currency, locale = currency or club.money, club.locale
    return formatted(lambda language: spell_money(amount, currency, locale or language))


def position(club: Club, balance: int) -> Text:
    amount = money(club, abs(balance))
    if balance > 0:
        return _("*You are {amount} in credit.*", amount=amount)
    return _("*You owe {amount}.*", amount=amount) if balance else Bold(_("You owe nothing."))


def in_the_tin(club: Club, amount: int) -> Text:
    return _("The tin holds {amount}.", amount=money(club, amount))


def entered(club: Club, entry: Entry, postings: Sequence[Posting], balance: int | None) -> Message:
    correct = CORRECT.form(entry.id) if entry.kind in ("bought", "spent") else None
    refund = REFUND.button(_("It was a refund"), entry.id) if entry.kind == "spent" else None
    return say(
        describe(club, entry),
        *details(club, entry, postings),
        _("It's in the book. I move no money: that part is up to you."),
        None if balance is None else position(club, balance),
        rows=[[UNDO_ENTRY.button(_("Undo"), entry.id), correct, refund]],
        replaces=True,
    )


def announcement(
    club: Club, entry: Entry, postings: Sequence[Posting], tin: int, treasurer: str | None
) -> Text:
    sentences = [describe(club, entry), *details(club, entry, postings), in_the_tin(club, tin)]
    if (
        treasurer not in (None, entry.author)
        and changes(postings)[TIN]
        and entry.kind not in ("counted", "explained")
    ):
        sentences.append(
            _(
                "{name}: You hold the tin, so that cash is yours to see to.",
                name=who(treasurer or "", ping=True),
            )
        )
    return "🍪 ", joined(sentences, " ")


def now_a_member(person: str) -> Text:
    return _("{name} now shares purchases, and can opt out under Members.", name=who(person))


def describe(club: Club, entry: Entry) -> Text:
    if entry.note:
        deed = _deed(club, entry)
        return _("Entry {n}, for “{note}”: {deed}", n=entry.id, note=entry.note, deed=deed)
    return _("Entry {n}: {deed}", n=entry.id, deed=_deed(club, entry))


def _deed(club: Club, entry: Entry) -> Text:
    author, name = who(entry.author), who(entry.person)
    amount = money(club, abs(entry.amount), entry.money)
    match entry.kind:
        case "settled":
            return _(
                "{name} was paid {amount} by {debtor}.", name=author, amount=amount, debtor=name
            )
        case "written off":
            return _(
                "{name} wrote off {amount} owed by {debtor}.",
                name=author,
                amount=amount,
                debtor=name,
            )
        case "handed on":
            return _(
                "{name} took over {amount} of the balance of {leaver}.",
                name=author,
                amount=amount,
                leaver=name,
            )
        case "reversed":
            return _(
                "{name} undid entry {n}, of {amount}.", name=name, n=entry.reverses, amount=amount
            )
        case "whip-round":
            deed = _("{name} called a whip-round of {amount} each.", name=name, amount=amount)
        case "paid in":
            deed = _("{name} paid in {amount}.", name=name, amount=amount)
        case "paid out":
            deed = _("{name} had {amount} back from the tin.", name=name, amount=amount)
        case "spent":
            deed = _("{name} spent {amount}.", name=name, amount=amount)
        case "bought":
            deed = _("{name} bought biscuits for {amount}.", name=name, amount=amount)
        case "refunded":
            deed = _("{name} had a refund of {amount}.", name=name, amount=amount)
        case "counted":
            deed = _("{name} counted {amount} in the tin.", name=name, amount=amount)
        case "explained":
            deed = _("That mistake explains {amount} of a count's difference.", amount=amount)
        case "carried over":
            signed = money(club, entry.amount, entry.money)
            deed = _("{name} carried over a balance of {amount}.", name=name, amount=signed)
        case "given up":
            deed = _("The credit of {name}, {amount}, went to the kitty.", name=name, amount=amount)
    return (deed, " ", _("Entered by {name}.", name=author)) if entry.subject else deed


def details(club: Club, entry: Entry, postings: Sequence[Posting]) -> list[Text]:
    """Says who pays for a purchase, who has a refund, or what a count found."""
    if entry.kind == "counted":
        return [_difference(club, entry, changes(postings)[TIN])]
    if entry.kind not in ("bought", "spent", "refunded") or is_pairwise(postings):
        return []
    buyer, shares, from_common, from_tin = purchases.read(postings)
    common, cash = (money(club, abs(each), entry.money) for each in (from_common, from_tin))
    name, is_shared = who(buyer), any(shares.values())
    if entry.kind == "refunded":
        sharers = names(shares, _MOST_SHARERS)
        return [
            *[_("{amount} goes back to the kitty's own money.", amount=common)] * bool(from_common),
            *[_("It comes off the shares of {names}.", names=sharers)] * is_shared,
            *[_("{name} puts {amount} in the tin.", name=name, amount=cash)] * bool(from_tin),
            *[_("What {name} keeps comes off their balance.", name=name)]
            * (-from_tin < entry.amount),
        ]
    return [
        *[_("The kitty's own money covers {amount}.", amount=common)] * bool(from_common),
        *[_shared(club, entry, shares)] * is_shared,
        *[_("{name} takes {amount} back from the tin.", name=name, amount=cash)] * bool(from_tin),
    ]


def _difference(club: Club, entry: Entry, over: int) -> Text:
    amount = money(club, abs(over), entry.money)
    if over > 0:
        return _("That is {amount} more than the book had, and is the kitty's own.", amount=amount)
    if over < 0:
        return _(
            "That is {amount} less than the book had. Nobody's balance changes.", amount=amount
        )
    return _("That is just what the book had.")


def _shared(club: Club, entry: Entry, shares: dict[str, int]) -> Text:
    usual, sharers = money(club, median_low(shares.values()), entry.money), names(shares)
    if len(shares) == 1:
        return _("Only {name} shares it.", name=sharers)
    if len(shares) > _MOST_SHARERS:
        sharers = ngettext("{n} person", "{n} people", len(shares))
    if len(set(shares.values())) == 1:
        return _("Shared by {names}: {amount} each.", names=sharers, amount=usual)
    return _("Shared by {names}: about {amount} each.", names=sharers, amount=usual)


def whip_round(news: Text, entry: Entry, to_pay: Sequence[str]) -> Message:
    """Whoever has enough credit is not asked for cash."""
    if not to_pay:
        return say(news)
    asked = ngettext(
        "{names} is to put it in the tin.",
        "{names} are to put it in the tin.",
        len(to_pay),
        names=names(to_pay, 50, ping=True),
    )
    return say(
        (news, " ", asked),
        rows=[[WHIP_ROUND_PAID.button(_("I've paid"), entry.id, primary=True)]],
    )


def large_purchase(club: Club, vote: Vote) -> Text:
    proposal = _(
        "{name} proposes to enter a purchase of {amount}, which is over the limit.",
        name=who(vote.proposer),
        amount=money(club, vote.amount or 0),
    )
    corrects = vote.target if vote.kind == SPENDING else None
    sentences = [
        proposal,
        f"“{vote.reason}”" if vote.reason else None,
        _("It corrects entry {n}.", n=corrects) if corrects else None,
        _("Paid by {name}.", name=who(vote.subject)) if vote.subject else None,
        _("Shared by {names}.", names=names(vote.people, 10)) if vote.people else None,
    ]
    return joined(filter(None, sentences), " ")


def large_payment(club: Club, vote: Vote) -> Text:
    return _(
        "{name} proposes to enter a payment of {amount}, which is over the limit.",
        name=who(vote.proposer),
        amount=money(club, vote.amount or 0),
    )


def in_which(club: Club) -> Text:
    """Follows a balance, to name its club if that is not the main one."""
    return (" (", ChannelName(club.channel), ")") if club.channel else None
