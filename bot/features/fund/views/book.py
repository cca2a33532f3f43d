"""The fund, its entries and its debts."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.chat.message import Button, Message, Text, When, say
from bot.features.fund.actions import (
    ALL_PAID,
    BISCUITS_PAGE,
    FUND_PAGE,
    I_HAVE_PAID,
    INTO_THE_TIN,
    LEFTOVERS,
    PAID_ME,
    PAY_IN,
    REFUND,
    SPEND,
    UNDO_ENTRY,
    WHIP_ROUND,
)
from bot.framework.events import Waiting
from bot.framework.pages import way_back
from bot.language import _
from bot.language.currencies import spell_money
from bot.language.formats import formatted
from bot.language.wording import is_person, joined, names, paged, who
from games.tea_game.fund import TIN, Currency, Posting

if TYPE_CHECKING:
    from storage.clubs import Club
    from storage.ledger import Debt, Entry
    from storage.votes import Vote

# In a button, for the creditor of a whip-round.
TO_THE_TIN = "-"
NOBODY_TO_ASK = _("Nobody has played in the last 30 days, so there's no one to ask.")
SETTLED = _("Marked as settled.")
WHO_HAS_PAID = _("More than one person owes you. Say who has paid.")
NO_SUCH_DEBT = _("No such debt is owed to you. Only whoever is owed can mark it settled.")
BOOK_HAS_CHANGED = _("The book has changed since that list. Have another look: `/tea fund`")
OWED_NOTHING = _("Nobody owes you anything.")
NO_SUCH_ENTRY = _("There's no such entry to undo. `/tea fund` lists the recent ones.")
NOT_A_PURCHASE = _("Only a purchase of your own can be turned into a refund.")
NOT_THE_AUTHOR = _("Only an entry's author or a server admin can undo it.")
CREDITOR_IS_GONE = _("That would leave money owed to someone who is no longer here.")
YOU_OWE_NOTHING = _("You don't owe them anything.")
AN_ADMIN_SETTLES = _("They have left, so an admin settles it, in `/tea fund`.")
SETTLED_ALREADY = _("That debt has been settled already.")
_MOST_OWN = 8
DUTY_REOPENED = _("The biscuit duty is open again.")


def money(club: Club, amount: int, currency: Currency | None = None) -> str:
    currency, locale = currency or club.money, club.locale
    return formatted(lambda language: spell_money(amount, currency, locale or language))


def overview(
    club: Club,
    me: str,
    in_fund: int,
    debts: Sequence[Debt],
    entries: Sequence[Entry],
    page: int,
    *,
    leftovers: bool,
    whip: bool,
) -> Message:
    owing = [debt for debt in debts if debt.debtor == me]
    owed = sum(debt.amount for debt in debts if debt.creditor == me)
    position = _numbered(club, owing)
    if owed:
        position.append(_("You are owed {amount}.", amount=money(club, owed)))
    heading, *lines = position or [_("You owe nothing, and are owed nothing.")]
    lines.append(_("🍪 *The fund holds {amount}.*", amount=money(club, in_fund)))
    mine_first = sorted(debts, key=lambda debt: me not in (debt.debtor, debt.creditor))
    lines += [("• ", describe_debt(club, debt)) for debt in mine_first]
    if entries:
        lines.append(_("*Recent entries*"))
        lines += [("• ", describe(club, each), " ", When(each.made_at)) for each in entries]
    undone = {each.reverses for each in entries}
    mine = (e for e in entries if e.author == me and e.kind != "reversed" and e.id not in undone)
    controls = [
        SPEND.form(primary=True),
        PAY_IN.form(),
        *_paid_buttons(owing),
        *(
            [PAID_ME.form(), ALL_PAID.button(_("They've all paid me"), entries[0].id)]
            if owed
            else ()
        ),
        BISCUITS_PAGE.button(_("Biscuit duties"), 1),
        next((UNDO_ENTRY.button(_("Undo entry {n}", n=each.id), each.id) for each in mine), None),
        WHIP_ROUND.form() if whip else None,
        LEFTOVERS.button(_("Settle for leavers")) if leftovers else None,
        way_back(),
    ]
    return paged(heading, lines, page, FUND_PAGE.begun(), controls, is_a_page=True)


def entered(club: Club, entry: Entry) -> Message:
    refund = REFUND.button(_("It was a refund"), entry.id) if entry.kind == "spent" else None
    return say(
        describe(club, entry),
        _("It's in the book. I move no money: that part is up to you."),
        rows=[[UNDO_ENTRY.button(_("Undo"), entry.id), refund]],
        replaces=True,
    )


def owing(club: Club, debts: Sequence[Debt]) -> Waiting:
    words = _("🍪 You owe {amount}.", amount=money(club, sum(each.amount for each in debts)))
    # The door has the first page's number, and no two buttons can share an id.
    return Waiting(words, [FUND_PAGE.button(_("Settle up"), 0)])


def not_for_another(club: Club, debts: Sequence[Debt]) -> Message:
    if debts:
        words = _("Have you paid them back? Then they confirm it.")
    else:
        words = _(
            "Only a server admin can enter someone else's cash. For your own, leave out the name."
        )
    return say(words, *_numbered(club, debts), rows=[_paid_buttons(debts)])


def asked_of(players: Sequence[str]) -> Text:
    return _("To put it in the tin: {names}.", names=names(players, 50, ping=True))


def whip_round(news: Text) -> Message:
    return say(news, rows=[[I_HAVE_PAID.button(_("I've paid"), TO_THE_TIN, primary=True)]])


def large_spending(club: Club, vote: Vote) -> Text:
    return _(
        "{name} proposes to enter a purchase of {amount}, which is over the limit.",
        name=who(vote.proposer),
        amount=money(club, vote.amount or 0),
    ), f" “{vote.reason}”" if vote.reason else None


def tin_or_debt(club: Club, amount: int, debts: Sequence[Debt], latest: int) -> Message:
    return say(
        _("Did {amount} go into the tin, or to pay what you owe?", amount=money(club, amount)),
        *_numbered(club, debts),
        rows=[[INTO_THE_TIN.button(_("Into the tin"), amount, latest), *_paid_buttons(debts)]],
    )


def _numbered(club: Club, debts: Sequence[Debt]) -> list[Text]:
    """A button cannot hold a mention, so it goes by its debt's number."""
    return [
        (
            f"{n}. " if len(debts) > 1 else None,
            _("You owe {name} {amount}.", name=who(debt.creditor), amount=money(club, debt.amount)),
        )
        for n, debt in enumerate(debts[:_MOST_OWN], 1)
    ]


