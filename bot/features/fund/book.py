"""Writing in the fund's book. Every entry is announced, and a large one needs a nod first."""

from collections.abc import Sequence

from bot.chat.message import Message, Text, say
from bot.features.fund.views import book as views
from bot.features.votes import voting
from bot.framework.context import Context
from games.refusal import NotAllowed
from games.tea_game import fund
from games.tea_game.fund import Posting
from storage import ledger, people
from storage.clubs import Club
from storage.ledger import Entry
from storage.votes import Vote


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


def said_back(ctx: Context, club: Club) -> Message:
    """Says what the newest entry is, with the way to undo it."""
    return views.entered(club, ledger.recent(ctx.db, club.id, 1)[0])


def owed(ctx: Context, club: Club, debtor: str, creditor: str) -> int:
    return -ledger.balances(ctx.db, club.id).get(("owes", debtor, creditor), 0)


def enter_or_ask(ctx: Context, vote: Vote) -> Message:
    club = ctx.get_club(vote.club)
    if not fund.needs_a_nod(vote.amount or 0, limit(club)):
        ctx.announce(say(voting.MOTIONS[vote.kind].carry_out(ctx, club, vote)))
        return said_back(ctx, club)
    others = fund.who_may_nod(ctx.user, people.everyone_in(ctx.db, club.id))
    if not (others := voting.not_barred(ctx, others)):
        raise NotAllowed(views.nobody_to_nod(club, limit(club)))
    return voting.put(ctx, vote, others)
