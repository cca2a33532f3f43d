"""Writing in the fund's book. Every entry is announced, and a large one needs a nod first."""

from collections.abc import Mapping, Sequence

from bot.chat.message import Message, Text, say
from bot.features.fund.views import book as views
from bot.features.votes import voting
from bot.framework.context import Context
from bot.language.catalogues import ENGLISH
from bot.reading.money import read_amount, read_amount_and_note
from games.refusal import NotAllowed
from games.tea_game import fund
from games.tea_game.fund import Posting
from storage import ledger, people
from storage.clubs import Club
from storage.ledger import Entry
from storage.votes import Vote


def _locale(club: Club) -> str | None:
    """Picks the locale for amounts. English is written too many ways to settle what 1,234 is."""
    return club.locale or (None if club.language == ENGLISH else club.language)


def read(club: Club, text: str) -> int:
    return read_amount(text, club.money, _locale(club))


def read_with_note(club: Club, text: str) -> tuple[int, str]:
    return read_amount_and_note(text, club.money, _locale(club))


def preview(typed: str, given: Mapping[str, str], club: Club, now: float) -> Text:
    amount, note = read_with_note(club, typed)
    return views.money(club, amount), f" ({note})" if note else None


def limit(club: Club) -> int:
    return club.nod_above or fund.usual_limit(club.decimals)


def enter(
    ctx: Context,
    club: Club,
    author: str,
    kind: ledger.Kind,
    amount: int,
    postings: Sequence[Posting],
    details: Text = None,
    *,
    subject: str | None = None,
    duty: int | None = None,
    reverses: int | None = None,
    note: str = "",
) -> Text:
    """Appends an entry to the ledger, and returns its announcement."""
    entry = Entry(
        0, club.id, ctx.now, author, kind, amount, *club.money, subject, duty, reverses, note
    )
    entry = ledger.append(ctx.db, entry, postings)
    return views.announcement(club, entry, details, ledger.in_fund(ctx.db, club.id))


def owed(ctx: Context, club: Club, debtor: str, creditor: str) -> int:
    return -ledger.balances(ctx.db, club.id).get(("owes", debtor, creditor), 0)


def enter_or_ask(ctx: Context, vote: Vote) -> Message:
    club = ctx.get_club(vote.club)
    if not fund.needs_a_nod(vote.amount or 0, limit(club)):
        ctx.announce(say(voting.MOTIONS[vote.kind].carry_out(ctx, club, vote)))
        return views.entered()
    others = fund.who_may_nod(ctx.user, people.everyone_in(ctx.db, club.id))
    if not (others := voting.not_barred(ctx, others)):
        raise NotAllowed(views.nobody_to_nod(club, limit(club)))
    return voting.put(ctx, vote, others)