def _paid_buttons(debts: Sequence[Debt]) -> list[Button]:
    return [
        I_HAVE_PAID.button(
            _("I've paid debt {n}", n=n) if len(debts) > 1 else _("I've paid"),
            TO_THE_TIN if debt.creditor == TIN else debt.creditor,
        )
        for n, debt in enumerate(debts[:_MOST_OWN], 1)
        if debt.creditor == TIN or is_person(debt.creditor)
    ]


def asked_to_confirm(creditor: str) -> Message:
    return say(_("I've asked {name} to confirm it.", name=who(creditor)), replaces=True)


def repayment(club: Club, vote: Vote) -> Text:
    return _(
        "{name} says that they have paid {creditor} {amount}. Is that so?",
        name=who(vote.proposer),
        creditor=who(vote.subject or "", ping=True),
        amount=money(club, vote.amount or 0),
    )


def describe_debt(club: Club, debt: Debt) -> Text:
    return _(
        "{debtor} owes {creditor} {amount}",
        debtor=who(debt.debtor),
        creditor=who(debt.creditor),
        amount=money(club, debt.amount),
    )


def describe(club: Club, entry: Entry) -> Text:
    name, amount = who(entry.author), money(club, entry.amount, entry.money)
    other = who(entry.subject) if entry.subject else None
    match entry.kind:
        case "paid in" if other:
            deed = _(
                "{name} entered {amount} paid in by {payer}.", name=name, amount=amount, payer=other
            )
        case "spent":
            deed = _("{name} spent {amount}.", name=name, amount=amount)
        case "whip-round":
            deed = _("{name} called a whip-round of {amount} each.", name=name, amount=amount)
        case "handed on":
            deed = _(
                "{name} took the place of {leaver} in a debt of {amount}.",
                name=name,
                amount=amount,
                leaver=other,
            )
        case "paid in":
            deed = _("{name} paid in {amount}.", name=name, amount=amount)
        case "bought":
            deed = _("{name} bought biscuits for {amount}.", name=name, amount=amount)
        case "settled":
            deed = _(
                "{name} was paid {amount} by {debtor}.", name=name, amount=amount, debtor=other
            )
        case "written off":
            deed = _(
                "{name} wrote off {amount} owed by {debtor}.",
                name=name,
                amount=amount,
                debtor=other,
            )
        case "reversed":
            deed = _(
                "{name} undid entry {n}, of {amount}.", name=name, n=entry.reverses, amount=amount
            )
    if entry.note:
        return _("Entry {n}, for “{note}”: {deed}", n=entry.id, note=entry.note, deed=deed)
    return _("Entry {n}: {deed}", n=entry.id, deed=deed)


def announcement(club: Club, entry: Entry, details: Text, in_fund: int) -> Text:
    balance = _("The fund holds {amount}.", amount=money(club, in_fund))
    return "🍪 ", joined(filter(None, [describe(club, entry), details, balance]), " ")


def who_pays(club: Club, buyer: str, postings: Sequence[Posting], *, forfeit: bool) -> Text:
    sentences: list[Text] = []
    owing: dict[int, list[str]] = {}
    for posting in postings:
        if posting.account == "fund":
            sentences.append(
                _("{amount} comes from the fund.", amount=money(club, -posting.amount))
            )
        elif posting.account == "owes":
            owing.setdefault(-posting.amount, []).append(posting.player)
    if forfeit:
        sentences.append(_("They were a forfeit, so nobody else pays."))
    sentences += [
        _(
            "To pay {buyer} {amount}: {names}.",
            buyer=who(buyer),
            amount=money(club, share),
            names=names(debtors),
        )
        for share, debtors in owing.items()
    ]
    return joined(sentences, " ")


def nobody_to_nod(club: Club, limit: int) -> str:
    return _(
        "Anything over {amount} needs a second player's nod, and nobody else has played yet. "
        "An admin can raise it: `/tea settings limit 100`",
        amount=money(club, limit),
    )


def is_an_undoing(entry: Entry) -> str:
    return _("Entry {n} is itself an undoing. Make the entry afresh instead.", n=entry.id)


def undone_already(entry: Entry) -> str:
    return _("Entry {n} has been undone already.", n=entry.id)


def in_an_old_currency(entry: Entry) -> str:
    return _(
        "Entry {n} is in {currency}, which the fund no longer uses.",
        n=entry.id,
        currency=entry.currency,
    )


def undone(entry: Entry) -> str:
    return _("Entry {n} is undone.", n=entry.id)


def large_payment(club: Club, vote: Vote) -> Text:
    return _(
        "{name} proposes to enter a payment of {amount}, which is over the limit.",
        name=who(vote.proposer),
        amount=money(club, vote.amount or 0),
    )


def large_purchase(club: Club, vote: Vote) -> Text:
    return _(
        "{name} proposes to enter biscuits at {amount}, which is over the limit.",
        name=who(vote.proposer),
        amount=money(club, vote.amount or 0),
    )
